"""What the eight networks of the mmNet paper share: a pair of sub-sentences goes in, and mental models come out.

A mental model is a vector with 1 (true), -1 (false) or 0 (none) for each variable. In the shape comments, B counts
pairs, U distinct sub-sentences, L the symbols of one, M the encoder's rows, P output models and D variables.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from mmcli.nets.ops import Array, Shapes, Weights, ops_for

PADDING, AND = 0, 1  # the first two symbols of every vocabulary


@dataclass(frozen=True)
class Sizes:
    symbols: int
    variables: int  # D
    length: int  # L
    rows: int  # M
    models: int  # P
    embedding: int
    hidden: int


@dataclass(frozen=True)
class Pairs:
    sentences: np.ndarray  # (U, L) symbols, padded on the right
    sides: np.ndarray  # (B, 2) rows of `sentences`

    def select(self, chosen: np.ndarray) -> "Pairs":
        """The chosen pairs, with only the sub-sentences that they use."""
        used, sides = np.unique(self.sides[chosen], return_inverse=True)
        return Pairs(self.sentences[used], sides.reshape(-1, 2))


@dataclass(frozen=True)
class PairNetwork(ABC):
    sizes: Sizes

    @abstractmethod
    def shapes(self) -> Shapes: ...

    def first_biases(self) -> dict[str, float]:
        """Shifts to the usual initial values of some weights."""
        return {}

    @abstractmethod
    def errors(self, weights: Weights, pairs: Pairs, labels: np.ndarray) -> Array:
        """Each pair's squared error (B,) against `labels` (B, P, D), in which rows of zeros follow the last model."""

    @abstractmethod
    def predict(self, weights: Weights, pairs: Pairs) -> np.ndarray:
        """Rounded models, laid out as labels are."""


class OneModelNetwork(PairNetwork):
    """A network of table 1."""

    @abstractmethod
    def forward(self, weights: Weights, pairs: Pairs) -> Array:
        """The one model, before rounding: (B, D)."""

    def errors(self, weights: Weights, pairs: Pairs, labels: np.ndarray) -> Array:
        Z = self.forward(weights, pairs)
        return ((Z - ops_for(Z).asarray(labels[:, 0], Z)) ** 2).mean(-1)

    def predict(self, weights: Weights, pairs: Pairs) -> np.ndarray:
        Z = self.forward(weights, pairs)
        return ops_for(Z).to_numpy(Z).round()[:, None]
