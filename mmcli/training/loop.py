"""The one training loop."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from mmcli.errors import InputError
from mmcli.nets.ops import Shapes
from mmcli.training.registry import Monitor, Request


@dataclass(frozen=True)
class Validation:
    accuracy: float
    loss: float

    @property
    def merit(self) -> tuple[float, float]:
        return self.accuracy, -self.loss


@dataclass(frozen=True)
class Fit:
    steps: int
    validation: Validation
    interrupted: bool

    def summary(self) -> dict[str, object]:
        """For `Checkpoint.training`. It holds no time, so that one seed always gives the same file."""
        return {"steps": self.steps, "interrupted": self.interrupted}


def start(request: Request) -> torch.device:
    """Seeds every generator and picks the device. One thread is repeatable, and as fast for networks this small."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # saturated gates otherwise slow the CPU several times over
    torch.manual_seed(request.seed)
    random.seed(request.seed)
    try:
        return torch.zeros(1, device=request.device).cpu().to(request.device).device
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"device {request.device!r} is not available here; 'cpu' always is") from None


def new_weights(shapes: Shapes, device: torch.device) -> dict[str, Tensor]:
    """Initialises as torch does: normal for a name that ends in "embedding", else uniform by its layer's inputs."""
    weights = {}
    for name, shape in shapes.items():
        if name.endswith("embedding"):
            values = torch.randn(shape)
        else:
            bound = shapes.get(name.removesuffix("bias") + "weight", shape)[-1] ** -0.5
            values = torch.empty(shape).uniform_(-bound, bound)
        weights[name] = values.to(device).requires_grad_()
    return weights


def export(weights: Mapping[str, Tensor]) -> dict[str, np.ndarray]:
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in weights.items()}


def fit(
    weights: Mapping[str, Tensor],
    optimizer: torch.optim.Optimizer,
    losses: Iterable[Tensor],
    validate: Callable[[], Validation],
    monitor: Monitor,
    *,
    steps: int,
    validate_every: int,
    clip: float,
    schedule: torch.optim.lr_scheduler.LRScheduler | None = None,
    patience: int | None = None,
    learned: Callable[[Validation], bool] = lambda _: False,
) -> Fit:
    """Takes a step on each of `losses`, and leaves `weights` as they were at the best validation.

    It stops after `steps`, after `patience` validations with no gain, once `learned` says so, or on Ctrl-C.
    For a module, `weights` is its `state_dict(keep_vars=True)`.
    """
    trained = [tensor for tensor in weights.values() if tensor.requires_grad]
    best: tuple[Validation, dict[str, Tensor]] | None = None
    step, checked, stale, interrupted = 0, 0, 0, False

    def check() -> Validation:
        nonlocal best, checked, stale
        with torch.no_grad():
            validation = validate()
        checked, stale = step, stale + 1
        if best is None or validation.merit > best[0].merit:
            best, stale = (validation, {name: tensor.detach().clone() for name, tensor in weights.items()}), 0
        return validation

    note = ""
    try:
        for step, loss in enumerate(islice(losses, steps), 1):
            optimizer.zero_grad()
            loss.backward()
            if not torch.nn.utils.clip_grad_norm_(trained, clip, foreach=True).isfinite():
                optimizer.zero_grad()  # one overflow would otherwise poison every weight
            optimizer.step()
            if schedule is not None:
                schedule.step()
            if step % validate_every == 0 or step == steps:
                validation = check()
                note = f"validation {validation.accuracy:.2%}"
                if learned(validation) or stale == patience:
                    break
            monitor(step, steps, note)
        if step > checked:  # the losses ran out between two validations
            check()
    except KeyboardInterrupt:
        interrupted = True
    if best is None:
        check()
    assert best is not None
    with torch.no_grad():
        for name, tensor in weights.items():
            tensor.copy_(best[1][name])
    return Fit(step, best[0], interrupted)
