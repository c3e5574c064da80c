"""The baselines of Mąka et al.: the LSTM of table 1 and the three encoder-decoders of table 2."""

import numpy as np

from mmcli.nets.mmnet.decoder import DecodingNetwork, Start, lstm, lstm_shapes
from mmcli.nets.mmnet.layers import embed
from mmcli.nets.mmnet.pair_network import AND, PADDING, OneModelNetwork, Pairs, Sizes
from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for


def _reader_shapes(sizes: Sizes, symbols_a_step: int) -> Shapes:
    return {"embedding": (sizes.symbols, sizes.embedding)} | lstm_shapes(
        "reader", symbols_a_step * sizes.embedding, sizes.hidden
    )


def _read_symbols(weights: Weights, pairs: Pairs) -> Array:
    """The LSTM's state after "first and second", read a symbol a step: (B, H). Any length will do."""
    first, second = pairs.sentences[pairs.sides.T]
    joined = np.concatenate([first, np.full((len(first), 1), AND), second], 1)
    lengths = (joined != PADDING).sum(1)
    padding_last = np.argsort(joined == PADDING, 1, kind="stable")[:, : lengths.max()]
    ops = ops_for(weights["embedding"])
    states, _ = lstm(weights, "reader", ops.take(weights["embedding"], np.take_along_axis(joined, padding_last, 1)))
    return ops.take(states.reshape(-1, states.shape[2]), np.arange(len(joined)) * states.shape[1] + lengths - 1)


class Lstm(OneModelNetwork):
    def shapes(self) -> Shapes:
        return _reader_shapes(self.sizes, 1) | linear_shapes("output", self.sizes.hidden, self.sizes.variables)

    def forward(self, weights: Weights, pairs: Pairs) -> Array:
        h = _read_symbols(weights, pairs)
        return ops_for(h).tanh(linear(weights, "output", h))


class Seq2Seq(DecodingNetwork):
    """The encoder takes two steps, a whole sub-sentence in each."""

    @property
    def symbols_a_step(self) -> int:
        return self.sizes.length

    @property
    def token_size(self) -> int:
        return self.sizes.variables

    def shapes(self) -> Shapes:
        return (
            _reader_shapes(self.sizes, self.symbols_a_step)
            | lstm_shapes("decoder", self.token_size, self.sizes.hidden)
            | linear_shapes("output", self.sizes.hidden, self.token_size)
        )

    def read(self, weights: Weights, pairs: Pairs) -> tuple[Array, Array]:
        sentences = embed(weights, pairs.sentences)
        states, c = lstm(weights, "reader", ops_for(sentences).take(sentences, pairs.sides))
        return states[:, -1], c

    def start(self, weights: Weights, pairs: Pairs) -> Start:
        h, c = self.read(weights, pairs)
        return Start(h, c, lambda states: ops_for(h).tanh(linear(weights, "output", states)))


class Seq2SeqTags(Seq2Seq):
    """A token has two more places, which mark the start and the end of the list."""

    @property
    def token_size(self) -> int:
        return self.sizes.variables + 2

    def tokens(self, labels: np.ndarray) -> np.ndarray:
        models = super().tokens(labels)
        first = np.broadcast_to(np.arange(models.shape[1]) == 0, models.shape[:2])
        return np.concatenate([models, np.stack([first, ~first & ~models.any(-1)], -1)], -1)

    def ends(self, token: np.ndarray) -> np.ndarray:
        return token[..., -1] == 1


class Seq2SeqSymbols(Seq2Seq):
    """The encoder reads the whole sentence, a symbol a step."""

    @property
    def symbols_a_step(self) -> int:
        return 1

    def read(self, weights: Weights, pairs: Pairs) -> tuple[Array, Array]:
        h = _read_symbols(weights, pairs)
        return h, h
