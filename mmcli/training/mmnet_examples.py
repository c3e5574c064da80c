"""A data set as the arrays that the mmNet paper's networks train on, and scoring by exact match."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

import numpy as np

from mmcli.logic.formula import Formula
from mmcli.logic.mmnet.datasets import Row
from mmcli.logic.mmnet.labels import as_vector
from mmcli.logic.mmnet.symbols import symbol_rows
from mmcli.nets.mmnet.pair_network import PairNetwork, Pairs
from mmcli.nets.ops import Weights

_CHUNK = 1024
_BATCHES_A_DRAW = 16


@dataclass(frozen=True)
class Examples:
    sentences: list[Formula]
    pairs: Pairs
    vectors: np.ndarray  # (models, D): the distinct labels, end to end
    starts: np.ndarray  # (B,) where each pair's label begins in `vectors`
    counts: np.ndarray  # (B,)

    @classmethod
    def of(cls, rows: Sequence[Row], names: tuple[str, ...], length: int = 1, *, sort: bool = False) -> "Examples":
        sentences: dict[Formula, int] = {}
        sides = np.array([sentences.setdefault(side, len(sentences)) for row in rows for side in row[:2]])
        starts, vectors = {}, [[0] * len(names)]
        for label in dict.fromkeys(row.label for row in rows):
            starts[label] = len(vectors)
            models = [as_vector(cube, len(names)) for cube in label]
            vectors += sorted(models) if sort else models
        return cls(
            list(sentences),
            Pairs(symbol_rows(list(sentences), names, length), sides.reshape(-1, 2)),
            np.array(vectors, np.float32),
            np.array([starts[row.label] for row in rows]),
            np.array([len(row.label) for row in rows]),
        )

    def __len__(self) -> int:
        return len(self.counts)

    def subset(self, chosen: np.ndarray) -> "Examples":
        pairs = Pairs(self.pairs.sentences, self.pairs.sides[chosen])
        return replace(self, pairs=pairs, starts=self.starts[chosen], counts=self.counts[chosen])

    def batch(self, chosen: np.ndarray) -> tuple[Pairs, np.ndarray]:
        """The pairs and their labels (B, P, D)."""
        counts = self.counts[chosen, None]
        places = np.arange(max(1, counts.max()))
        return self.pairs.select(chosen), self.vectors[(self.starts[chosen, None] + places) * (places < counts)]

    def chunks(self) -> Iterator[tuple[Pairs, np.ndarray]]:
        for chosen in np.array_split(np.argsort(self.lengths(), kind="stable"), -(-len(self) // _CHUNK)):
            yield self.batch(chosen)

    def lengths(self) -> np.ndarray:
        return np.asarray(np.count_nonzero(self.pairs.sentences, 1)[self.pairs.sides].sum(1))


class Sampler:
    """Batches for ever. A share `focus` of each is drawn by its last error, and the rest in shuffled passes."""

    def __init__(self, examples: Examples, size: int, focus: float, seed: int, *, by_length: bool) -> None:
        self.errors = np.zeros(len(examples))  # the caller keeps these up to date
        self._generator = np.random.default_rng(seed)
        self._focused = round(size * focus) * _BATCHES_A_DRAW
        self._count = size * _BATCHES_A_DRAW
        self._lengths = examples.lengths() if by_length else None  # like lengths together save an LSTM the padding

    def __iter__(self) -> Iterator[np.ndarray]:
        generator, total = self._generator, len(self.errors)
        passes = chain.from_iterable(generator.permutation(total) for _ in count())
        while True:
            odds = np.nan_to_num(self.errors) + 1e-12
            focused = generator.choice(total, self._focused, p=odds / odds.sum())
            drawn = np.concatenate([focused, np.fromiter(passes, int, self._count - self._focused)])
            generator.shuffle(drawn)
            if self._lengths is not None:
                drawn = drawn[np.argsort(self._lengths[drawn], kind="stable")]
            yield from generator.permutation(drawn.reshape(_BATCHES_A_DRAW, -1))


def accuracy(network: PairNetwork, weights: Weights, examples: Examples) -> float:
    """The share of pairs whose whole set of models is right."""
    right = sum(same_sets(network.predict(weights, pairs), labels).sum() for pairs, labels in examples.chunks())
    return int(right) / len(examples)


def same_sets(predicted: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each pair, whether the two lists hold the same models. Rows of zeros are padding."""
    equal = (predicted[:, :, None] == labels[:, None]).all(-1)
    none_wrong = (equal.any(2) | ~predicted.any(-1)).all(1)
    none_missing = (equal.any(1) | ~labels.any(-1)).all(1)
    return np.asarray(none_wrong & none_missing)
