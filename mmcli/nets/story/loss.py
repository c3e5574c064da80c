"""How unlikely each head finds the right answer. Nothing says which head a question is for: they compete."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from numpy import ndarray
from torch import Tensor

from mmcli.nets import torch_ops as ops
from mmcli.nets.ops import Weights
from mmcli.nets.story import timeline
from mmcli.nets.story.batch import NO_ENTITY, Example
from mmcli.nets.story.reasoner import NO, TIMELINE_HEADS, UNKNOWN, YES, Head, Outcome, Reading
from mmcli.nets.story.spatial_map import NEVER, POINTS, Map

_NEGLIGIBLE = 0.03  # a head with a smaller share of a question does not learn from it
_MAP_GRACE = 1200  # steps
_AUDITED = 6  # one question in this many is tried by every head, so that a head which has improved is noticed


def losses(
    weights: Weights,
    rounds: int,
    table: Sequence[ndarray],
    examples: Sequence[Example],
    targets: Sequence[Outcome],
    age: int,
) -> tuple[Tensor, ndarray]:
    """The loss to descend, and for each example the negative log-likelihood under the head that would answer.

    The network rates each head's chance of being right on a question, and is corrected by how the heads did.
    A head learns most from the questions that it is rated well on. `age` counts the steps so far.
    """
    reading = Reading(weights, table, examples)
    able = np.array([_able_heads(example, target) for example, target in zip(examples, targets, strict=True)])
    shares = _shares(reading.chances(), able, age)
    tried = shares > 0
    tried[::_AUDITED] = able[::_AUDITED]
    tried[:, :TIMELINE_HEADS] = able[:, :TIMELINE_HEADS] & tried[:, :TIMELINE_HEADS].any(1, keepdims=True)

    likelihoods = reading.heads.new_full(able.shape, NEVER)  # (B, heads)
    if len(rows := np.flatnonzero(tried[:, :TIMELINE_HEADS].any(1))):
        scores = timeline.follow(weights, reading.codes, reading.batch(rows), rounds)
        likelihoods[rows, :TIMELINE_HEADS] = _timeline_likelihoods(scores, [targets[row] for row in rows.tolist()])
    clutter: Tensor | float = 0
    if len(rows := np.flatnonzero(tried[:, TIMELINE_HEADS:].any(1))):
        chart = reading.map(rows)
        clutter = _clutter(chart)
        chosen = [targets[row] for row in rows.tolist()]
        likelihoods[rows, TIMELINE_HEADS:] = _map_likelihoods(chart, chosen, tried[rows])

    achieved = np.where(able & tried, ops.to_numpy(likelihoods).clip(NEVER, 0), NEVER)
    rating_errors = F.binary_cross_entropy_with_logits(
        reading.heads,
        ops.asarray(np.exp(achieved), likelihoods),
        ops.asarray(tried | ~able, likelihoods),
        reduction="none",
    )
    loss = 0.3 * rating_errors - ops.asarray(shares, likelihoods) * likelihoods
    return loss.sum(1).mean() + clutter, -achieved[np.arange(len(able)), reading.chosen_heads()].clip(-5, 0)


def _clutter(chart: Map) -> Tensor:
    """Forms share an axis, or lie on the plane, only if answers need them to. Else "older" drifts onto "taller"."""
    on_plane = chart.on_plane.exp().sum() / max(1, len(chart.on_plane))
    return 2 * (chart.directions @ chart.directions.T).square().mean() + 0.05 * on_plane


def _shares(chances: ndarray, able: ndarray, age: int) -> ndarray:
    """At first every head learns from every question that it could answer, and then ever more from its own.

    The timeline, which can half learn anything, gives up only what the map has mastered. The map's heads drop the
    questions that they stay poor at, and after a time of grace those on which the timeline is clearly better.
    """
    timeline_shares, map_shares = np.split(chances * able + 1e-9, [TIMELINE_HEADS], 1)
    best_map = (map_shares.max(1, keepdims=True) - 0.9).clip(0, 0.07) / 0.07
    outdone = (timeline_shares.max(1, keepdims=True) - map_shares - 0.1).clip(0, 0.1) / 0.1 * (age > _MAP_GRACE)
    timeline_shares = (timeline_shares / timeline_shares.max(1, keepdims=True)) ** min(20, age / 100)
    timeline_shares *= (1 - best_map) / timeline_shares.sum(1, keepdims=True)
    shares = np.concatenate([timeline_shares, (1 - outdone) * map_shares ** min(4, age / 300)], 1)
    return np.where(able & (shares >= _NEGLIGIBLE), shares, 0).astype(np.float32)


def _able_heads(example: Example, target: Outcome) -> list[bool]:
    """Which heads could give an answer of this shape at all."""
    asked = [entity for entity in example.entities[-1].tolist() if entity != NO_ENTITY]
    is_word, is_unknown, size = target.word is not None, target.word == UNKNOWN, len(target.entities)
    is_pair = len(asked) == 2
    return [
        is_word or size == 1,
        is_word or size > 0,
        is_word or 0 < target.number <= example.cast,
        len(asked) == 1 and (is_unknown or size > 0),
        len(asked) == 1 and (is_unknown or size > 0),
        not asked and (is_unknown or size == 1),
        is_pair and target.word in (UNKNOWN, YES, NO),
        is_pair and (is_unknown or (size == 1 and target.entities[0] in asked)),
        is_pair and (is_unknown or bool(target.compass)),
        is_pair and (is_unknown or target.offset is not None),
        is_pair and (is_unknown or len(target.compass) == 1),
    ]


def _membership(targets: Sequence[Outcome], like: Tensor) -> Tensor:
    members = np.zeros(like.shape, bool)
    for row, target in enumerate(targets):
        members[row, target.entities] = True
    return ops.asarray(members, like)


def _log_not(log_probability: Tensor) -> Tensor:
    return (1e-6 - log_probability.clamp(max=0).expm1()).log()


def _timeline_likelihoods(scores: timeline.Scores, targets: Sequence[Outcome]) -> Tensor:
    words, pointed, listed = scores
    members = _membership(targets, listed)
    word = words.new_tensor([-1 if target.word is None else target.word for target in targets])
    is_word = word[:, None] == torch.arange(words.shape[1], device=words.device)
    choices = torch.cat([words, pointed], 1).log_softmax(1)
    point = choices.masked_fill(~torch.cat([is_word, members], 1), -1e4).logsumexp(1)

    def as_set(chosen: Tensor) -> Tensor:
        fallback = (words.log_softmax(1) * is_word).sum(1) * ~chosen.any(1)
        return F.logsigmoid(torch.where(chosen, listed, -listed)).sum(1) + fallback

    # A count does not say which entities it counts, so take the likeliest.
    ranks = listed.argsort(1, descending=True).argsort(1)
    counted = ranks < ranks.new_tensor([target.number for target in targets])[:, None]
    return torch.stack([point, as_set(members), as_set(counted)], 1)


class _Sums:
    """Sums of a value for each crossing along paths. A path of None, where there is no way, sums to `missing`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.crossings: list[int] = []
        self.owners: list[int] = []
        self.found = np.zeros(size, bool)

    def add(self, owner: int, path: list[int] | None) -> None:
        if path is not None:
            self.found[owner] = True
            self.crossings += path
            self.owners += [owner] * len(path)

    def of(self, values: Tensor, missing: float = NEVER) -> Tensor:
        taken = ops.take(values, np.array(self.crossings, np.int64))
        sums = ops.segment_sum(taken, np.array(self.owners, np.int64), self.size)
        return sums.masked_fill(ops.asarray(~self.found, sums).reshape(-1, *[1] * (sums.dim() - 1)), missing)


