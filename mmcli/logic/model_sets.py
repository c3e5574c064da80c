"""The fixed steps of the recursive mmNet: the inference layer, and the tidying of its models.

A model is an integer. Bit 2i says that variable i is true and bit 2i + 1 that it is false, so 0 is the empty model.
Nothing here knows a connective.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import or_

from mmcli.logic.formula import Model
from mmcli.logic.limits import Budget, OutOfBudget

ModelSet = list[int]

_FEW = 24  # models, below which comparing each pair is quicker than building an index
_UNTIDY = 10  # times the budget's models may be held before they are tidied


def literals(model: int) -> Iterator[int]:
    while model:
        lowest = model & -model
        yield lowest
        model ^= lowest


def decode(literal: int) -> tuple[int, bool]:
    index, is_false = divmod(literal.bit_length() - 1, 2)
    return index, not is_false


class Numbering:
    """Between models as integers and models with names."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._shifts = {name: 2 * index for index, name in enumerate(names)}

    def number(self, model: Model) -> int:
        return sum([(1 if value else 2) << self._shifts[name] for name, value in model.items()])

    def named(self, model: int) -> Model:
        return {self._names[index]: value for index, value in map(decode, literals(model))}


class ModelSets:
    def __init__(self, variables: int, budget: Budget) -> None:
        self._budget, self._steps_left = budget, budget.steps
        self._true_bits = (4**variables - 1) // 3
        self._step_cost = 1 + variables // 256  # wide integers are slower

    def spend(self, steps: int) -> None:
        self._steps_left -= steps * self._step_cost
        if self._steps_left < 0:
            raise OutOfBudget(f"passed its budget of {self._budget.steps:,} steps")

    def _make_room(self, models: float) -> None:
        if models > self._budget.models:
            raise OutOfBudget(f"passed its budget of {self._budget.models:,} models")

    def _opposite(self, model: int) -> int:
        return (model & self._true_bits) << 1 | model >> 1 & self._true_bits

    def are_unrelated(self, first: ModelSet, second: ModelSet) -> bool:
        """Whether the two share no variable."""
        self.spend(50 + len(first) + len(second))
        used = reduce(or_, first, 0)
        return not (used | self._opposite(used)) & reduce(or_, second, 0)

    def conjoin(self, first: ModelSet, second: ModelSet) -> ModelSet:
        """The inference layer: every union of a model from each side that does not contradict itself."""
        if not self.are_unrelated(first, second):
            return self._absorb(self._unions(first, second))
        self._make_room(len(first) * len(second))
        self.spend(4 * len(first) * len(second))
        return [one | other for one in first for other in second]

    def _unions(self, first: ModelSet, second: ModelSet) -> set[int]:
        self.spend(len(first) * len(second))
        if len(first) > len(second):
            first, second = second, first
        unions: set[int] = set()
        for one in first:
            opposite = self._opposite(one)
            unions.update([one | other for other in second if not opposite & other])
            self._make_room(len(unions) / _UNTIDY)
        return unions

    def witness(self, first: ModelSet, second: ModelSet) -> int | None:
        """One model of both, without making the others."""
        for one in first:
            if unions := self._unions([one], second):
                return min(unions)
        return None

    def pool(self, alternatives: Sequence[ModelSet], tidy: bool) -> ModelSet:
        """Tidying turns any models that cover the right worlds into the prime ones (Tison 1967)."""
        models = [model for alternative in alternatives for model in alternative]
        self._make_room(len(models) / _UNTIDY)
        if tidy:
            models = self._absorb(set(models))
            used = reduce(or_, models, 0)
            for true in literals(used & used >> 1 & self._true_bits):
                # Consensus: from "x and A" and "not x and B" follows "A and B".
                self.spend(3 * len(models))
                sides = [[model ^ literal for model in models if model & literal] for literal in (true, true << 1)]
                if found := self._unions(*sides):
                    models = self._absorb(found.union(models))
        self._make_room(len(models))
        return models

    def _absorb(self, candidates: Collection[int]) -> ModelSet:
        """Drops each model that contains another."""
        ordered = sorted(candidates, key=int.bit_count)
        kept: ModelSet = []
        if len(ordered) < _FEW:
            self.spend(2 * len(ordered) ** 2)
            for model in ordered:
                for shorter in kept:
                    if shorter & model == shorter:
                        break
                else:
                    kept.append(model)
            return kept

        # For each literal, an integer with a bit for each candidate that holds it; the first candidate is highest.
        used = reduce(or_, ordered)
        width = used.bit_length()
        self.spend(len(ordered) * (16 + width // 8))
        digits = "".join([bin(model)[2:].zfill(width) for model in ordered])
        holders = {literal: int(digits[width - literal.bit_length() :: width], 2) for literal in literals(used)}
        left = (1 << len(ordered)) - 1
        while left:
            kept.append(model := ordered[-left.bit_length()])
            containing = left
            while model:
                containing &= holders[literal := model & -model]
                model ^= literal
            left ^= containing
            if len(kept) % 1024 == 0:
                self._make_room(len(kept))
        self._make_room(len(kept))
        self.spend(sum(map(int.bit_count, kept)) * (5 + len(ordered) // 1000))
        return kept

    def count(self, models: ModelSet, variables: int) -> int:
        """Worlds that some model covers. Sets each variable both ways, merging branches with the same remainder."""
        branches, worlds = Counter([frozenset(models)]), 0
        for index in range(variables):
            true, false = 1 << 2 * index, 2 << 2 * index
            following: Counter[frozenset[int]] = Counter()
            for rest, ways in branches.items():
                self.spend(50 + 8 * len(rest))
                if 0 in rest:
                    worlds += ways << (variables - index)
                elif rest:
                    following[frozenset([model & ~true for model in rest if not model & false])] += ways
                    following[frozenset([model & ~false for model in rest if not model & true])] += ways
            self._make_room(sum(map(len, following)) / _UNTIDY / 4)
            branches = following
        return worlds + branches[frozenset([0])]
