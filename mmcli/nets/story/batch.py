"""Questions as arrays. B questions, C clauses, N mentions, E entities."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy import ndarray

SLOTS = 3  # the entities of a clause that the network sees
NO_ENTITY = -1


class Example(NamedTuple):
    """The clauses before a question, and then the question."""

    forms: ndarray  # (C,) rows of a table of forms
    entities: ndarray  # (C, SLOTS), numbered from 0
    cast: int  # how many entities


class Threads(NamedTuple):
    """Every mention, in levels: each entity's first mention, then each one's second, the most mentioned first."""

    clause: ndarray  # (N,)
    slot: ndarray  # (N,)
    entity: ndarray  # (N,)
    level_sizes: list[int]


class Batch:
    """Examples end to end. Entity `i` of example `b` is numbered `b * width + i`."""

    def __init__(self, examples: Sequence[Example], distinct_forms: ndarray) -> None:
        lengths = [len(example.forms) for example in examples]
        casts = np.array([example.cast for example in examples])
        self.size, self.width = len(examples), max(1, int(casts.max()))
        self.example = np.repeat(np.arange(self.size), lengths)  # (C,)
        self.question = np.cumsum(lengths) - 1  # (B,) a clause
        self.form = distinct_forms.searchsorted(np.concatenate([example.forms for example in examples]))  # (C,)
        local = np.concatenate([example.entities for example in examples])
        self.entities = np.where(local == NO_ENTITY, NO_ENTITY, local + self.width * self.example[:, None])

    @cached_property
    def threads(self) -> Threads:
        clause, slot = np.nonzero(self.entities != NO_ENTITY)
        entity = self.entities[clause, slot]
        counts = np.bincount(entity)
        by_entity = entity.argsort(kind="stable")
        level = np.empty_like(entity)
        level[by_entity] = np.arange(len(entity)) - (counts.cumsum() - counts)[entity[by_entity]]
        order = np.lexsort((entity, -counts[entity], level))
        return Threads(clause[order], slot[order], entity[order], np.bincount(level).tolist())

    @cached_property
    def links(self) -> ndarray:
        """The facts that relate exactly two entities."""
        first, second, third = self.entities.T
        is_link = (second != NO_ENTITY) & (third == NO_ENTITY) & (first != second)
        is_link[self.question] = False
        return np.flatnonzero(is_link)
