"""The NumPy side of `ops`."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from mmcli.nets.scan import carry_both_ways

tanh = np.tanh
exp = np.exp
log = np.log
where = np.where


def asarray(values: ndarray, like: ndarray) -> ndarray:
    return values


def to_numpy(x: ndarray) -> ndarray:
    return x


def zeros(shape: tuple[int, ...], like: ndarray) -> ndarray:
    return np.zeros(shape, like.dtype)


def concat(parts: Sequence[ndarray], axis: int) -> ndarray:
    return np.concatenate(parts, axis)


def stack(parts: Sequence[ndarray], axis: int) -> ndarray:
    return np.stack(parts, axis)


def take(rows: ndarray, index: ndarray) -> ndarray:
    return rows.take(index, axis=0)


def affine(x: ndarray, weight: ndarray, bias: ndarray) -> ndarray:
    return x @ weight.T + bias


def relu(x: ndarray) -> ndarray:
    return np.maximum(x, 0)


def sigmoid(x: ndarray) -> ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def log_sigmoid(x: ndarray) -> ndarray:
    return -np.logaddexp(0, -x)


def log_softmax(x: ndarray) -> ndarray:
    shifted = x - x.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def layer_norm(x: ndarray) -> ndarray:
    centred = x - x.mean(-1, keepdims=True)
    return centred / np.sqrt(np.einsum("...d,...d->...", centred, centred)[..., None] / x.shape[-1] + 1e-5)


def lstm(x: ndarray, h: ndarray, c: ndarray, weight: ndarray, bias: ndarray) -> tuple[ndarray, ndarray]:
    """Every hidden state (B, T, H), and the last cell state. `weight` is (4H, inputs + H), with torch's gate order."""
    states = np.empty((*x.shape[:2], h.shape[1]), h.dtype)
    for step in range(x.shape[1]):
        gates = affine(concat([x[:, step], h], -1), weight, bias).reshape(len(h), 4, -1)  # input, forget, new, output
        opened = sigmoid(gates)
        c = opened[:, 1] * c + opened[:, 0] * tanh(gates[:, 2])
        states[:, step] = h = opened[:, 3] * tanh(c)
    return states, c


def segment_sum(x: ndarray, segment: ndarray, count: int) -> ndarray:
    return _reduce_segments(np.add, x, segment, count, 0)


def segment_max(x: ndarray, segment: ndarray, count: int, empty: float) -> ndarray:
    return _reduce_segments(np.maximum, x, segment, count, empty)


def _reduce_segments(reduce: np.ufunc, x: ndarray, segment: ndarray, count: int, empty: float) -> ndarray:
    # Each pass takes one row of every segment. ufunc.at and reduceat are several times slower on short segments.
    result = np.full((count, *x.shape[1:]), empty, x.dtype)
    order, sizes = segment.argsort(kind="stable"), np.bincount(segment, minlength=count)
    starts, alive = sizes.cumsum() - sizes, np.arange(count)
    for depth in range(sizes.max(initial=0)):
        alive = alive[sizes[alive] > depth]
        result[alive] = reduce(result[alive], x[order[starts[alive] + depth]])
    return result


def scan(gate: ndarray, value: ndarray, level_sizes: list[int]) -> ndarray:
    states = np.zeros_like(value)
    carry_both_ways(1 - gate, gate * value, states, level_sizes)
    return states
