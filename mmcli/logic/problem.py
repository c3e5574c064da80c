"""A query once it has been read, and the questions that any engine answers about it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from mmcli.logic.formula import Formula, Model, Value, variables


@dataclass(frozen=True)
class Problem:
    premises: Sequence[Formula]
    variables: list[str]  # the premises' own, and any more that a file declares
    conclusion: Formula | None = None
    texts: Mapping[int, str] = field(default_factory=dict)  # by position, the premises that were written as text
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, *premises: Formula, conclusion: Formula | None = None) -> "Problem":
        return cls(premises, variables(*premises), conclusion)

    @property
    def all_variables(self) -> list[str]:
        """Those that only the conclusion mentions come last."""
        if self.conclusion is None:
            return self.variables
        return list(dict.fromkeys(self.variables + variables(self.conclusion)))


class Reasoner(Protocol):
    """Any method may raise OutOfBudget. What an iterator gave until then is still true."""

    def is_consistent(self) -> bool: ...

    def models(self) -> Iterator[Model]:
        """The prime implicants of the premises."""

    def count(self) -> int: ...

    def worlds(self) -> Iterator[Model]: ...

    def always(self) -> Iterator[tuple[str, bool]]:
        """What holds in every world. The premises must be consistent."""

    def witness(self, truth: bool) -> Model | None:
        """A world of the premises that gives the conclusion this truth value."""

    def conflicts(self) -> Iterator[list[int]]:
        """Ever smaller sets of premises that cannot all hold, ending with a minimal one."""


class Checker(Reasoner, Protocol):
    def is_model(self, model: Model) -> bool:
        """Whether it makes the premises true and has no needless variable."""


def in_order(models: Iterable[Model], names: Sequence[str]) -> list[Model]:
    """Shortest first, then by variable, true before false."""
    position = {name: index for index, name in enumerate(names)}
    rows = [sorted((position[name], not value) for name, value in model.items()) for model in models]
    rows.sort(key=lambda row: (len(row), row))
    return [{names[index]: not negated for index, negated in row} for row in rows]


def world_at(row: int, names: Sequence[str]) -> Model:
    """Rows of a truth table run as in a textbook: all true first, and the last variable changes fastest."""
    return {name: not row >> (len(names) - 1 - index) & 1 for index, name in enumerate(names)}


def minimal_conflict(premises: Sequence[Value], conjoin: Callable[[Value, Value], Value], nothing: Value) -> list[int]:
    """Adds premises in order until they clash. The last one is needed, so the next round starts from it.

    A contradiction must be a false value, and `nothing` is the conjunction of no premises.
    """
    needed: list[int] = []
    kept = nothing
    while kept:
        joined, index = kept, -1
        while joined:
            index += 1
            joined = conjoin(joined, premises[index])
        needed.append(index)
        kept = conjoin(kept, premises[index])
    return needed[::-1]
