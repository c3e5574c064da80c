"""Sentences of propositional logic, and walks over them that never recurse."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, TypeVar
from weakref import WeakValueDictionary

Model = dict[str, bool]  # a mental model: a partial assignment that makes a sentence true
Value = TypeVar("Value")

BINARY = ("and", "nand", "xor", "or", "nor", "implies", "iff")
CONNECTIVES = ("not", *BINARY)
CONSTANTS = ("true", "false")
VARIABLE = "variable"

_SYMBOLS = {"implies": "->", "iff": "<->"}
_CHAINS = ("and", "or", "xor")
KEYWORDS = {*CONNECTIVES, *CONSTANTS, "xnor"}
_BARE_NAME = re.compile(r"(?!\d+$)\w+")


class Formula:
    """`Formula("and", left, right)`, `Formula("not", operand)`, `Formula("true")` or `variable("x")`.

    Equal formulas are one object, so comparing and hashing take constant time at any depth. Never change one.
    """

    __slots__ = ("__weakref__", "depth", "kind", "name", "operands")
    _known: ClassVar["WeakValueDictionary[tuple[object, ...], Formula]"] = WeakValueDictionary()

    kind: str  # one of CONNECTIVES or CONSTANTS, or VARIABLE
    operands: tuple["Formula", ...]
    name: str  # empty unless it is a variable
    depth: int  # connectives on the longest path down: 0 for a variable, 1 for "not a"

    def __new__(cls, kind: str, *operands: "Formula", name: str = "") -> "Formula":
        key = (kind, name, *map(id, operands))
        formula = cls._known.get(key)
        if formula is None:
            formula = cls._known[key] = super().__new__(cls)
            formula.kind, formula.operands, formula.name = kind, operands, name
            formula.depth = 1 + max(operands[0].depth, operands[-1].depth) if operands else 0
        return formula

    def __reduce__(self) -> tuple[object, ...]:
        return (variable, (self.name,)) if self.kind == VARIABLE else (Formula, (self.kind, *self.operands))

    def __repr__(self) -> str:
        return f"<Formula {self}>"

    def __str__(self) -> str:
        """The bracketed reading, which parses back to this formula."""
        pieces = []
        pending: list[Formula | str] = [self]
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                pieces.append(item)
            elif not item.operands:
                pieces.append(spell(item.name) if item.kind == VARIABLE else item.kind)
            elif item.kind == "not":
                pending += (*_bracketed(item.operands[0]), "not ")
            else:
                left, right = item.operands
                continues_chain = left.kind == item.kind and item.kind in _CHAINS
                pending += (*_bracketed(right), f" {_SYMBOLS.get(item.kind, item.kind)} ")
                pending += (left,) if continues_chain else _bracketed(left)
        return "".join(pieces)


def _bracketed(formula: Formula) -> tuple[Formula | str, ...]:
    return (")", formula, "(") if formula.operands else (formula,)  # reversed, for a stack


def variable(name: str) -> Formula:
    return Formula(VARIABLE, name=name)


def spell(name: str) -> str:
    """A name as a formula has to write it: in quotes unless it is one word."""
    return name if _BARE_NAME.fullmatch(name) and name.lower() not in KEYWORDS else f'"{name}"'


def chain(connective: str, operands: Iterable[Formula]) -> Formula:
    """`a and b and c`, grouped to the left. An empty "and" is true and an empty "or" is false."""
    joined = None
    for operand in operands:
        joined = operand if joined is None else Formula(connective, joined, operand)
    return joined or Formula("true" if connective == "and" else "false")


def subformulas(*formulas: Formula) -> list[Formula]:
    """Each distinct sub-sentence once, from left to right, operands before their connective."""
    done: dict[Formula, None] = {}
    pending = list(formulas[::-1])
    while pending:
        formula = pending[-1]
        for operand in formula.operands:
            if operand not in done:
                pending.append(operand)
                break
        else:
            done[pending.pop()] = None
    return list(done)


def fold(formula: Formula, combine: Callable[[Formula, list[Value]], Value]) -> Value:
    """Works up the tree: `combine` gets each sub-sentence with the values of its operands."""
    values: dict[Formula, Value] = {}
    for part in subformulas(formula):
        values[part] = combine(part, [values[operand] for operand in part.operands])
    return values[formula]


def renamed(formula: Formula, names: Mapping[str, str]) -> Formula:
    new: dict[Formula, Formula] = {}
    for part in subformulas(formula):
        new[part] = Formula(part.kind, *map(new.__getitem__, part.operands), name=names.get(part.name, part.name))
    return new[formula]


def variables(*formulas: Formula) -> list[str]:
    """In order of first appearance."""
    return [part.name for part in subformulas(*formulas) if part.kind == VARIABLE]
