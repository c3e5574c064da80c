"""Lets one forward pass run on NumPy arrays (to answer) and on torch tensors (to train).

A network is a function of a mapping of named weights. It uses the operators and methods that both libraries share,
and takes the rest from `ops_for`, whose two modules have the same names in the same order.
"""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from mmcli.nets import numpy_ops

Array = Any  # np.ndarray or torch.Tensor
Weights = Mapping[str, Array]
Shapes = dict[str, tuple[int, ...]]


def ops_for(array: Array) -> ModuleType:
    return numpy_ops if isinstance(array, np.ndarray) else import_module("mmcli.nets.torch_ops")


def linear_shapes(name: str, inputs: int, outputs: int) -> Shapes:
    return {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}


def linear(weights: Weights, name: str, x: Array) -> Array:
    return ops_for(x).affine(x, weights[f"{name}.weight"], weights[f"{name}.bias"])
