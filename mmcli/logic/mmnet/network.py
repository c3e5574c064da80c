"""Answering with any of the mmNet paper's eight networks, on NumPy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError, LimitError
from mmcli.logic.formula import Formula, Model, variables
from mmcli.logic.mmnet.symbols import MAX_SYMBOLS, MAX_VARIABLES, SYNTAX, split, symbol_rows, symbols, unreadable
from mmcli.nets.mmnet.baselines import Lstm, Seq2Seq, Seq2SeqSymbols, Seq2SeqTags
from mmcli.nets.mmnet.multi import MultiCombination, MultiDirect
from mmcli.nets.mmnet.pair_network import OneModelNetwork, PairNetwork, Pairs, Sizes
from mmcli.nets.mmnet.single import SingleMmNet
from mmcli.settings import configure

if TYPE_CHECKING:
    from mmcli.logic.mmnet.explanation import Explanation

NETWORKS: dict[str, Callable[[Sizes], PairNetwork]] = {
    "single-no-scores": partial(SingleMmNet, scores=False),
    "single": SingleMmNet,
    "lstm": Lstm,
    "multi-direct": MultiDirect,
    "multi-combination": MultiCombination,
    "seq2seq": Seq2Seq,
    "seq2seq-tags": Seq2SeqTags,
    "seq2seq-symbols": Seq2SeqSymbols,
}
MAX_MODELS = 256
_SIDES = np.array([[0, 1]])


@dataclass(frozen=True)
class Widths:
    """The sizes that a user chooses."""

    embedding: int = field(default=24, metadata={"range": (1, 256)})
    hidden: int = field(default=128, metadata={"range": (1, 2048)})
    rows: int = field(default=3, metadata={"range": (1, 12)})  # M


@dataclass(frozen=True)
class Reach:
    """The most that the training data held."""

    depth: int = field(default=1, metadata={"range": (0, MAX_SYMBOLS)})
    length: int = field(default=5, metadata={"range": (1, MAX_SYMBOLS)})
    models: int = field(default=1, metadata={"range": (1, MAX_MODELS)})


def build_network(model: str, widths: Widths, reach: Reach, variables: int) -> PairNetwork:
    vocabulary = len(SYNTAX) + variables
    sizes = Sizes(vocabulary, variables, reach.length, widths.rows, reach.models, widths.embedding, widths.hidden)
    return NETWORKS[model](sizes)


@dataclass(frozen=True)
class Reading:
    """Premises as a network sees them."""

    first: Formula
    second: Formula
    names: tuple[str | None, ...]  # the user's name for each of the network's variables

    def models(self, vectors: list[list[float]]) -> list[Model]:
        """A network's outputs under the user's names. A value for a variable that has no name is left out."""
        named = (zip(self.names, vector, strict=True) for vector in vectors if any(vector))
        distinct = dict.fromkeys(tuple((name, sign > 0) for name, sign in signs if sign and name) for signs in named)
        return list(map(dict, distinct))


class PaperNetwork:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.name, self.weights = checkpoint.model, checkpoint.weights
        self.variables = tuple(checkpoint.words("variables"))
        if self.name not in NETWORKS:
            raise InputError(f"{self.name} is not a network of the mmNet paper")
        if not 0 < len(set(self.variables)) == len(self.variables) <= MAX_VARIABLES:
            raise InputError(f"this {self.name} checkpoint needs 1 to {MAX_VARIABLES} distinct variables")
        stored = checkpoint.settings
        widths = configure(Widths(), {size.name: stored.get(size.name) for size in fields(Widths)})
        self.reach = configure(Reach(), {size.name: stored.get(size.name) for size in fields(Reach)})
        self.network = build_network(self.name, widths, self.reach, len(self.variables))
        checkpoint.require_shapes(self.network.shapes())
        self._read = lru_cache(1)(self._try_to_read)  # a caller asks for the refusal, then for the models
        self.cannot_read = lru_cache(1024)(self._cannot_read)

    def refusal(self, premises: Sequence[Formula]) -> str | None:
        """Why this network cannot take the premises, if it cannot."""
        reading = self._read(tuple(premises))
        return reading if isinstance(reading, str) else None

    def models(self, premises: Sequence[Formula]) -> list[Model]:
        """The network alone."""
        reading, pairs = self._inputs(premises)
        return reading.models(self.network.predict(self.weights, pairs)[0].tolist())

    def explain(self, premises: Sequence[Formula]) -> "Explanation":
        from mmcli.logic.mmnet.explanation import explain

        return explain(self, *self._inputs(premises))

    def _cannot_read(self, sentence: Formula) -> str | None:
        if problem := unreadable(sentence):
            return f"{self.name} {problem}"
        if isinstance(self.network, Lstm | Seq2SeqSymbols):
            return None
        if sentence.depth > self.reach.depth:
            return (
                f"{self.name} takes two sub-sentences of depth {self.reach.depth} or less, "
                f"and this needs depth {sentence.depth}"
            )
        if len(symbols(sentence, tuple(variables(sentence)))) > self.reach.length:
            return f"{self.name} takes two sub-sentences of {self.reach.length} symbols or fewer"
        return None

    def _inputs(self, premises: Sequence[Formula]) -> tuple[Reading, Pairs]:
        reading = self._read(tuple(premises))
        if isinstance(reading, str):
            raise LimitError(reading)
        return reading, Pairs(symbol_rows([reading.first, reading.second], reading.names, self.reach.length), _SIDES)

    def _try_to_read(self, premises: tuple[Formula, ...]) -> Reading | str:
        if not premises:
            return f"{self.name} needs a sentence"
        used = variables(*premises)
        if len(used) > len(self.variables):
            return f"{self.name} has {len(self.variables)} variables, and this has {len(used):,}"
        first, second = split(premises, self.reach.depth)
        if problem := self.cannot_read(first) or self.cannot_read(second):
            return problem
        # A name that the network was trained with keeps its place. Others take the free places in turn.
        others = (name for name in used if name not in self.variables)
        names = tuple(name if name in used else next(others, None) for name in self.variables)
        return self._cannot_write(first, second) or Reading(first, second, names)

    def _cannot_write(self, first: Formula, second: Formula) -> str | None:
        """Refuses an input whose right answer has no form among the network's outputs."""
        sees_contradictions = isinstance(self.network, MultiCombination)
        if sees_contradictions and max(first.depth, second.depth) <= 1:  # too shallow for a tautology
            return None
        from mmcli.logic.exact.engine import prime_implicants  # here, since the default model never needs it

        label = prime_implicants(first, second)
        if not label and not sees_contradictions:
            return f"{self.name} always gives a mental model, and a contradiction has none"
        if label == [{}]:
            return f"{self.name} cannot write a tautology's one empty model"
        if len(label) > 1 and isinstance(self.network, OneModelNetwork):
            return f"{self.name} gives one mental model, and this has {len(label)}"
        return None