def _map_likelihoods(chart: Map, targets: Sequence[Outcome], wanted: ndarray) -> Tensor:
    batch = chart.batch
    asked = batch.entities[batch.question, :2].tolist()
    is_unknown = ops.asarray(np.array([target.word == UNKNOWN for target in targets]), chart.forward)
    onward = chart.paths(chart.not_backward, sure_only=False)
    beyond, at_least, at_most = _Sums(batch.size * batch.width), _Sums(batch.size), _Sums(batch.size)
    for row, (first, second) in enumerate(asked):
        if wanted[row, Head.BEYOND]:
            arrivals = onward.arrivals(first)
            for entity in arrivals.keys() - {first}:
                beyond.add(entity, onward.trace(arrivals, entity))
        if wanted[row, Head.HOLDS] or wanted[row, Head.PICK]:
            at_least.add(row, onward.between(second, first))
            at_most.add(row, onward.between(first, second))

    neighbours, summits = chart.neighbours(), chart.summits()
    members = _membership(targets, neighbours)

    def as_set(log_probability: Tensor) -> Tensor:
        return torch.where(members, log_probability, _log_not(log_probability)).sum(1)

    sole_summit = (summits - _log_not(summits)).logsumexp(1) + _log_not(summits).sum(1)
    up, down = at_least.of(chart.not_backward), at_most.of(chart.not_backward)
    verdicts = torch.stack([_log_not(up) + _log_not(down), up + _log_not(down), down + _log_not(up)], 1)
    holds = [target.word if target.word in (YES, NO) else UNKNOWN for target in targets]
    picks = [
        UNKNOWN if not target.entities else YES if target.entities[0] == first % batch.width else NO
        for target, (first, _) in zip(targets, asked, strict=True)
    ]
    rows = np.arange(batch.size)
    columns = [
        as_set(neighbours),
        as_set(beyond.of(chart.not_backward).reshape(batch.size, batch.width)),
        torch.where(is_unknown, _log_not(sole_summit), as_set(summits)),
        torch.where(ops.asarray(np.array(holds) == NO, up), down, verdicts[rows, holds]),
        verdicts[rows, picks],
    ]
    return torch.stack(columns + _walk_likelihoods(chart, targets, wanted, is_unknown), 1)


