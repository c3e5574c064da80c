"""Formulas as clauses over numbered variables, with a new variable for each nested sub-sentence (Tseitin)."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mmcli.logic.formula import VARIABLE, Formula, subformulas

Clause = list[int]
Signed = tuple[Formula, bool]

# Each of these is a conjunction, up to signs: (the whole, the left operand, the right operand).
_CONJUNCTIONS = {
    "and": (True, True, True),
    "nand": (False, True, True),
    "or": (False, False, False),
    "nor": (True, False, False),
    "implies": (False, True, False),
}


class Gate(NamedTuple):
    kind: Literal["and", "xor"]
    inputs: list[int]


class Encoding:
    def __init__(self, names: Sequence[str]) -> None:
        self.numbers = {name: number for number, name in enumerate(names, 1)}
        self.top = len(names)
        self.gates: dict[int, Gate] = {}  # inputs before the gates that read them
        self.definitions: list[Clause] = []
        self._literals: dict[Formula, int] = {}

    def clauses_of(self, formula: Formula) -> list[Clause]:
        """No clause repeats a literal or holds one beside its negation."""
        clauses = []
        for part, truth in _conjuncts(formula, True):
            literals = {_signed(self.literal_of(way), not holds) for way, holds in _conjuncts(part, not truth)}
            if not any(-literal in literals for literal in literals):
                clauses.append(sorted(literals, key=abs))
        return clauses

    def literal_of(self, formula: Formula) -> int:
        if formula not in self._literals:
            for part in subformulas(formula):
                if part not in self._literals:
                    self._literals[part] = self._define(part, [self._literals[operand] for operand in part.operands])
        return self._literals[formula]

    def _define(self, part: Formula, inputs: list[int]) -> int:
        if part.kind == VARIABLE:
            return self.numbers[part.name]
        if part.kind == "not":
            return -inputs[0]
        output = self.top = self.top + 1
        if part.kind in ("xor", "iff"):
            a, b = inputs
            self.gates[output] = Gate("xor", inputs)
            self.definitions += ([-output, a, b], [-output, -a, -b], [output, -a, b], [output, a, -b])
            return _signed(output, part.kind == "xor")
        whole, *signs = _CONJUNCTIONS.get(part.kind, (part.kind == "true",))
        inputs = list(map(_signed, inputs, signs))
        self.gates[output] = Gate("and", inputs)
        self.definitions += [[-output, literal] for literal in inputs]
        self.definitions.append([output, *(-literal for literal in inputs)])
        return _signed(output, whole)


def _signed(literal: int, truth: bool) -> int:
    return literal if truth else -literal


def _conjuncts(formula: Formula, truth: bool) -> Iterator[Signed]:
    """The smallest parts whose truth values, together, give `formula` this one."""
    pending = [(formula, truth)]
    while pending:
        part, truth = pending.pop()
        if part.kind == "not":
            pending.append((part.operands[0], not truth))
        elif (signs := _CONJUNCTIONS.get(part.kind)) and signs[0] == truth:
            pending += ((part.operands[1], signs[2]), (part.operands[0], signs[1]))
        else:
            yield part, truth
