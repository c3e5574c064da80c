"""Follows each entity through a story. B questions, C clauses, N mentions, E entities, W width.

A mention is a cell. In each round a cell hears from the earlier and the later mentions of its entity, and then from
the other cells of its clause. No name and no position enters, so neither the cast nor the length has a limit.
"""

from typing import NamedTuple

from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for
from mmcli.nets.story.batch import SLOTS, Batch

ABSENT = -1e4  # the score of an entity that only pads the batch
_PEAKS = 16  # features pooled over all of an entity's mentions, for dates that are told out of order


class Scores(NamedTuple):
    words: Array  # (B, answer words)
    pointed: Array  # (B, E) "this is the answer"
    listed: Array  # (B, E) "this is in the list"


def shapes(code: int, width: int, rounds: int, answers: int) -> Shapes:
    layers = linear_shapes("timeline.roles", code, SLOTS * width) | linear_shapes("timeline.asked", code, width)
    for index in range(rounds):
        layers |= linear_shapes(f"timeline.{index}.gate", width, width)
        layers |= linear_shapes(f"timeline.{index}.value", width, width)
        layers |= linear_shapes(f"timeline.{index}.peak", width, _PEAKS)
        layers |= linear_shapes(f"timeline.{index}.heard", 2 * width + _PEAKS, width)
        layers |= linear_shapes(f"timeline.{index}.clause", width, width)
        layers |= linear_shapes(f"timeline.{index}.own", width, width)
        layers |= linear_shapes(f"timeline.{index}.update", width, width)
    return layers | linear_shapes("timeline.entity", width, 2) | linear_shapes("timeline.word", width, answers)


def follow(weights: Weights, codes: Array, batch: Batch, rounds: int) -> Scores:
    ops, threads, clauses = ops_for(codes), batch.threads, len(batch.form)
    cast = batch.size * batch.width
    roles = linear(weights, "timeline.roles", codes).reshape(len(codes) * SLOTS, -1)
    asked = linear(weights, "timeline.asked", ops.take(codes, batch.form[batch.question]))  # (B, W)
    cells = ops.take(roles, batch.form[threads.clause] * SLOTS + threads.slot)  # (N, W)
    cells = cells + ops.take(asked, batch.example[threads.clause])
    for index in range(rounds):
        layer, seen = f"timeline.{index}", ops.layer_norm(cells)
        # Stretched to reach exactly 0, so that any number of irrelevant mentions leaves a message whole.
        gate = (1.2 * ops.sigmoid(linear(weights, f"{layer}.gate", seen)) - 0.1).clip(0, 1)
        messages = ops.scan(gate, linear(weights, f"{layer}.value", seen), threads.level_sizes)  # (N, W)
        peaks = ops.segment_max(linear(weights, f"{layer}.peak", seen), threads.entity, cast, ABSENT)
        heard = ops.concat([seen, messages, ops.take(peaks, threads.entity)], 1)
        heard = ops.relu(linear(weights, f"{layer}.heard", heard))
        shared = linear(weights, f"{layer}.clause", ops.segment_sum(heard, threads.clause, clauses))  # (C, W)
        mixed = ops.relu(linear(weights, f"{layer}.own", heard) + ops.take(shared, threads.clause))
        cells = cells + linear(weights, f"{layer}.update", mixed)
    cells = ops.layer_norm(cells)
    question = ops.take(ops.segment_sum(cells, threads.clause, clauses), batch.question) + asked
    mentions = linear(weights, "timeline.entity", cells)  # (N, 2)
    entities = ops.segment_max(mentions, threads.entity, cast, ABSENT)
    entities = entities.reshape(batch.size, batch.width, 2)
    return Scores(linear(weights, "timeline.word", question), entities[..., 0], entities[..., 1])
