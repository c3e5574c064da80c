"""Puts a query's questions to one engine, and keeps what it has when a budget runs out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from mmcli.logic.formula import Formula, Model
from mmcli.logic.limits import EXPLAINED_CHARACTERS, EXPLAINED_SENTENCES, OutOfBudget
from mmcli.logic.problem import Problem, Reasoner, in_order, world_at
from mmcli.logic.result import Branch, Conclusion, Result, Row


@contextmanager
def attempt(task: str, result: Result) -> Iterator[None]:
    try:
        yield
    except OutOfBudget as shortfall:
        result.warnings.append(f"{task} {shortfall}")


def find(reasoner: Reasoner, problem: Problem, limit: int, list_worlds: bool) -> Result:
    result = Result(variables=problem.variables)
    found: list[Model] = []
    with attempt("the search for models", result):
        result.consistent = reasoner.is_consistent()
        found += islice(reasoner.models(), limit + 1 if result.consistent else 0)
        result.complete = len(found) <= limit
    result.models = in_order(found[:limit], problem.variables)
    if result.consistent:
        _describe(reasoner, problem, result)
    elif result.consistent is False:
        _describe_conflict(reasoner, problem, result)
    if list_worlds:
        worlds: list[Model] = []
        with attempt("listing the worlds", result):
            worlds += islice(reasoner.worlds(), limit if result.consistent else 0)
        result.world_list = in_order(worlds, problem.variables)
    return result


def _describe(reasoner: Reasoner, problem: Problem, result: Result) -> None:
    if problem.conclusion is not None:
        with attempt("judging the conclusion", result):
            result.conclusion = judge(reasoner)
    with attempt("finding all that holds in every model", result):
        result.always.update(reasoner.always())
    with attempt("counting the worlds", result):
        result.worlds = reasoner.count()


def judge(reasoner: Reasoner) -> Conclusion:
    """The premises must be consistent."""
    if (counterexample := reasoner.witness(False)) is None:
        return Conclusion("necessary")
    return Conclusion("impossible" if reasoner.witness(True) is None else "possible", counterexample)


def _describe_conflict(reasoner: Reasoner, problem: Problem, result: Result) -> None:
    result.worlds = 0
    if problem.conclusion is not None:
        result.conclusion = Conclusion("inconsistent")
    smallest: Sequence[int] = range(len(problem.premises))
    with attempt("the conflict may not be minimal: narrowing it", result):
        for conflict in reasoner.conflicts():
            smallest = conflict
    result.conflict = [problem.texts.get(index) or str(problem.premises[index]) for index in smallest]


def tabulate(problem: Problem, column: Callable[[Formula], int]) -> list[Row]:
    names = problem.all_variables
    premises = list(map(column, problem.premises))
    conclusion = None if problem.conclusion is None else column(problem.conclusion)
    return [
        Row(
            world_at(row, names),
            [bool(premise >> row & 1) for premise in premises],
            None if conclusion is None else bool(conclusion >> row & 1),
        )
        for row in range(2 ** len(names))
    ]


def explain(problem: Problem, models_of: Callable[[Formula], Iterator[Model]], limit: int) -> Iterator[Branch]:
    """Each premise, followed by its sub-sentences."""
    pending = [(0, premise) for premise in reversed(problem.premises)]
    sentences = characters = 0
    while pending:
        if sentences == EXPLAINED_SENTENCES or characters > EXPLAINED_CHARACTERS:
            raise OutOfBudget(f"stops after {sentences} sub-sentences")
        depth, sentence = pending.pop()
        text, models = str(sentence), list(islice(models_of(sentence), limit + 1))
        yield Branch(depth, text, in_order(models[:limit], problem.variables), len(models) <= limit)
        sentences, characters = sentences + 1, characters + len(text)
        pending += [(depth + 1, operand) for operand in reversed(sentence.operands)]
