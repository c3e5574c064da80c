"""The torch side of `ops`."""

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from numpy import ndarray
from torch import Tensor

from mmcli.nets.scan import carry_both_ways

tanh = torch.tanh
exp = torch.exp
log = torch.log
where = torch.where


def asarray(values: ndarray, like: Tensor) -> Tensor:
    return torch.as_tensor(values, device=like.device)


def to_numpy(x: Tensor) -> ndarray:
    return x.detach().cpu().numpy()


def zeros(shape: tuple[int, ...], like: Tensor) -> Tensor:
    return like.new_zeros(shape)


def concat(parts: Sequence[Tensor], axis: int) -> Tensor:
    return torch.cat(list(parts), axis)


def stack(parts: Sequence[Tensor], axis: int) -> Tensor:
    return torch.stack(list(parts), axis)


def take(rows: Tensor, index: ndarray | Tensor) -> Tensor:
    # Unlike rows[index], this has a fast and deterministic gradient.
    index = torch.as_tensor(index, device=rows.device)
    return rows.index_select(0, index.reshape(-1)).reshape(*index.shape, *rows.shape[1:])


def affine(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return F.linear(x, weight, bias)


def relu(x: Tensor) -> Tensor:
    return x.relu()


def sigmoid(x: Tensor) -> Tensor:
    return x.sigmoid()


def log_sigmoid(x: Tensor) -> Tensor:
    return F.logsigmoid(x)


def log_softmax(x: Tensor) -> Tensor:
    return x.log_softmax(-1)


def layer_norm(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])


def lstm(x: Tensor, h: Tensor, c: Tensor, weight: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
    parts = [part.contiguous() for part in weight.split([x.shape[-1], h.shape[-1]], -1)]
    states, _, cell = torch.lstm(  # the fused kernel behind nn.LSTM: one layer, one direction, batch first
        x, (h[None], c[None]), [*parts, bias, torch.zeros_like(bias)], True, 1, 0.0, weight.requires_grad, False, True
    )
    return states, cell[0]


def segment_sum(x: Tensor, segment: ndarray, count: int) -> Tensor:
    return x.new_zeros(count, *x.shape[1:]).index_add_(0, asarray(segment, x), x)


def segment_max(x: Tensor, segment: ndarray, count: int, empty: float) -> Tensor:
    index = asarray(segment, x)[:, None].expand_as(x)
    return x.new_full((count, x.shape[1]), empty).scatter_reduce(0, index, x, "amax")


def scan(gate: Tensor, value: Tensor, level_sizes: list[int]) -> Tensor:
    return _Scan.apply(gate, value, level_sizes)


class _Scan(torch.autograd.Function):
    """The gradient of a scan is the same scan the other way, which is far cheaper than tracing its loop."""

    @staticmethod
    def forward(ctx: Any, gate: Tensor, value: Tensor, level_sizes: list[int]) -> Tensor:
        keep = 1 - gate
        states = _carried(keep, gate * value, level_sizes, swapped=False)
        ctx.save_for_backward(gate, keep, value, states)
        ctx.level_sizes = level_sizes
        return states

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        gate, keep, value, states = ctx.saved_tensors
        written = _carried(keep, gradients[0], ctx.level_sizes, swapped=True)
        return written * (value - states), written * gate, None


def _carried(keep: Tensor, write: Tensor, level_sizes: list[int], swapped: bool) -> Tensor:
    out = torch.zeros_like(keep)
    views = [x.detach().numpy() if x.is_cpu else x for x in (keep, write, out)]  # NumPy slices faster
    carry_both_ways(views[0], views[1], views[2], level_sizes, swapped)
    return out
