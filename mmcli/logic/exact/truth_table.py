"""The exact engine for a few variables: a column of the truth table is one integer, with a bit for each row."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import and_

from mmcli.logic.formula import VARIABLE, Formula, Model, fold
from mmcli.logic.problem import Problem, minimal_conflict, world_at

Literals = tuple[tuple[str, bool], ...]

_MEANINGS: dict[str, Callable[..., int]] = {
    "true": lambda: -1,
    "false": lambda: 0,
    "not": lambda a: ~a,
    "and": lambda a, b: a & b,
    "nand": lambda a, b: ~(a & b),
    "or": lambda a, b: a | b,
    "nor": lambda a, b: ~(a | b),
    "xor": lambda a, b: a ^ b,
    "iff": lambda a, b: ~(a ^ b),
    "implies": lambda a, b: ~a | b,
}


@cache
def _variable_columns(count: int) -> list[int]:
    runs = [1 << shift for shift in reversed(range(count))]
    return [int(("0" * run + "1" * run) * ((1 << count) // (2 * run)), 2) for run in runs]


def column(formula: Formula, names: Sequence[str]) -> int:
    inputs = dict(zip(names, _variable_columns(len(names)), strict=True))
    bits = fold(formula, lambda part, on: inputs[part.name] if part.kind == VARIABLE else _MEANINGS[part.kind](*on))
    return bits & _every_row(len(names))


def _every_row(count: int) -> int:
    return (1 << (1 << count)) - 1


class TruthTable:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._names = problem.all_variables
        self._inputs = dict(zip(self._names, _variable_columns(len(self._names)), strict=True))
        self._spare = len(self._names) - len(problem.variables)
        self._every = _every_row(len(self._names))
        self._premises = [column(premise, self._names) for premise in problem.premises]
        self._rows = reduce(and_, self._premises, self._every)

    def is_consistent(self) -> bool:
        return self._rows != 0

    def models(self) -> Iterator[Model]:
        return map(dict, sorted(self._primes(self._rows, len(self._names), {}), key=len))

    def _primes(self, rows: int, left: int, known: dict[tuple[int, int], list[Literals]]) -> list[Literals]:
        """A prime implicant omits the next variable if it serves both halves of the table, and else needs it."""
        if rows in (0, _every_row(left)):
            return [()] if rows else []
        if (rows, left) not in known:
            halves = {True: rows & _every_row(left - 1), False: rows >> (1 << (left - 1))}
            shared = self._primes(halves[True] & halves[False], left - 1, known)
            omitting = set(shared)
            known[rows, left] = shared + [
                ((self._names[-left], value), *prime)
                for value, half in halves.items()
                for prime in self._primes(half, left - 1, known)
                if prime not in omitting
            ]
        return known[rows, left]

    def is_model(self, model: Model) -> bool:
        def suffices(names: Sequence[str]) -> bool:
            rows = (self._inputs[name] if model[name] else ~self._inputs[name] for name in names)
            return not reduce(and_, rows, self._every) & ~self._rows

        names = list(model)
        return suffices(names) and not any(suffices(names[:i] + names[i + 1 :]) for i in range(len(names)))

    def count(self) -> int:
        return self._rows.bit_count() >> self._spare

    def worlds(self) -> Iterator[Model]:
        names = self._problem.variables
        return (world_at(row, names) for row in range(1 << len(names)) if self._rows >> (row << self._spare) & 1)

    def always(self) -> Iterator[tuple[str, bool]]:
        for name in self._problem.variables:
            if (true_rows := self._rows & self._inputs[name]) in (0, self._rows):
                yield name, bool(true_rows)

    def witness(self, truth: bool) -> Model | None:
        assert self._problem.conclusion is not None
        holds = column(self._problem.conclusion, self._names)
        rows = self._rows & (holds if truth else ~holds)
        return world_at(rows.bit_length() - 1, self._names) if rows else None

    def conflicts(self) -> Iterator[list[int]]:
        yield minimal_conflict(self._premises, and_, self._every)