def _walk_likelihoods(chart: Map, targets: Sequence[Outcome], wanted: ndarray, is_unknown: Tensor) -> list[Tensor]:
    """Those of the heads ROUTE, OFFSET and BEARING."""
    batch = chart.batch
    walks = chart.paths(chart.on_plane, sure_only=False)
    walked, turns = _Sums(batch.size), _Sums(batch.size)
    for row, (first, second) in enumerate(batch.entities[batch.question, :2].tolist()):
        if wanted[row, Head.ROUTE :].any():
            path, route = walks.between(first, second), targets[row].compass
            walked.add(row, path)
            if path and len(path) == len(route):
                turns.add(row, [crossing * len(POINTS) + point for crossing, point in zip(path, route, strict=True)])
    connected = walked.of(chart.on_plane)
    apart = _log_not(connected)
    # A path of the wrong length is a short cut through facts that are not steps, and is pushed off the plane.
    routes = torch.where(ops.asarray(turns.found, apart), connected + turns.of(chart.steps.reshape(-1)), apart - 5)

    points = ops.asarray(POINTS, connected)
    offset = -walked.of(chart.steps.exp() @ points, missing=0).clamp(-1, 1)  # (B, 2)
    nearness = (-8 * (offset[:, None] - points).square().sum(2)).log_softmax(1) + connected[:, None]
    rows = np.arange(batch.size)
    offsets = nearness[rows, [target.offset or 0 for target in targets]]
    bearings = nearness[rows, [target.compass[0] if target.compass else 0 for target in targets]]
    return [torch.where(is_unknown, apart, likelihood) for likelihood in (routes, offsets, bearings)]
