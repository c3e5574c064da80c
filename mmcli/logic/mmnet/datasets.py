"""The mmNet paper's data sets (section 4.1), made by our own code."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from mmcli.errors import InputError, LimitError
from mmcli.logic.formula import Formula, variable
from mmcli.logic.mmnet.labels import TAUTOLOGY, Label, as_cube, as_model, pair_label
from mmcli.logic.mmnet.symbols import MAX_VARIABLES

SPLITS = ("train", "validation", "test")
MAX_DEPTH = 3
MAX_ROWS = 1_000_000
PAPER_ROWS = 276_178

_LEAF_CHANCE = 0.1
_ROUND = 10_000  # draws between two looks at how many are still new


class Row(NamedTuple):
    first: Formula
    second: Formula
    label: Label
    split: str | None = None


@dataclass(frozen=True)
class Dataset:
    name: str
    variables: tuple[str, ...]
    rows: list[Row]

    def over(self, names: tuple[str, ...]) -> "Dataset":
        """The same rows, with their labels written over `names`."""
        if names == self.variables:
            return self
        rows = [
            row._replace(label=tuple(as_cube(as_model(cube, self.variables), names) for cube in row.label))
            for row in self.rows
        ]
        return Dataset(self.name, names, rows)


@dataclass(frozen=True)
class Kind:
    depth: int
    one_model: bool

    def admits(self, label: Label) -> bool:
        """A contradiction has no model, and a tautology's one model is the end token."""
        return label != TAUTOLOGY and (len(label) == 1 if self.one_model else len(label) > 0)


SMALL, BIG, MANY = "many-to-single-small", "many-to-single-big", "many-to-many"
DATASETS = {SMALL: Kind(1, one_model=True), BIG: Kind(2, one_model=True), MANY: Kind(1, one_model=False)}


def generate(
    name: str, variables: int = 5, depth: int | None = None, rows: int | None = None, seed: int = 0
) -> Dataset:
    """At depth 1, every pair that fits. Deeper, generate-and-test, until `rows` or until under 1% of draws are new."""
    if name not in DATASETS:
        raise InputError(f"there is no data set named {name!r}; choose from {', '.join(DATASETS)}")
    kind, generator = DATASETS[name], random.Random(seed)
    depth = depth or kind.depth
    rows = rows or PAPER_ROWS
    limits = {"variables": (variables, MAX_VARIABLES), "depth": (depth, MAX_DEPTH), "rows": (rows, MAX_ROWS)}
    for what, (asked, most) in limits.items():
        if asked > most:
            raise LimitError(f"the limit on a data set's {what} is {most:,}")
    names = tuple(f"x{number}" for number in range(1, variables + 1))
    if depth == 1:
        pairs = list(product(shallow_sentences(names), repeat=2))
        generator.shuffle(pairs)
    candidates = pairs if depth == 1 else _new_pairs(names, depth, generator)
    labelled = ((first, second, pair_label(first, second, names)) for first, second in candidates)
    fitting = (Row(*row) for row in labelled if kind.admits(row[2]))
    return Dataset(name, names, with_splits(list(islice(fitting, rows)), generator))


def shallow_sentences(names: Sequence[str]) -> list[Formula]:
    """Every sub-sentence of depth 1 or less."""
    atoms = [variable(name) for name in names]
    joined = [Formula(connective, *both) for connective in ("and", "or") for both in product(atoms, repeat=2)]
    return atoms + [Formula("not", atom) for atom in atoms] + joined


def with_splits(rows: Sequence[Row], generator: random.Random) -> list[Row]:
    """Marks a random tenth for validation and another for the test."""
    tenth = len(rows) // 10
    splits = ["train"] * (len(rows) - 2 * tenth) + ["validation", "test"] * tenth
    generator.shuffle(splits)
    return [Row(*row[:3], split) for row, split in zip(rows, splits, strict=True)]


def _new_pairs(names: Sequence[str], depth: int, generator: random.Random) -> Iterator[tuple[Formula, Formula]]:
    atoms, build, chance = [variable(name) for name in names], cache(Formula), generator.random

    def draw(depth: int) -> Formula:
        if depth == 0 or chance() < _LEAF_CHANCE:
            return atoms[int(chance() * len(atoms))]
        connective = ("not", "and", "or")[int(chance() * 3)]
        operand = draw(depth - 1)
        return build("not", operand) if connective == "not" else build(connective, operand, draw(depth - 1))

    seen: set[int] = set()  # numbers, which the garbage collector need not walk
    while True:
        before = len(seen)
        for _ in range(_ROUND):
            first, second = draw(depth), draw(depth)
            if (key := id(first) << 64 | id(second)) not in seen:  # `build` keeps every formula alive
                seen.add(key)
                yield first, second
        if len(seen) - before < _ROUND / 100:
            return
