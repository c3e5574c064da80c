"""The exact engine for many variables: searches with a SAT solver, each under a deadline."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import pysolvers
from pysat.solvers import Minisat22

from mmcli.logic.exact.clauses import Clause, Encoding
from mmcli.logic.exact.counting import count_worlds
from mmcli.logic.formula import Model
from mmcli.logic.limits import Deadline
from mmcli.logic.problem import Problem

_CONFLICTS_BETWEEN_CHECKS = 5_000


class _Solver(Minisat22):
    def holds(self, assumptions: Sequence[int], deadline: Deadline) -> bool:
        while True:
            deadline.check()
            self.conf_budget(_CONFLICTS_BETWEEN_CHECKS)
            try:
                outcome = self.solve_limited(assumptions)
            except pysolvers.error:  # how the solver reports Ctrl-C
                raise KeyboardInterrupt from None
            if outcome is not None:
                return outcome

    def world(self, count: int) -> list[int]:
        """The solver leaves out the last variables if no clause mentions them."""
        found = self.get_model()[:count]
        return found + [-number for number in range(len(found) + 1, count + 1)]

    def core(self) -> list[int]:
        return self.get_core() or []


class Search:
    def __init__(self, problem: Problem, seconds: float) -> None:
        self._problem, self._seconds = problem, seconds
        self._names = problem.all_variables
        self._count = len(problem.variables)
        self._encoding = Encoding(self._names)
        self._by_premise = [self._encoding.clauses_of(premise) for premise in problem.premises]
        self._clauses = [clause for clauses in self._by_premise for clause in clauses]
        self._conclusion = problem.conclusion and self._encoding.literal_of(problem.conclusion)
        # A clause of plain variables is checked by looking at it. Only the others need a solver.
        self._plain = [clause for clause in self._clauses if self._is_plain(clause)]
        self._nested = [clause for clause in self._clauses if not self._is_plain(clause)]

    def _is_plain(self, clause: Clause) -> bool:
        return all(abs(literal) <= self._count for literal in clause)

    def _solver_for(self, clauses: Iterable[Clause]) -> _Solver:
        return _Solver(bootstrap_with=[*self._encoding.definitions, *clauses])

    @cached_property
    def _affirming(self) -> _Solver:
        return self._solver_for(self._clauses)

    @cached_property
    def _denying(self) -> _Solver:
        """Its worlds are those in which a nested clause fails."""
        failures = list(enumerate(self._nested, self._encoding.top + 1))
        fails = [[-failure, -literal] for failure, clause in failures for literal in clause]
        return self._solver_for([*fails, [failure for failure, _ in failures]])

    @cached_property
    def _plain_with(self) -> dict[int, list[int]]:
        holding = defaultdict(list)
        for index, clause in enumerate(self._plain):
            for literal in clause:
                holding[literal].append(index)
        return holding

    def _named(self, literals: Iterable[int]) -> Model:
        return {self._names[abs(literal) - 1]: literal > 0 for literal in sorted(literals, key=abs)}

    def is_consistent(self) -> bool:
        return self._affirming.holds([], Deadline(self._seconds))

    def models(self) -> Iterator[Model]:
        """One solver proposes a set of literals that contains no known model; another refutes it, or it shrinks."""
        deadline = Deadline(self._seconds)
        if not self._affirming.holds([], deadline):
            return
        literals = [sign * number for number in range(1, self._count + 1) for sign in (1, -1)]
        chosen = {literal: number for number, literal in enumerate(literals, self._encoding.top + 1)}
        proposer = self._solver_for(self._clauses)
        proposer.append_formula([-chosen[literal], literal] for literal in literals)
        proposer.append_formula([chosen[literal] for literal in clause] for clause in self._plain)
        proposer.set_phases(list(chosen.values()))
        proposal = self._affirming.world(self._count)
        while True:
            if self._denying.holds(proposal, deadline):
                self._affirming.holds(self._denying.world(self._count), deadline)
                proposer.add_clause([chosen[-literal] for literal in self._affirming.core()])
            else:
                prime = self._shrink(proposal, deadline)
                yield self._named(prime)
                proposer.add_clause([-chosen[literal] for literal in prime])
            if not proposer.holds([], deadline):
                return
            values = proposer.get_model()
            proposal = [literal for literal in literals if values[chosen[literal] - 1] > 0]

    def _shrink(self, implicant: list[int], deadline: Deadline) -> set[int]:
        """Drops each needless literal. The denying solver has just failed on `implicant`."""
        kept, core = set(implicant), set(self._denying.core())
        support = Counter(index for literal in implicant for index in self._plain_with[literal])
        for literal in reversed(implicant):
            if any(support[index] == 1 for index in self._plain_with[literal]):
                continue
            if literal in core:
                if self._denying.holds(list(kept - {literal}), deadline):
                    continue
                core = set(self._denying.core())
            kept.remove(literal)
            support.subtract(self._plain_with[literal])
        return kept

    def is_model(self, model: Model) -> bool:
        deadline = Deadline(self._seconds)
        literals = [self._encoding.numbers[name] * (1 if value else -1) for name, value in model.items()]
        held = set(literals)
        if any(held.isdisjoint(clause) for clause in self._plain) or self._denying.holds(literals, deadline):
            return False
        return self._shrink(literals, deadline) == held

    def count(self) -> int:
        return count_worlds(self._clauses, self._encoding.gates, self._count, Deadline(self._seconds))

    def worlds(self) -> Iterator[Model]:
        deadline = Deadline(self._seconds)
        solver = self._solver_for(self._clauses)
        while solver.holds([], deadline):
            world = solver.world(self._count)
            yield self._named(world)
            solver.add_clause([-literal for literal in world])

    def always(self) -> Iterator[tuple[str, bool]]:
        deadline, solver = Deadline(self._seconds), self._affirming
        solver.holds([], deadline)
        first = solver.world(self._count)
        solver.set_phases([-literal for literal in first])  # so that each further world rules out many at once
        candidates = set(first)
        for literal in first:
            if literal not in candidates:
                continue
            if solver.holds([-literal], deadline):
                candidates.intersection_update(solver.world(self._count))
            else:
                solver.add_clause([literal])
                yield self._names[abs(literal) - 1], literal > 0

    def witness(self, truth: bool) -> Model | None:
        assert self._conclusion
        found = self._affirming.holds([self._conclusion if truth else -self._conclusion], Deadline(self._seconds))
        return self._named(self._affirming.world(len(self._names))) if found else None

    def conflicts(self) -> Iterator[list[int]]:
        deadline, first = Deadline(self._seconds), self._encoding.top + 1
        switched = list(enumerate(self._by_premise, first))
        solver = self._solver_for([-switch, *clause] for switch, clauses in switched for clause in clauses)
        solver.holds([switch for switch, _ in switched], deadline)
        core = sorted(solver.core())
        yield [switch - first for switch in core]
        for doubted in reversed(core):
            if doubted in core and not solver.holds([switch for switch in core if switch != doubted], deadline):
                core = sorted(solver.core())
                yield [switch - first for switch in core]
