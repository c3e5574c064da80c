"""Answers a query: chooses a network, has the exact engine check it, and says who spoke."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path

from mmcli.checkpoint import Checkpoint, load_checkpoint
from mmcli.engine import Engine
from mmcli.errors import InputError, LimitError
from mmcli.logic import limits
from mmcli.logic.exact.engine import exact_reasoner
from mmcli.logic.exact.truth_table import column
from mmcli.logic.findings import attempt, explain, find, judge, tabulate
from mmcli.logic.formula import Formula, Model
from mmcli.logic.limits import OutOfBudget
from mmcli.logic.mmnet.lookahead import LookaheadNetwork
from mmcli.logic.mmnet.network import NETWORKS
from mmcli.logic.neural import NetworkReasoner
from mmcli.logic.problem import Checker, Problem, in_order
from mmcli.logic.reading import read_problem
from mmcli.logic.recursive import RecursiveNetwork
from mmcli.logic.result import Branch, Result

Network = LookaheadNetwork | RecursiveNetwork


def query(
    *premises: str | Sequence[str],
    file: str | Path | None = None,
    conclude: str | None = None,
    assume: str | Sequence[str] = (),
    engine: str = "auto",
    model: str | Path | None = None,
    limit: int = limits.DEFAULT_MODELS,
    worlds: bool = False,
    table: bool = False,
    explain: bool = False,
    seconds: float = limits.DEFAULT_SECONDS,
) -> Result:
    """What `mmcli query` answers. Each premise is a formula or an English sentence; a list of them will do too.

    Raises InputError for bad input, and LimitError past a stated limit.
    """
    answerer = Answerer(engine, model, limit, seconds)
    sentences = [sentence for given in premises for sentence in _listed(given)]
    problem = read_problem(sentences, conclude, _listed(assume), None if file is None else Path(file))
    return answerer.answer(problem, worlds=worlds, table=table, explain=explain)


def _listed(sentences: str | Sequence[str]) -> Sequence[str]:
    return [sentences] if isinstance(sentences, str) else sentences


def load_network(model: str | Path | Checkpoint) -> Network:
    checkpoint = load_checkpoint(model) if isinstance(model, str | Path) else model
    if checkpoint.model == RecursiveNetwork.name:
        return RecursiveNetwork.of(checkpoint)
    if checkpoint.model not in NETWORKS:
        raise InputError(f"{checkpoint.model} is not a model of logic; 'mmcli models' shows what each one answers")
    return LookaheadNetwork(checkpoint)


@cache
def _default_paper() -> LookaheadNetwork:
    return LookaheadNetwork(load_checkpoint("multi-combination"))


@cache
def _default_recursive() -> RecursiveNetwork:
    return RecursiveNetwork.of(load_checkpoint("recursive"))


class Answerer:
    """Holds a network between queries: `Answerer(model="recursive").answer(read_problem(["a or b", "not a"]))`."""

    def __init__(
        self,
        engine: str = "auto",
        model: str | Path | Checkpoint | None = None,
        limit: int = limits.DEFAULT_MODELS,
        seconds: float = limits.DEFAULT_SECONDS,
    ) -> None:
        if limit < 0 or not seconds > 0:
            raise InputError("the limit cannot be negative, and the seconds must be more than 0")
        self._engine, self._limit, self._seconds = Engine(engine), min(limit, 2**62), seconds
        self._chosen = None if model is None else load_network(model)

    def look_ahead(self, problems: Sequence[Problem]) -> None:
        """Makes answering these next ones quicker, and changes no answer."""
        network = None if self._engine is Engine.EXACT else self._chosen or _default_paper()
        if isinstance(network, LookaheadNetwork):
            network.look_ahead(problem.premises for problem in problems)

    def answer(self, problem: Problem, *, worlds: bool = False, table: bool = False, explain: bool = False) -> Result:
        if table:
            _check_table_size(problem)
        network = None if self._engine is Engine.EXACT else self._network_for(problem)
        neural = None
        if network is None:
            result = find(exact_reasoner(problem, self._seconds), problem, self._limit, worlds)
        elif self._engine is Engine.NEURAL:
            neural = self._run(network, problem, limits.UNCHECKED_BUDGET)
            result = find(neural, problem, self._limit, worlds)
        else:
            result, neural = self._checked(network, problem, worlds)

        if network and neural:
            result.engine, result.model = "neural", network.name
        else:
            result.verified = result.settled or None
        result.reading = list(map(str, problem.premises))
        result.conclusion_reading = None if problem.conclusion is None else str(problem.conclusion)
        result.warnings[:0] = problem.warnings
        if table:
            alone = neural if self._engine is Engine.NEURAL else None
            result.table = tabulate(problem, alone.column if alone else partial(column, names=problem.all_variables))
        if explain:
            self._explain(problem, network, neural, result)
        return result

    def _network_for(self, problem: Problem) -> Network:
        if self._chosen is not None:
            return self._chosen
        return self._recursive() if _default_paper().refusal(problem.premises) else _default_paper()

    def _recursive(self) -> RecursiveNetwork:
        chosen = self._chosen
        return chosen if isinstance(chosen, RecursiveNetwork) else _default_recursive()

    def _run(self, network: Network, problem: Problem, budget: limits.Budget) -> NetworkReasoner:
        """Raises LimitError if the network cannot take the problem."""
        given = None if isinstance(network, RecursiveNetwork) else network.models(problem.premises)
        try:
            return NetworkReasoner(problem, self._recursive, budget, given)
        except OutOfBudget as shortfall:
            raise LimitError(f"the recursive network {shortfall}") from None

    def _checked(self, network: Network, problem: Problem, worlds: bool) -> tuple[Result, NetworkReasoner | None]:
        """The network's reasoner comes back only if its answer stands."""
        exact = exact_reasoner(problem, self._seconds)
        result = find(exact, problem, self._limit, worlds)
        try:
            neural = self._run(network, problem, limits.CHECKED_BUDGET)
            if not result.settled or (not result.complete and len(result.models) < self._limit):
                unchecked = find(neural, problem, self._limit, worlds)
                unchecked.warnings.append("the exact engine ran out of time, so nothing has checked this answer")
                return unchecked, neural
            models = in_order(islice(neural.models(), self._limit + 1), problem.variables)
            if self._agree(models, neural, exact, result):
                result.models, result.verified = models[: self._limit], True
                return result, neural
            reason = f"the {network.name} network's answer failed the check"
        except OutOfBudget as shortfall:
            reason = f"checking the {network.name} network {shortfall}"
        except LimitError as refusal:
            reason = str(refusal)
        result.warnings.insert(0, f"{reason}, so the exact engine answered")
        return result, None

    def _agree(self, models: list[Model], neural: NetworkReasoner, exact: Checker, truth: Result) -> bool:
        if truth.complete:
            same_models = models == truth.models
        else:
            same_models = (
                len(models) > self._limit
                and all(map(exact.is_model, models))
                and (truth.worlds is None or truth.worlds == neural.count())
            )
        if not same_models or truth.conclusion is None or not truth.consistent:
            return same_models
        return judge(neural).verdict == truth.conclusion.verdict

    def _explain(
        self, problem: Problem, network: Network | None, neural: NetworkReasoner | None, result: Result
    ) -> None:
        if neural and network and not isinstance(network, RecursiveNetwork):
            result.explanation = network.explain(problem.premises)
            return
        deadline = limits.Deadline(self._seconds)

        def exact_models(sentence: Formula) -> Iterator[Model]:
            deadline.check()
            return exact_reasoner(Problem.of(sentence), self._seconds).models()

        branches: list[Branch] = []
        with attempt("the explanation", result):
            branches += explain(problem, neural.models_of if neural else exact_models, self._limit)
        result.explanation = branches


def _check_table_size(problem: Problem) -> None:
    if (count := len(problem.all_variables)) > limits.TABLE_VARIABLES:
        raise LimitError(f"a truth table is limited to {limits.TABLE_VARIABLES} variables, and this has {count:,}")
    if len(problem.premises) > limits.TABLE_PREMISES:
        raise LimitError(f"a truth table is limited to {limits.TABLE_PREMISES} premises")
