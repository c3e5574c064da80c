"""Works out counts, verdicts and conflicts from a network's models alone."""

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from itertools import product
from operator import and_

from mmcli.logic.formula import Formula, Model
from mmcli.logic.limits import Budget
from mmcli.logic.model_sets import ModelSet, ModelSets, Numbering
from mmcli.logic.problem import Problem, minimal_conflict
from mmcli.logic.recursive import Composition, RecursiveNetwork


class NetworkReasoner:
    """The premises' models come from `given`, if a network of the paper made them, or else from the recursive one.

    Only the recursive network can read a lone premise or deny a conclusion, so it always does those.
    """

    def __init__(
        self, problem: Problem, recursive: Callable[[], RecursiveNetwork], budget: Budget, given: list[Model] | None
    ) -> None:
        self._problem, self._recursive, self._budget = problem, recursive, budget
        self._names = problem.all_variables
        self._numbering = Numbering(self._names)
        self._sets = ModelSets(len(self._names), budget)
        if given is None:
            self._models = self._composition.models_of_all(problem.premises)
        else:
            self._models = list(map(self._numbering.number, given))

    @cached_property
    def _composition(self) -> Composition:
        return Composition(self._recursive(), self._names, self._budget)

    def _named(self, models: ModelSet) -> Iterator[Model]:
        return map(self._numbering.named, sorted(models, key=lambda model: (model.bit_count(), model)))

    def is_consistent(self) -> bool:
        return bool(self._models)

    def models(self) -> Iterator[Model]:
        return self._named(self._models)

    def models_of(self, sentence: Formula) -> Iterator[Model]:
        return self._named(self._composition.models_of(sentence))

    def count(self) -> int:
        return self._sets.count(self._models, len(self._problem.variables))

    def worlds(self) -> Iterator[Model]:
        seen = set()
        for model in self.models():
            for values in _completions(model, self._problem.variables):
                self._sets.spend(20 + len(values))
                if values not in seen:
                    seen.add(values)
                    yield dict(zip(self._problem.variables, values, strict=True))

    def always(self) -> Iterator[tuple[str, bool]]:
        return iter(self._numbering.named(reduce(and_, self._models)).items())

    def witness(self, truth: bool) -> Model | None:
        assert self._problem.conclusion is not None
        both = self._sets.witness(self._models, self._composition.models_of(self._problem.conclusion, truth))
        return None if both is None else dict.fromkeys(self._names, False) | self._numbering.named(both)

    def conflicts(self) -> Iterator[list[int]]:
        premises, composition = self._problem.premises, self._composition
        if len(premises) > 1 and not composition.models_of_all(premises):
            alone = [composition.models_of(premise) for premise in premises]
            yield minimal_conflict(alone, composition.sets.conjoin, [0])

    def column(self, sentence: Formula) -> int:
        """Of the truth table: a bit for each row, with all true in the first."""
        rows = {values for model in self.models_of(sentence) for values in _completions(model, self._names)}
        worlds = product((True, False), repeat=len(self._names))
        return sum(1 << row for row, values in enumerate(worlds) if values in rows)


def _completions(model: Model, names: list[str]) -> Iterator[tuple[bool, ...]]:
    return product(*[(model[name],) if name in model else (True, False) for name in names])
