"""The LSTM decoder of table 2's networks. It gives one mental model a step, and then an end token."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from mmcli.nets.mmnet.pair_network import PairNetwork, Pairs
from mmcli.nets.ops import Array, Shapes, Weights, linear_shapes, ops_for


def lstm_shapes(name: str, inputs: int, hidden: int) -> Shapes:
    return linear_shapes(name, inputs + hidden, 4 * hidden)


def lstm(weights: Weights, name: str, x: Array, state: tuple[Array, Array] | None = None) -> tuple[Array, Array]:
    """The hidden state after each step of `x` (B, T, inputs), and the last cell state."""
    ops, bias = ops_for(x), weights[f"{name}.bias"]
    h, c = state or (ops.zeros((len(x), len(bias) // 4), x),) * 2
    return ops.lstm(x, h, c, weights[f"{name}.weight"], bias)


@dataclass(frozen=True)
class Start:
    """What an encoder hands to the decoder."""

    h: Array
    c: Array
    emit: Callable[[Array], Array]  # from the decoder's states (B, P, H) to output tokens
    empty: np.ndarray | bool = False  # (B, 1): the encoder already knows that there is no model


class DecodingNetwork(PairNetwork):
    """A token is a model's own vector, and the vector of zeros both starts and ends a list."""

    @abstractmethod
    def start(self, weights: Weights, pairs: Pairs) -> Start: ...

    def tokens(self, labels: np.ndarray) -> np.ndarray:
        """The start token, a token for each row of `labels`, and the end token: (B, P + 2, token)."""
        blank = np.zeros((len(labels), 1, labels.shape[2]), np.float32)
        return np.concatenate([blank, labels, blank], 1)

    def ends(self, token: np.ndarray) -> np.ndarray:
        return np.asarray(~token.any(-1))

    def errors(self, weights: Weights, pairs: Pairs, labels: np.ndarray) -> Array:
        start = self.start(weights, pairs)
        ops, tokens = ops_for(start.h), self.tokens(labels)
        counted = np.arange(labels.shape[1] + 1) <= labels.any(-1).sum(-1)[:, None]  # up to the end token
        states, _ = lstm(
            weights, "decoder", ops.asarray(tokens[:, :-1], start.h), (start.h, start.c)
        )  # teacher forcing
        errors = ((start.emit(states) - ops.asarray(tokens[:, 1:], states)) ** 2).mean(-1)
        return (errors * ops.asarray(counted, errors)).sum(-1)

    def steps(self, weights: Weights, pairs: Pairs) -> Iterator[tuple[Array, np.ndarray]]:
        """Runs on its own rounded outputs. Each step gives the state (B, 1, H) and the models, zero once ended."""
        start = self.start(weights, pairs)
        ops, h, c = ops_for(start.h), start.h, start.c
        token = self.tokens(np.zeros((len(h), 0, self.sizes.variables), np.float32))[:, :1]
        ended = np.zeros((len(h), 1), bool) | start.empty
        for _ in range(self.sizes.models + 1):
            states, c = lstm(weights, "decoder", ops.asarray(token, h), (h, c))
            h, token = states[:, 0], ops.to_numpy(start.emit(states)).round()
            ended |= self.ends(token)
            yield states, token[..., : self.sizes.variables] * ~ended[..., None]
            if ended.all():
                return

    def predict(self, weights: Weights, pairs: Pairs) -> np.ndarray:
        return np.concatenate([models for _, models in self.steps(weights, pairs)], 1)
