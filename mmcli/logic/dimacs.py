"""DIMACS CNF, as SAT benchmarks and feature models circulate."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mmcli.errors import InputError, LimitError
from mmcli.logic import limits
from mmcli.logic.formula import Formula, chain, variable

_HEADER_START = re.compile(r"\s*p\s+w?cnf\b", re.IGNORECASE)
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})", re.IGNORECASE)
_NAME = re.compile(r"c\s+([0-9]{1,9})\$?\s+(\S.*)", re.IGNORECASE)
_LITERAL = re.compile(r"[-+]?[0-9]{1,18}")
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Cnf:
    names: list[str] = field(default_factory=list)
    clauses: list[Formula] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def is_dimacs(path: Path, lines: Sequence[str]) -> bool:
    """No premise can begin as the header does."""
    return path.suffix.lower() in (".cnf", ".dimacs") or any(map(_HEADER_START.match, lines))


def read_dimacs(source: str, lines: Sequence[str]) -> Cnf:
    start = next((index for index, line in enumerate(lines) if _HEADER_START.match(line)), None)
    if start is None:
        raise InputError(f"{source} lacks the DIMACS header, 'p cnf VARIABLES CLAUSES'")
    if not (header := _HEADER.fullmatch(lines[start].strip())):
        raise InputError(f"{source}, line {start + 1}: expected 'p cnf VARIABLES CLAUSES'")
    count, promised = int(header[1]), int(header[2])
    if count > limits.VARIABLES:
        raise LimitError(f"{source}: {count:,} variables is past the limit of {limits.VARIABLES:,}")
    for number, line in enumerate(lines[:start], 1):
        if line.split() and all(map(_LITERAL.fullmatch, line.split())):
            raise InputError(f"{source}, line {number}: a clause comes before the 'p cnf' header")

    clauses, warnings = _clauses(source, lines, start + 1, count), []
    if len(clauses) != promised:
        warnings.append(f"{source} promises {promised:,} clauses and holds {len(clauses):,}; is it whole?")
    names = _names(lines, count)
    literals = {number: variable(name) for number, name in enumerate(names, 1)}
    literals |= {-number: Formula("not", atom) for number, atom in literals.items()}
    formulas = [chain("or", map(literals.__getitem__, clause)) for clause in clauses]
    return Cnf(names, formulas or [Formula("true")], warnings)


def _clauses(source: str, lines: Sequence[str], start: int, count: int) -> list[list[int]]:
    """A clause ends at 0, not at the end of a line. The last may do without."""
    clauses: list[list[int]] = [[]]
    size = 0
    for number, line in enumerate(lines[start:], start + 1):
        if line.lstrip().startswith("%"):  # SATLIB's trailer: the 0 after it is not an empty clause
            break
        for word in _WORD.finditer(line):
            if word[0][0] in "cC#":
                break
            literal = int(word[0]) if _LITERAL.fullmatch(word[0]) else None
            if literal is None or abs(literal) > count:
                problem = "expected a whole number" if literal is None else f"the header declares {count} variables"
                column = word.start() + 1
                raise InputError(f"{source}, line {number}, column {column}: {problem}", line, column)
            if (size := size + 1) > limits.DIMACS_LITERALS:
                raise LimitError(f"{source} holds more than the limit of {limits.DIMACS_LITERALS:,} numbers")
            if literal:
                clauses[-1].append(literal)
            else:
                clauses.append([])
    return clauses if clauses[-1] else clauses[:-1]


def _names(lines: Sequence[str], count: int) -> list[str]:
    """From comments such as "c 7 Fax". A repeated name gains its number, and a missing one is x7."""
    given = {int(match[1]): match[2] for line in lines if (match := _NAME.fullmatch(line.strip()))}
    names: dict[str, None] = {}
    for number in range(1, count + 1):
        name = given.get(number, "").replace('"', "").strip() or f"x{number}"
        while name in names:
            name += f"_{number}"
        names[name] = None
    return list(names)
