"""The choice between the two exact engines, by the number of variables."""

from mmcli.logic.exact.truth_table import TruthTable
from mmcli.logic.formula import Formula, Model
from mmcli.logic.limits import DEFAULT_SECONDS, TABLE_VARIABLES
from mmcli.logic.problem import Checker, Problem, in_order


def exact_reasoner(problem: Problem, seconds: float = DEFAULT_SECONDS) -> Checker:
    if len(problem.all_variables) <= TABLE_VARIABLES:
        return TruthTable(problem)
    from mmcli.logic.exact.search import Search  # here, since the solvers take longer to import than a table to fill

    return Search(problem, seconds)


def prime_implicants(*premises: Formula) -> list[Model]:
    """All mental models of the premises together: [] for a contradiction, [{}] for a tautology."""
    problem = Problem.of(*premises)
    return in_order(exact_reasoner(problem).models(), problem.variables)
