"""The sub-sentence encoder and the MM layers (Mąka et al., section 4.2), under the paper's own letters."""

import numpy as np

from mmcli.nets.mmnet.pair_network import Pairs, Sizes
from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for

KEPT = 0.5  # the score from which a row, or a pairing of rows, counts
_TINY = 1e-6  # eq. 3 and 4 divide by zero when every pair of rows is incompatible


def encoder_shapes(sizes: Sizes, *, scores: bool) -> Shapes:
    return (
        {"embedding": (sizes.symbols, sizes.embedding)}
        | linear_shapes("encoder.hidden", sizes.length * sizes.embedding, sizes.hidden)
        | linear_shapes("encoder.rows", sizes.hidden, sizes.rows * sizes.variables)
        | (linear_shapes("encoder.scores", sizes.hidden, sizes.rows) if scores else {})
    )


def embed(weights: Weights, sentences: np.ndarray) -> Array:
    """Each sub-sentence as its symbols' embeddings, end to end."""
    table = weights["embedding"]
    return ops_for(table).take(table, sentences).reshape(len(sentences), -1)


def encode(weights: Weights, sizes: Sizes, sentences: np.ndarray) -> tuple[Array, Array]:
    """Rows Y (U, M, D) and scores S (U, M). An encoder without scores gives every row 1."""
    ops = ops_for(weights["embedding"])
    hidden = ops.relu(linear(weights, "encoder.hidden", embed(weights, sentences)))
    Y = ops.tanh(linear(weights, "encoder.rows", hidden)).reshape(-1, sizes.rows, sizes.variables)
    if "encoder.scores.bias" not in weights:
        return Y, ops.zeros(Y.shape[:2], Y) + 1
    return Y, ops.sigmoid(linear(weights, "encoder.scores", hidden))


def value(Y1: Array, Y2: Array) -> Array:
    """Eq. 1: (B, M * M, D)."""
    return _flatten_pairs((Y1[:, :, None] + Y2[:, None]).clip(-1, 1))


def correctness(Y1: Array, Y2: Array) -> Array:
    """Eq. 2: (B, M * M)."""
    agreement = 1 - ops_for(Y1).relu(abs(Y1[:, :, None] - Y2[:, None]) - 1)
    return _flatten_pairs(agreement.prod(-1))


def pair_scores(C: Array, S1: Array, S2: Array) -> Array:
    """Eq. 5: (B, M * M)."""
    return C * _flatten_pairs(S1[:, :, None] * S2[:, None])


def infer(weights: Weights, sizes: Sizes, pairs: Pairs) -> tuple[Array, Array, Array]:
    """The shared encoder, then the MM-Inference Layer: V, C and S for each pairing of rows."""
    Y, S = encode(weights, sizes, pairs.sentences)
    take = ops_for(Y).take
    (Y1, S1), (Y2, S2) = ((take(Y, side), take(S, side)) for side in pairs.sides.T)
    C = correctness(Y1, Y2)
    return value(Y1, Y2), C, pair_scores(C, S1, S2)


def average(V: Array, C: Array, S: Array) -> Array:
    """Eq. 4, which is eq. 3 where the encoder has no scores and so S = C: (B, D)."""
    return (S[:, None] @ V)[:, 0] / (C.sum(-1)[:, None] + _TINY)


def combine(V: Array, S: Array, choices: Array) -> Array:
    """Eq. 6, the MM-Combination Layer, with `choices` (B, P, M * M) for S': (B, P, D)."""
    shares = S[:, None] * choices
    return shares @ V / shares.sum(-1)[..., None].clip(min=1)


def _flatten_pairs(x: Array) -> Array:
    return x.reshape(len(x), -1, *x.shape[3:])
