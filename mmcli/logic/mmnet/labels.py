"""The mmNet paper's labels: prime implicants, in the order in which the inference layer makes them.

A label is built from its sub-sentences' labels, as the inference layer builds it. That fixes the order, and is fast
enough for the 600,000 pairs that the big data set tests.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce

from mmcli.logic.formula import Formula, Model
from mmcli.logic.mmnet.symbols import MAX_VARIABLES

Cube = int  # a model as a set of bits: bit 2i says that variable i is true, and bit 2i + 1 that it is false
Label = tuple[Cube, ...]

TAUTOLOGY: Label = (0,)

_TRUE_BITS = int("01" * MAX_VARIABLES, 2)


def as_cube(model: Model, names: Sequence[str]) -> Cube:
    return sum((1 if truth else 2) << 2 * names.index(name) for name, truth in model.items())


def as_model(cube: Cube, names: Sequence[str]) -> Model:
    return {name: sign > 0 for name, sign in zip(names, as_vector(cube, len(names)), strict=True) if sign}


def as_vector(cube: Cube, size: int) -> list[int]:
    """The paper's form: 1 (true), -1 (false) or 0 (none) for each variable."""
    return [(0, 1, -1)[cube >> 2 * place & 3] for place in range(size)]


def pair_label(first: Formula, second: Formula, names: tuple[str, ...]) -> Label:
    return _conjoin(_sentence_label(first, names), _sentence_label(second, names))


@lru_cache(1 << 16)
def _sentence_label(sentence: Formula, names: tuple[str, ...]) -> Label:
    """The models of a sentence of "and", "or" and "not", sorted by variable."""
    if not sentence.operands:
        return (as_cube({sentence.name: True}, names),)
    parts = [_sentence_label(operand, names) for operand in sentence.operands]
    if sentence.kind == "not":
        models = _negate(*parts)
    elif sentence.kind == "and":
        models = _conjoin(*parts)
    else:
        models = _negate(_conjoin(*map(_negate, parts)))
    return tuple(sorted(models, key=_bits))


@lru_cache(1 << 17)
def _conjoin(first: Label, second: Label) -> Label:
    """The prime implicants of a conjunction are the least of the consistent unions of its sides' prime implicants."""
    unions = {union: None for a in first for b in second if not (union := a | b) & union >> 1 & _TRUE_BITS}
    return tuple(union for union in unions if not any(other | union == union != other for other in unions))


def _negate(label: Label) -> Label:
    return reduce(_conjoin, (tuple(1 << (bit ^ 1) for bit in _bits(cube)) for cube in label), TAUTOLOGY)


def _bits(cube: Cube) -> list[int]:
    return [bit for bit in range(cube.bit_length()) if cube >> bit & 1]
