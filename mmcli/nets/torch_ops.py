"""The torch side of `ops`."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from numpy import ndarray
from torch import Tensor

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


def amax(x: Tensor, axis: int) -> Tensor:
    return x.amax(axis)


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
