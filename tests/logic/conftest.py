"""An oracle that shares no code with either engine: it tries every assignment, one at a time."""

from itertools import product

import pytest

MEANINGS = {
    "true": lambda: True,
    "false": lambda: False,
    "not": lambda a: not a,
    "and": lambda a, b: a and b,
    "nand": lambda a, b: not (a and b),
    "or": lambda a, b: a or b,
    "nor": lambda a, b: not (a or b),
    "xor": lambda a, b: a != b,
    "iff": lambda a, b: a == b,
    "implies": lambda a, b: b or not a,
}


class BruteForce:
    def holds(self, formula, world):
        if formula.name:
            return world[formula.name]
        return MEANINGS[formula.kind](*(self.holds(operand, world) for operand in formula.operands))

    def worlds(self, premises, names):
        every = (dict(zip(names, values, strict=True)) for values in product((True, False), repeat=len(names)))
        return [world for world in every if all(self.holds(premise, world) for premise in premises)]

    def models(self, premises, names):
        worlds = self.as_set(self.worlds(premises, names))
        partial = (
            frozenset((name, value) for name, value in zip(names, values, strict=True) if value is not None)
            for values in product((True, False, None), repeat=len(names))
        )
        enough = {part for part in partial if sum(part <= world for world in worlds) == 2 ** (len(names) - len(part))}
        return {part for part in enough if not any(part - {literal} in enough for literal in part)}

    def as_set(self, models):
        distinct = {frozenset(model.items()) for model in models}
        assert len(distinct) == len(models)
        return distinct


@pytest.fixture(scope="session")
def brute_force():
    return BruteForce()
