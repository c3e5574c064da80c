"""How sentences reach the mmNet paper's networks: as two sub-sentences, each a row of symbols."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mmcli.logic.formula import VARIABLE, Formula, subformulas

SYNTAX = ("", "and", "or", "not", "(", ")")  # the variables' symbols follow these
MAX_SYMBOLS = 200
MAX_VARIABLES = 12


def unreadable(sentence: Formula) -> str | None:
    """Why none of these networks can read a sub-sentence."""
    lengths: dict[Formula, int] = {}
    for part in subformulas(sentence):
        if part.kind not in (VARIABLE, "and", "or", "not"):
            return f"knows only 'and', 'or' and 'not', so it cannot read '{part.kind}'"
        lengths[part] = sum(lengths[operand] for operand in part.operands) + (3 if len(part.operands) == 2 else 1)
        if lengths[part] > MAX_SYMBOLS:
            return f"reads at most {MAX_SYMBOLS} symbols in a sub-sentence"
    return None


@lru_cache(1 << 14)
def symbols(sentence: Formula, names: tuple[str | None, ...]) -> tuple[int, ...]:
    """Infix, with brackets around every "and" and "or", as the paper counts a sentence's length."""
    if not sentence.operands:
        return (len(SYNTAX) + names.index(sentence.name),)
    connective, parts = SYNTAX.index(sentence.kind), [symbols(operand, names) for operand in sentence.operands]
    if len(parts) == 1:
        return (connective, *parts[0])
    return (SYNTAX.index("("), *parts[0], connective, *parts[1], SYNTAX.index(")"))


def symbol_rows(sentences: Sequence[Formula], names: tuple[str | None, ...], length: int) -> np.ndarray:
    """Padded on the right to `length`, or to the longest if that is more."""
    rows = [symbols(sentence, names) for sentence in sentences]
    length = max(length, *map(len, rows))
    return np.array([row + (0,) * (length - len(row)) for row in rows])


def split(premises: Sequence[Formula], depth: int) -> tuple[Formula, Formula]:
    """Two sub-sentences that hold when the premises do: as they were written, or else regrouped to fit `depth`."""
    parts = list(premises)
    if len(parts) == 1 and parts[0].kind == "and":
        parts = list(parts[0].operands)
    if len(parts) > 2 or max(part.depth for part in parts) > depth:
        parts = _conjuncts(parts)
    level = 0
    while len(parts) > 2:  # joining the shallowest first gives the least depth
        shallow = [part for part in parts if part.depth <= level]
        joins = min(len(shallow) // 2, len(parts) - 2)
        joined = [Formula("and", *shallow[2 * index : 2 * index + 2]) for index in range(joins)]
        parts = joined + shallow[2 * joins :] + [part for part in parts if part.depth > level]
        level += 1
    return parts[0], parts[-1]


def _conjuncts(sentences: list[Formula]) -> list[Formula]:
    seen: dict[Formula, None] = {}
    pending = sentences[::-1]
    while pending:
        sentence = pending.pop()
        if sentence not in seen and sentence.kind == "and":
            pending += sentence.operands[::-1]
        seen[sentence] = None
    return [sentence for sentence in seen if sentence.kind != "and"]
