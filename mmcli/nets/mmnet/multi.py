"""The two Multi-mmNets (Mąka et al., eq. 5 and 6, figure 2)."""

from abc import abstractmethod

import numpy as np

from mmcli.nets.mmnet.decoder import DecodingNetwork, Start, lstm_shapes
from mmcli.nets.mmnet.layers import KEPT, combine, encoder_shapes, infer
from mmcli.nets.mmnet.pair_network import Pairs
from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for


class MultiMmNet(DecodingNetwork):
    """The inference layer's values and scores, flattened, are the decoder's first hidden and cell state."""

    @property
    @abstractmethod
    def outputs(self) -> int: ...

    @abstractmethod
    def emit(self, weights: Weights, states: Array, V: Array, S: Array) -> Array: ...

    def empty(self, S: Array) -> np.ndarray | bool:
        return False

    def shapes(self) -> Shapes:
        state = self.sizes.rows**2 * (self.sizes.variables + 1)
        return (
            encoder_shapes(self.sizes, scores=True)
            | lstm_shapes("decoder", self.sizes.variables, state)
            | linear_shapes("output", state, self.outputs)
        )

    def start(self, weights: Weights, pairs: Pairs) -> Start:
        V, _, S = infer(weights, self.sizes, pairs)
        state = ops_for(V).concat([V.reshape(len(V), -1), S], -1)
        return Start(state, state, lambda states: self.emit(weights, states, V, S), self.empty(S))


class MultiDirect(MultiMmNet):
    """Figure 2a: the decoder writes each model itself."""

    @property
    def outputs(self) -> int:
        return self.sizes.variables

    def emit(self, weights: Weights, states: Array, V: Array, S: Array) -> Array:
        return ops_for(states).tanh(linear(weights, "output", states))


class MultiCombination(MultiMmNet):
    """Figure 2b: the decoder only chooses among the inference layer's values."""

    @property
    def outputs(self) -> int:
        return self.sizes.rows**2

    def first_biases(self) -> dict[str, float]:
        return {"output.bias": -2.0}  # so that the nine choices add up to about 1, where eq. 6 has a gradient

    def choices(self, weights: Weights, states: Array) -> Array:
        """S' of eq. 6: (B, P, M * M)."""
        return ops_for(states).sigmoid(linear(weights, "output", states))

    def emit(self, weights: Weights, states: Array, V: Array, S: Array) -> Array:
        return combine(V, S, self.choices(weights, states))

    def empty(self, S: Array) -> np.ndarray | bool:
        """A contradiction leaves no pairing with a score."""
        return np.asarray(ops_for(S).to_numpy(S).max(-1, keepdims=True) < KEPT)
