"""Reads each fact about two entities as a step, and follows steps along paths. B questions, L links, E entities.

Learned: which step on the plane a form is, if any, and how far it goes along the axis that a question asks about
(north, bigger, older). Not learned: the search for the likeliest path.

A link can be crossed both ways. Crossing `i` goes from link `i`'s second entity to its first; crossing `L + i` returns.
"""

from collections import defaultdict
from heapq import heappop, heappush

import numpy as np
from numpy import ndarray

from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for
from mmcli.nets.story.batch import Batch

POINTS = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)], np.float32)  # reversed, they point the other way
NEVER = -30.0  # a log-probability
_SHARPNESS = 16.0
_THRESHOLD = 0.4  # the least gain that counts as a step


def shapes(code: int, axes: int) -> Shapes:
    return {
        **linear_shapes("map.step", code, len(POINTS)),
        **linear_shapes("map.plane", code, 1),
        **linear_shapes("map.direction", code, axes),
    }


class Map:
    """Log-probabilities for each crossing."""

    def __init__(self, weights: Weights, codes: Array, batch: Batch) -> None:
        ops = self.ops = ops_for(codes)
        self.batch = batch
        first, second = batch.entities[batch.links, :2].T
        self.source, self.target = np.concatenate([second, first]), np.concatenate([first, second])  # (2L,)
        fact, question = batch.form[batch.links], batch.form[batch.question][batch.example[batch.links]]

        points = ops.log_softmax(linear(weights, "map.step", codes))  # (F, 9)
        steps = ops.take(points, fact)
        self.steps = ops.concat([steps, ops.take(steps.T, np.arange(len(POINTS))[::-1].copy()).T], 0)
        planar = ops.log_sigmoid(linear(weights, "map.plane", codes))[:, 0]
        on_plane = ops.take(planar, fact)
        self.on_plane = ops.concat([on_plane, on_plane], 0)

        directions = linear(weights, "map.direction", codes)
        directions = directions / (1 + (directions * directions).sum(1)[:, None]) ** 0.5  # shorter than 1
        self.directions = directions  # (F, axes)
        moves = ops.exp(points) @ ops.asarray(POINTS, codes)  # (F, 2)
        gain = ops.exp(on_plane) * (ops.take(moves, fact) * ops.take(moves, question)).sum(1)
        gain = gain + (ops.take(directions, fact) * ops.take(directions, question)).sum(1)
        gain = ops.concat([gain, -gain], 0)
        effects = ops.log_softmax(_SHARPNESS * ops.stack([gain - _THRESHOLD, -gain - _THRESHOLD, 0 * gain], 1))
        self.forward = effects[:, 0]
        # On the plane a step across the axis keeps its level. "Older" says nothing of who is taller.
        level = effects[:, 2] + self.on_plane + ops.take(planar, np.concatenate([question, question]))
        self.not_backward = ops.log(ops.exp(self.forward) + ops.exp(level) + 1e-12)

    def neighbours(self) -> Array:
        """How surely each entity is one step along the axis from the first that the question names. (B, E)"""
        asked = self.batch.entities[self.batch.question, 0][self.source // self.batch.width]
        crossings = np.flatnonzero(self.source == asked)
        return self._per_entity(self.ops.take(self.forward, crossings), self.target[crossings])

    def summits(self) -> Array:
        """How surely each entity is beyond another along the axis, with none beyond it. (B, E)"""
        exceeded = self.ops.exp(self._per_entity(self.forward, self.source))
        return self._per_entity(self.forward, self.target) + self.ops.log((1 - exceeded).clip(1e-6, 1))

    def _per_entity(self, values: Array, entities: ndarray) -> Array:
        size, width = self.batch.size, self.batch.width
        return self.ops.segment_max(values[:, None], entities, size * width, NEVER).reshape(size, width)

    def paths(self, log_probability: Array, sure_only: bool) -> "Paths":
        return Paths(self.source, self.target, self.ops.to_numpy(log_probability), sure_only)


class Paths:
    """Dijkstra's search. With `sure_only`, a crossing counts if it is more likely than not, however long the path."""

    def __init__(self, source: ndarray, target: ndarray, log_probability: ndarray, sure_only: bool) -> None:
        usable = np.flatnonzero(log_probability > (np.log(0.5) if sure_only else -np.inf))
        costs = np.ones(len(usable)) if sure_only else 0.01 - log_probability[usable]
        self._source = source.tolist()
        self._exits: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
        for crossing, there, cost in zip(usable.tolist(), target[usable].tolist(), costs.tolist(), strict=True):
            self._exits[self._source[crossing]].append((cost, there, crossing))

    def arrivals(self, start: int, goal: int | None = None) -> dict[int, int]:
        """The last crossing on the way to each entity within reach, nearest first. That of `start` is -1."""
        arrivals: dict[int, int] = {}
        frontier = [(0.0, start, -1)]
        while frontier and goal not in arrivals:
            distance, here, arrival = heappop(frontier)
            if here not in arrivals:
                arrivals[here] = arrival
                for cost, there, crossing in self._exits[here]:
                    if there not in arrivals:
                        heappush(frontier, (distance + cost, there, crossing))
        return arrivals

    def trace(self, arrivals: dict[int, int], goal: int) -> list[int] | None:
        if goal not in arrivals:
            return None
        path = []
        while arrivals[goal] >= 0:
            path.append(arrivals[goal])
            goal = self._source[path[-1]]
        return path[::-1]

    def between(self, start: int, goal: int) -> list[int] | None:
        return self.trace(self.arrivals(start, goal), goal)
