"""The mmNet paper's labels: prime implicants as vectors, in the order in which the inference layer makes them."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from mmcli.logic.formula import Formula, Model

Vector = tuple[int, ...]  # 1 (true), -1 (false) or 0 (none) for each variable
Label = tuple[Vector, ...]


def as_model(vector: Sequence[float], names: Sequence[str | None]) -> Model:
    return {name: sign > 0 for name, sign in zip(names, vector, strict=True) if sign and name is not None}


def as_vector(model: Model, names: Sequence[str]) -> Vector:
    return tuple(2 * model[name] - 1 if name in model else 0 for name in names)


def pair_label(first: Formula, second: Formula, names: tuple[str, ...]) -> Label:
    return _conjoin(sentence_label(first, names), sentence_label(second, names))


@lru_cache(1 << 16)
def sentence_label(sentence: Formula, names: tuple[str, ...]) -> Label:
    """The models of a sentence of "and", "or" and "not", sorted by variable."""
    if not sentence.operands:
        return (tuple(int(name == sentence.name) for name in names),)
    parts = [sentence_label(operand, names) for operand in sentence.operands]
    if sentence.kind == "not":
        models = _negate(parts[0], len(names))
    elif sentence.kind == "and":
        models = _conjoin(*parts)
    else:
        models = _negate(_conjoin(*(_negate(part, len(names)) for part in parts)), len(names))
    return tuple(sorted(models, key=lambda vector: [(place, sign) for place, sign in enumerate(vector) if sign]))


@lru_cache(1 << 16)
def _conjoin(first: Label, second: Label) -> Label:
    """The prime implicants of a conjunction are the least of the unions of its sides' prime implicants."""
    unions = dict.fromkeys(
        tuple(a or b for a, b in zip(one, other, strict=True))
        for one in first
        for other in second
        if all(a * b >= 0 for a, b in zip(one, other, strict=True))
    )
    return tuple(union for union in unions if not any(_absorbs(other, union) for other in unions))


def _negate(label: Label, size: int) -> Label:
    clauses = (
        tuple(tuple(-sign * (place == at) for at in range(size)) for place, sign in enumerate(vector) if sign)
        for vector in label
    )
    return reduce(_conjoin, clauses, ((0,) * size,))


def _absorbs(general: Vector, special: Vector) -> bool:
    return general != special and all(a in (0, b) for a, b in zip(general, special, strict=True))
