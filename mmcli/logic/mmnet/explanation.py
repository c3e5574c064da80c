"""What happens inside an mmNet: the encoder's rows, the inference layer's pairings and the decoder's choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from mmcli.logic.exact.engine import prime_implicants
from mmcli.logic.formula import Formula
from mmcli.logic.mmnet.labels import as_cube, as_vector
from mmcli.logic.mmnet.symbols import symbol_rows
from mmcli.nets.mmnet.layers import KEPT, encode, infer
from mmcli.nets.mmnet.multi import MultiCombination, MultiMmNet
from mmcli.nets.mmnet.pair_network import Pairs
from mmcli.nets.mmnet.single import SingleMmNet

if TYPE_CHECKING:
    from mmcli.logic.mmnet.network import PaperNetwork, Reading

_CHOSEN = 0.1  # the share of an output from which a pairing is named as its source


@dataclass(frozen=True)
class EncodedRow:
    values: list[int]
    score: float | None


@dataclass(frozen=True)
class Encoding:
    sentence: str
    rows: list[EncodedRow]


@dataclass(frozen=True)
class Pairing:
    rows: tuple[int, int]  # of the first and the second sub-sentence, from 1
    values: list[int]
    correctness: float
    score: float
    fate: str  # "kept", "incompatible" or "low score"


@dataclass(frozen=True)
class Output:
    values: list[int]
    sources: list[tuple[int, int]]  # the pairings that multi-combination's decoder chose


@dataclass(frozen=True)
class Explanation:
    """A baseline has no rows and no pairings to show."""

    model: str
    variables: list[str | None]  # the user's name for each place of a vector
    sub_sentences: list[Encoding]
    pairings: list[Pairing]
    outputs: list[Output]


def has_encoder(network: "PaperNetwork") -> bool:
    return isinstance(network.network, SingleMmNet | MultiMmNet)


def explain(network: "PaperNetwork", reading: "Reading", pairs: Pairs) -> Explanation:
    sentences = [reading.first, reading.second]
    pairings = _pairings(network, pairs) if has_encoder(network) else []
    return Explanation(
        network.name,
        list(reading.names),
        encodings(network, sentences, reading.names),
        pairings,
        _outputs(network, pairs, pairings),
    )


def encodings(network: "PaperNetwork", sentences: Sequence[Formula], names: tuple[str | None, ...]) -> list[Encoding]:
    """The paper's table 3."""
    if not has_encoder(network):
        return [Encoding(str(sentence), []) for sentence in sentences]
    Y, S = encode(network.weights, network.network.sizes, symbol_rows(sentences, names, network.reach.length))
    scored = not isinstance(network.network, SingleMmNet) or network.network.scores
    return [
        Encoding(
            str(sentence),
            [EncodedRow(_whole(y), _figure(s) if scored else None) for y, s in zip(rows, scores, strict=True)],
        )
        for sentence, rows, scores in zip(sentences, Y, S, strict=True)
    ]


def count_exact_encodings(network: "PaperNetwork", sentences: Sequence[Formula]) -> int:
    """For how many sub-sentences the encoder's rounded rows, less those with a low score, cover the right worlds."""
    names = network.variables
    Y, S = encode(network.weights, network.network.sizes, symbol_rows(sentences, names, network.reach.length))
    worlds = np.array(list(product((-1, 1), repeat=len(names))), np.float32)

    def covered(rows: np.ndarray) -> np.ndarray:
        return np.asarray((worlds @ rows.T == abs(rows).sum(-1)).any(-1))

    labels = ([as_vector(as_cube(model, names), len(names)) for model in prime_implicants(each)] for each in sentences)
    return sum(
        np.array_equal(covered(rows[scores >= KEPT].round()), covered(np.reshape(label, (-1, len(names)))))
        for rows, scores, label in zip(Y, S, labels, strict=True)
    )


def _pairings(network: "PaperNetwork", pairs: Pairs) -> list[Pairing]:
    V, C, S = (array[0] for array in infer(network.weights, network.network.sizes, pairs))
    numbers = range(1, network.network.sizes.rows + 1)
    return [
        Pairing((m, n), _whole(v), _figure(c), _figure(s), _fate(c, s))
        for (m, n), v, c, s in zip(product(numbers, numbers), V, C, S, strict=True)
    ]


def _fate(correctness: float, score: float) -> str:
    if correctness < KEPT:
        return "incompatible"
    return "kept" if score >= KEPT else "low score"


def _outputs(network: "PaperNetwork", pairs: Pairs, pairings: Sequence[Pairing]) -> list[Output]:
    net, weights = network.network, network.weights
    if not isinstance(net, MultiCombination):
        return [Output(_whole(model), []) for model in net.predict(weights, pairs)[0] if model.any()]
    scores = np.array([pairing.score for pairing in pairings])
    outputs = []
    for states, models in net.steps(weights, pairs):
        if models.any():
            shares = scores * net.choices(weights, states)[0, 0]
            chosen = np.flatnonzero(shares >= _CHOSEN * shares.sum()).tolist()
            outputs.append(Output(_whole(models[0, 0]), [pairings[index].rows for index in chosen]))
    return outputs


def _whole(vector: np.ndarray) -> list[int]:
    return [round(value) for value in vector.tolist()]


def _figure(number: float) -> float:
    return round(float(number), 3)
