"""The story reasoner as a whole: it reads the forms, picks a head from the question alone, and answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from mmcli.nets import numpy_ops
from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for
from mmcli.nets.story import reader, spatial_map, timeline
from mmcli.nets.story.batch import NO_ENTITY, Batch, Example
from mmcli.nets.story.spatial_map import POINTS, Map

UNKNOWN, YES, NO = range(3)  # the first answer words
_EVEN = np.log(0.5)


@dataclass(frozen=True)
class Architecture:
    embedding: int = field(default=32, metadata={"range": (1, 1024)})
    code: int = field(default=96, metadata={"range": (1, 1024)})
    width: int = field(default=64, metadata={"range": (2, 1024)})
    rounds: int = field(default=5, metadata={"range": (1, 32)})
    axes: int = field(default=32, metadata={"range": (1, 1024)})


class Head(IntEnum):
    POINT = 0  # the timeline: one entity or answer word
    LIST = 1  # every entity that it lists, or an answer word if there is none
    COUNT = 2  # how many it lists, likewise
    NEIGHBOUR = 3  # the map: what is one step along the axis
    BEYOND = 4  # everything further along it
    SUMMIT = 5  # what is furthest
    HOLDS = 6  # whether the first entity is further than the second
    PICK = 7  # which of the two is
    ROUTE = 8  # the steps from the first to the second
    OFFSET = 9  # the sum of the steps from the second to the first, as "upper-left"
    BEARING = 10  # the same, as "northwest"


TIMELINE_HEADS = 3
MAP_BONUS = 0.03


class Outcome(NamedTuple):
    """An answer in numbers. As a prediction it has one field set; as a target, each that the answer could be."""

    word: int | None = None
    entities: tuple[int, ...] = ()
    number: int = 0
    compass: tuple[int, ...] = ()  # rows of POINTS
    offset: int | None = None  # a row of POINTS


def shapes(size: Architecture, words: int, answers: int) -> Shapes:
    return {
        **reader.shapes("reader", words, size.embedding, size.code),
        **reader.shapes("surveyor", words, size.embedding, size.code),
        **timeline.shapes(size.code, size.width, size.rounds, answers),
        **spatial_map.shapes(size.code, size.axes),
        **linear_shapes("head", size.code, len(Head)),
    }


class Reading:
    """The codes of the forms in some examples, and how likely each head is to get each question right."""

    def __init__(self, weights: Weights, table: Sequence[ndarray], examples: Sequence[Example]) -> None:
        self._examples = examples
        self._distinct = np.unique(np.concatenate([example.forms for example in examples]))
        self._weights, self._table = weights, table
        self.codes = reader.read(weights, "reader", [table[form] for form in self._distinct])
        ops = ops_for(self.codes)
        questions = self._distinct.searchsorted([example.forms[-1] for example in examples])
        self.heads: Array = linear(weights, "head", ops.take(self.codes, questions))  # (B, heads) logits

    def chances(self) -> ndarray:
        return numpy_ops.sigmoid(ops_for(self.heads).to_numpy(self.heads))

    def chosen_heads(self) -> ndarray:
        """A near tie goes to the map, whose paths have no limit of length."""
        return (self.chances() + MAP_BONUS * (np.arange(len(Head)) >= TIMELINE_HEADS)).argmax(1)

    def map(self, chosen: ndarray) -> Map:
        """The map has a reader of its own, since the timeline's is pulled about by everything else."""
        examples = [self._examples[index] for index in chosen]
        distinct = np.unique(np.concatenate([example.forms for example in examples]))
        codes = reader.read(self._weights, "surveyor", [self._table[form] for form in distinct])
        return Map(self._weights, codes, Batch(examples, distinct))

    def batch(self, chosen: ndarray) -> Batch:
        return Batch([self._examples[index] for index in chosen], self._distinct)


