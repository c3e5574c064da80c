"""The GRU of Peng et al. 2015 (eq. 2-5), run over a forest so that sentences share their common beginnings.

torch's own GRU applies the reset gate after the matrix, which is not eq. 4, and cannot share prefixes.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mmcli.nets.ops import Shapes, Weights


@dataclass(frozen=True)
class Forest:
    """States are numbered from the roots on, level by level. Each node continues the state of its parent."""

    parents: np.ndarray  # (N,) for each node that is not a root
    levels: list[int]  # how many nodes each level has
    ends: np.ndarray  # (R,) each sequence's last state


def chains(present: np.ndarray) -> Forest:
    """Separate sequences, each with a root of its own. `present` is (T, R), and nodes follow its true entries."""
    roots = present.shape[1]
    states = np.vstack([np.arange(roots), roots - 1 + present.cumsum().reshape(present.shape)])
    return Forest(states[:-1][present], present.sum(1).tolist(), states[present.sum(0), np.arange(roots)])


class Trie:
    """Every distinct prefix of a table of sentences, under one root."""

    def __init__(self, words: np.ndarray, lengths: np.ndarray) -> None:
        self._paths = np.zeros((len(words), words.shape[1] + 1), np.int64)  # (S, T + 1) nodes; 0 past the end
        nodes, count = [np.zeros((1, 3), np.int64)], 1  # parent, word, level
        for level in range(words.shape[1]):
            rows = lengths > level
            steps = np.stack([self._paths[rows, level], words[rows, level], np.full(rows.sum(), level)], 1)
            distinct, which = np.unique(steps, axis=0, return_inverse=True)
            self._paths[rows, level + 1] = count + which.ravel()
            nodes.append(distinct)
            count += len(distinct)
        self._nodes = np.concatenate(nodes)

    def forest(self, sentences: np.ndarray) -> tuple[np.ndarray, Forest]:
        """The part that spells `sentences`, and the word at each of its nodes."""
        paths = self._paths[sentences]
        used = np.unique(paths)
        parents, words, levels = self._nodes[used[1:]].T
        return words, Forest(used.searchsorted(parents), np.bincount(levels).tolist(), used.searchsorted(paths.max(1)))


def gru_shapes(name: str, inputs: int, size: int) -> Shapes:
    """`input` stacks W_xz, W_xr and W_xh, `gates` stacks W_hz and W_hr, and `proposal` is U_hh."""
    return {f"{name}.input": (3 * size, inputs), f"{name}.gates": (2 * size, size), f"{name}.proposal": (size, size)}


def gru(weights: Weights, name: str, inputs: Tensor, roots: Tensor, forest: Forest) -> Tensor:
    """Every state, (roots + N, H), from `inputs` (N, 3H) that the `input` matrix has already been applied to."""
    parents = torch.as_tensor(forest.parents, device=inputs.device)
    return _Scan.apply(inputs, roots, weights[f"{name}.gates"], weights[f"{name}.proposal"], parents, forest.levels)


def tanh(x: Tensor) -> Tensor:
    return _Tanh.apply(x)


def _tanh_in_place(x: Tensor) -> Tensor:
    return x.mul_(2).sigmoid_().mul_(2).sub_(1)  # twice as fast as torch's tanh on a CPU


class _Tanh(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor) -> Tensor:
        y = _tanh_in_place(x.clone())
        context.save_for_backward(y)
        return y

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        return torch.ops.aten.tanh_backward(gradient, *context.saved_tensors)


class _Scan(torch.autograd.Function):
    """The gradient is written out, since autograd would spend most of a step on recording small operations."""

    @staticmethod
    def forward(
        context: Any, inputs: Tensor, roots: Tensor, gates: Tensor, proposal: Tensor, parents: Tensor, levels: list[int]
    ) -> Tensor:
        size = roots.shape[1]
        states = torch.cat([roots, inputs.new_empty(len(inputs), size)])
        zr, proposed = inputs[:, : 2 * size].clone(), inputs[:, 2 * size :].clone()
        before = torch.empty_like(proposed)
        columns = parents, before, zr, zr[:, :size], zr[:, size:], proposed, states[len(roots) :]
        gates_t, proposal_t = gates.T.contiguous(), proposal.T.contiguous()
        for parent, h, both, z, r, h_hat, after in _by_level(columns, levels):
            torch.index_select(states, 0, parent, out=h)
            both.addmm_(h, gates_t).sigmoid_()  # eq. 2 and 3
            _tanh_in_place(h_hat.addmm_(r * h, proposal_t))  # eq. 4
            torch.lerp(h, h_hat, z, out=after)  # eq. 5
        context.save_for_backward(gates, proposal, parents, before, zr, proposed)
        context.levels = levels
        return states

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        gates, proposal, parents, before, zr, proposed = context.saved_tensors
        size, roots = before.shape[1], len(gradient) - len(before)
        update, reset = zr[:, :size], zr[:, size:]
        d_states = gradient.clone(memory_format=torch.contiguous_format)
        # Each starts as its local slope, and the loop multiplies in the gradient that reaches it.
        d_zr = torch.ops.aten.sigmoid_backward(torch.cat([proposed - before, before], 1), zr)
        d_proposed = torch.ops.aten.tanh_backward(update, proposed)
        columns = parents, d_states[roots:], d_zr, d_zr[:, :size], d_zr[:, size:], d_proposed, 1 - update, reset
        for parent, d_after, d_both, d_z, d_r, d_h_hat, kept, r in reversed(_by_level(columns, context.levels)):
            d_reset_h = d_h_hat.mul_(d_after) @ proposal
            d_z.mul_(d_after)
            d_r.mul_(d_reset_h)
            d_states.index_add_(0, parent, d_reset_h.mul_(r).addcmul_(d_after, kept).addmm_(d_both, gates))
        d_inputs = torch.cat([d_zr, d_proposed], 1)
        return d_inputs, d_states[:roots], d_zr.T @ before, d_proposed.T @ (reset * before), None, None


def _by_level(columns: tuple[Tensor, ...], levels: list[int]) -> list[tuple[Tensor, ...]]:
    return list(zip(*(column.split_with_sizes(levels) for column in columns), strict=True))
