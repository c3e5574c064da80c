"""Counts worlds with a binary decision diagram."""

import os
from collections.abc import Mapping, Sequence
from statistics import fmean

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import DDMemoryError

from mmcli.logic.exact.clauses import Clause, Gate
from mmcli.logic.limits import BDD_NODES, Deadline, OutOfBudget

_FORCE_ROUNDS = 30


def count_worlds(clauses: Sequence[Clause], gates: Mapping[int, Gate], count: int, deadline: Deadline) -> int:
    """Over the variables 1 to `count`. Higher numbers are gates, or variables that only the conclusion has."""
    needed = _gates_under(clauses, gates)
    # With the last variable on top, each link of a chain such as "a xor b xor c" adds one node.
    order = range(count, 0, -1) if needed else _force_order(clauses, count, deadline)
    # oxidd otherwise reserves 1 GiB of stack for its worker, which fails under a cap on memory.
    os.environ.setdefault("OXIDD_STACK_SIZE", str(64 << 20))
    nodes = min(BDD_NODES, (len(needed) + len(clauses) + 64) << min(count, 22))
    manager = BCDDManager(nodes, min(nodes, 1 << 20), 1)
    manager.add_vars(count)
    level = {number: index for index, number in enumerate(order)}
    diagrams = {number: manager.var(index) for number, index in level.items()}

    def diagram(literal: int) -> BCDDFunction:
        deadline.check()
        return diagrams[literal] if literal > 0 else ~diagrams[-literal]

    def depth(literal: int) -> int:
        return level.get(abs(literal), -1)

    try:
        for output in needed:
            kind, inputs = gates[output]
            first, second = map(diagram, inputs) if inputs else (manager.true(), manager.true())
            diagrams[output] = first ^ second if kind == "xor" else first & second
        # From the last variable up, each step adds to the top of the diagram and leaves the rest alone.
        whole = manager.true()
        for clause in sorted(clauses, key=lambda clause: min(map(depth, clause)), reverse=True):
            either = manager.false()
            for literal in sorted(clause, key=depth, reverse=True):
                either |= diagram(literal)
            whole &= either
        return whole.sat_count(count)
    except DDMemoryError:
        raise OutOfBudget(f"ran out of memory ({BDD_NODES:,} diagram nodes)") from None


def _gates_under(clauses: Sequence[Clause], gates: Mapping[int, Gate]) -> list[int]:
    used = {abs(literal) for clause in clauses for literal in clause}
    for output in reversed(list(gates)):
        if output in used:
            used.update(map(abs, gates[output].inputs))
    return [output for output in gates if output in used]


def _force_order(clauses: Sequence[Clause], count: int, deadline: Deadline) -> list[int]:
    """FORCE (Aloul, Markov and Sakallah 2003): moves each variable to the mean centre of its clauses."""
    order = list(range(1, count + 1))
    groups = [list(map(abs, clause)) for clause in clauses if len(clause) > 1]
    for _ in range(_FORCE_ROUNDS):
        deadline.check()
        position = {number: index for index, number in enumerate(order)}
        pulls: dict[int, list[float]] = {number: [] for number in order}
        for group in groups:
            centre = sum(position[number] for number in group) / len(group)
            for number in group:
                pulls[number].append(centre)
        order = sorted(order, key=lambda number: fmean(pulls[number] or [position[number]]))
    return order
