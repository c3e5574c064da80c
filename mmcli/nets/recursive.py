"""The recursive mmNet's learned part: what each connective's models are, over its two operands.

K connectives, 2 truth values (true, false), M models, 2 operands, 3 uses of an operand (true, false, left out).
"""

from dataclasses import dataclass, field

from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for

_OUTPUTS = 1 + 2 * 3  # of one model: its score, and how it uses each operand


@dataclass(frozen=True)
class Sizes:
    embedding: int = field(default=16, metadata={"range": (1, 256)})
    hidden: int = field(default=64, metadata={"range": (1, 1024)})
    rows: int = field(default=6, metadata={"range": (1, 16)})  # M


def shapes(sizes: Sizes, connectives: int) -> Shapes:
    return {
        "embedding": (connectives, sizes.embedding),
        **linear_shapes("hidden", sizes.embedding, sizes.hidden),
        **linear_shapes("models", sizes.hidden, 2 * sizes.rows * _OUTPUTS),
    }


def encode(weights: Weights) -> tuple[Array, Array]:
    """For every connective and truth value: the scores of its models, and the models."""
    ops = ops_for(weights["embedding"])
    hidden = ops.tanh(linear(weights, "hidden", weights["embedding"]))  # (K, H)
    outputs = linear(weights, "models", hidden).reshape(len(hidden), 2, -1, _OUTPUTS)  # (K, 2, M, 7)
    scores = ops.sigmoid(outputs[..., 0])  # (K, 2, M)
    uses = ops.exp(ops.log_softmax(outputs[..., 1:].reshape(*scores.shape, 2, 3)))  # (K, 2, M, 2, 3)
    return scores, uses


def cover(scores: Array, uses: Array, operands: Array) -> Array:
    """The inference layer in a form that has a gradient: how far each of W worlds is covered by some model.

    For N nodes, `scores` is (N, 2, M), `uses` (N, 2, M, 2, 3), and `operands` (N, 2 operands, 2 truth values, W).
    """
    uses, operands = uses[..., None], operands[:, None, None]
    met = (uses[..., :2, :] * operands).sum(-2) + uses[..., 2, :]  # (N, 2, M, 2, W)
    covered = scores[..., None] * met[..., 0, :] * met[..., 1, :]  # (N, 2, M, W)
    return 1 - (1 - covered).prod(2)  # (N, 2, W)
