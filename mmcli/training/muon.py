"""AdamW whose steps on hidden matrices are orthogonalised (Muon, Jordan et al. 2024).

torch's own Muon works in bfloat16, a matrix at a time, which on most CPUs is slower than the step that it serves.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_QUINTIC = 3.4445, -4.7750, 2.0315  # its iteration pushes every singular value towards 1


class Muon(torch.optim.AdamW):
    def __init__(self, hidden: Sequence[Tensor], groups: list[dict[str, Any]], lr: float, weight_decay: float) -> None:
        """`groups` are AdamW's. The steps on `hidden` are scaled to the size of AdamW's, and follow the first group."""
        super().__init__(groups, lr, (0.9, 0.98), weight_decay=weight_decay, fused=True)
        self._by_shape: dict[torch.Size, list[Tensor]] = defaultdict(list)
        for matrix in hidden:
            self._by_shape[matrix.shape].append(matrix)
        self._momenta = {shape: torch.zeros_like(torch.stack(same)) for shape, same in self._by_shape.items()}

    def zero_grad(self, set_to_none: bool = True) -> None:
        super().zero_grad(set_to_none)
        for matrices in self._by_shape.values():
            for matrix in matrices:
                matrix.grad = None

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        super().step()
        rate, decay = self.param_groups[0]["lr"], self.param_groups[0]["weight_decay"]
        for shape, matrices in self._by_shape.items():
            gradients = torch.stack([torch.zeros_like(m) if m.grad is None else m.grad for m in matrices])
            momentum = self._momenta[shape].lerp_(gradients, 1 - _MOMENTUM)
            for matrix, update in zip(matrices, _orthogonalised(gradients.lerp(momentum, _MOMENTUM)), strict=True):
                matrix.mul_(1 - rate * decay).add_(update, alpha=-rate * 0.2 * max(shape) ** 0.5)


def _orthogonalised(matrices: Tensor) -> Tensor:
    is_tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if is_tall else matrices
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)
    a, b, c = _QUINTIC
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x.mT if is_tall else x