def predict(weights: Weights, rounds: int, table: Sequence[ndarray], examples: Sequence[Example]) -> list[Outcome]:
    reading = Reading(weights, table, examples)
    ops = ops_for(reading.codes)
    heads = reading.chosen_heads()
    outcomes: dict[int, Outcome] = {}
    if len(chosen := np.flatnonzero(heads < TIMELINE_HEADS)):
        scores = map(ops.to_numpy, timeline.follow(weights, reading.codes, reading.batch(chosen), rounds))
        outcomes |= zip(chosen.tolist(), map(_from_timeline, heads[chosen], *scores), strict=True)
    if len(chosen := np.flatnonzero(heads >= TIMELINE_HEADS)):
        answerer = _MapAnswerer(reading.map(chosen))
        outcomes |= {index: answerer.answer(row, heads[index]) for row, index in enumerate(chosen.tolist())}
    return [outcomes[index] for index in range(len(examples))]


def positions(weights: Weights, table: Sequence[ndarray], example: Example) -> list[dict[int, tuple[int, int]]]:
    """Each connected part of the map, as the (east, north) of its entities if all steps are equal."""
    chart = Reading(weights, table, [example]).map(np.zeros(1, int))
    paths, steps = chart.paths(chart.on_plane, sure_only=True), POINTS[chart.steps.argmax(1)].astype(int).tolist()
    parts = []
    placed: set[int] = set()
    for start in range(example.cast):
        if start not in placed:
            part = {start: (0, 0)}
            for entity, crossing in list(paths.arrivals(start).items())[1:]:
                x, y = part[chart.source[crossing]]
                part[entity] = x + steps[crossing][0], y + steps[crossing][1]
            placed |= part.keys()
            parts.append(part)
    return [part for part in parts if len(part) > 1]


def _from_timeline(head: int, words: ndarray, pointed: ndarray, listed: ndarray) -> Outcome:
    if head == Head.POINT:
        if pointed.max() > words.max():
            return Outcome(entities=(int(pointed.argmax()),))
    elif members := np.flatnonzero(listed > 0).tolist():
        return Outcome(entities=tuple(members)) if head == Head.LIST else Outcome(number=len(members))
    return Outcome(word=int(words.argmax()))


class _MapAnswerer:
    def __init__(self, chart: Map) -> None:
        self.batch = chart.batch
        self.steps = chart.ops.to_numpy(chart.steps).argmax(1)
        self.neighbours = chart.ops.to_numpy(chart.neighbours()) > _EVEN
        self.summits = chart.ops.to_numpy(chart.summits()) > _EVEN
        self.onward = chart.paths(chart.not_backward, sure_only=True)
        self.walks = chart.paths(chart.on_plane, sure_only=True)

    def answer(self, row: int, head: int) -> Outcome:
        first, second = self.batch.entities[self.batch.question[row], :2].tolist()
        if head <= Head.SUMMIT:
            found = self._entities(row, head, first)
        elif second == NO_ENTITY:
            found = []
        elif head >= Head.ROUTE:
            return self._walk(head, first, second)
        else:
            at_least = self.onward.between(second, first) is not None
            at_most = self.onward.between(first, second) is not None
            if head == Head.HOLDS:
                return Outcome(word=NO if at_most else YES if at_least else UNKNOWN)
            found = [first if at_least else second] if at_least != at_most else []
        return Outcome(entities=tuple(entity % self.batch.width for entity in found)) if found else Outcome(UNKNOWN)

    def _entities(self, row: int, head: int, asked: int) -> list[int]:
        if head == Head.BEYOND:
            return sorted(self.onward.arrivals(asked).keys() - {asked})
        if head == Head.NEIGHBOUR:
            return np.flatnonzero(self.neighbours[row]).tolist()
        summits = np.flatnonzero(self.summits[row]).tolist()
        return summits if len(summits) == 1 else []

    def _walk(self, head: int, first: int, second: int) -> Outcome:
        path = self.walks.between(first, second)
        if head == Head.ROUTE and path:
            return Outcome(compass=tuple(self.steps[path].tolist()))
        if head == Head.ROUTE or path is None:
            return Outcome(UNKNOWN)
        point = int((np.sign(-POINTS[self.steps[path]].sum(0)) == POINTS).all(1).argmax())
        return Outcome(offset=point) if head == Head.OFFSET else Outcome(compass=(point,))
