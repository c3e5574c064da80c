"""Neural Reasoner (Peng et al. 2015). B questions, K facts each, S sentences, C code size, H hidden size."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from mmcli.nets.gru import Forest, chains, gru, gru_shapes, tanh
from mmcli.nets.ops import Shapes, Weights, linear, linear_shapes
from mmcli.nets.torch_ops import asarray, take

_SIZE = {"range": (1, 1024)}
_COUNT = {"range": (1, 16)}


@dataclass(frozen=True)
class Settings:
    recipe: Literal["paper", "fast"] = "paper"  # "fast" has GELU for tanh, standardised codes and layer norm
    layers: int = field(default=2, metadata=_COUNT)
    depth: int = field(default=2, metadata=_COUNT)
    facts: Literal["fixed", "updated"] = "fixed"
    pooling: Literal["max", "average", "gating", "recurrent"] = "max"
    answerer: Literal["softmax", "match"] = "softmax"
    auxiliary: Literal["none", "original", "abstract"] = "original"
    alpha: float = field(default=0.5, metadata={"range": (0, 1)})
    embedding: int = field(default=32, metadata=_SIZE)
    code: int = field(default=64, metadata=_SIZE)
    hidden: int = field(default=128, metadata=_SIZE)
    memory: int = field(default=400, metadata={"range": (1, 1000)})  # the latest statements that a question sees
    batch: int = field(default=128, metadata=_SIZE)
    recover: int = 32  # how many of a batch's sentences, drawn at random, estimate its E_recovering
    epochs: int = 200
    steps: int = 1_000_000  # at most, in each stage of training
    patience: int = 1200  # steps without a gain on validation
    rate: float = field(default=1.0, metadata={"range": (1e-9, 10)})
    decay: float = field(default=0.0, metadata={"range": (0, 10)})
    noise: float = field(default=0.0, metadata={"range": (0, 10)})  # added to the codes in training
    epsilon: float = field(default=1e-6, metadata={"range": (1e-12, 1)})  # the optimiser's


def shapes(settings: Settings, words: int, answers: int) -> Shapes:
    """The weights that answer. The decoder's are needed only in training."""
    code, hidden = settings.code, settings.hidden
    result: Shapes = {"encoder.embedding": (words, settings.embedding)}
    result |= gru_shapes("encoder", settings.embedding, code)
    if settings.recipe == "fast":
        result |= {"code.mean": (code,), "code.scale": (code,)}
    for layer in range(settings.layers):
        question = hidden if layer else code
        outputs = hidden + code * _updates_facts(settings, layer)
        result |= _dnn_shapes(f"dnn{layer}", question, code, [hidden] * (settings.depth - 1) + [outputs])
        if settings.pooling == "gating":
            result |= _dnn_shapes(f"gate{layer}", question, code, [hidden, hidden])
        elif settings.pooling == "recurrent":
            result |= gru_shapes(f"pool{layer}", hidden, hidden)
    if settings.answerer == "match":
        return result | {"match.embedding": (answers, code)} | _dnn_shapes("match", hidden, code, [hidden, 1])
    return result | linear_shapes("softmax", hidden, answers)


def decoder_shapes(settings: Settings, words: int) -> Shapes:
    code = settings.code
    return (
        {"decoder.embedding": (words, settings.embedding)}
        | gru_shapes("decoder", settings.embedding, code)
        | linear_shapes("decoder.start", code, code)
        | linear_shapes("decoder.context", code, 3 * code)
        | linear_shapes("decoder.output", code, words)
    )


def encode(weights: Weights, words: np.ndarray, forest: Forest) -> Tensor:
    """Each sentence's last state (section 3.1), (S, C)."""
    inputs = _embed(weights, "encoder", words)
    states = gru(weights, "encoder", inputs, inputs.new_zeros(1, inputs.shape[1] // 3), forest)
    codes = take(states, forest.ends)
    return (codes - weights["code.mean"]) * weights["code.scale"] if "code.mean" in weights else codes


def reason(weights: Weights, settings: Settings, q: Tensor, f: Tensor, present: np.ndarray) -> Tensor:
    """From questions (B, C) and facts (B, K, C), of which `present` (B, K) are not padding, to q^(L), (B, H)."""
    for layer in range(settings.layers):
        q_k = _activate(settings, _dnn(weights, settings, f"dnn{layer}", settings.depth, q, f))  # eq. 6 and 7
        gates = _dnn(weights, settings, f"gate{layer}", 2, q, f) if settings.pooling == "gating" else None
        if _updates_facts(settings, layer):
            q_k, f = q_k.split([settings.hidden, settings.code], -1)
        if settings.pooling == "recurrent":
            q = _pool_in_order(weights, f"pool{layer}", q_k, present)
        else:
            q = _pool(settings, q_k, gates, present)  # eq. 8
        if settings.recipe == "fast":
            q = F.layer_norm(q, q.shape[-1:])
    return q


def answer(weights: Weights, settings: Settings, q: Tensor, candidates: np.ndarray | None) -> Tensor:
    """Logits over the answers, (B, A). With g_match, those that `candidates` (B, A) leaves out get no chance."""
    if candidates is None:
        return linear(weights, "softmax", q)  # eq. 9
    listed = np.argsort(~candidates, axis=1, kind="stable")[:, : max(1, candidates.sum(1).max())]  # (B, Z)
    scores = _dnn(weights, settings, "match", 2, q, take(weights["match.embedding"], listed))[..., 0]
    logits = q.new_zeros(candidates.shape).scatter(1, asarray(listed, q), scores)
    return logits.masked_fill(asarray(~candidates, q), -1e4)


def recovery_loss(weights: Weights, codes: Tensor, targets: np.ndarray, lengths: np.ndarray, times: Tensor) -> Tensor:
    """E_recovering (section 4.1): -log p(target | code) for each sentence, counted `times` (S,) over.

    As in Cho et al. 2014, the code sets the decoder's first state and joins each input. Word 0 begins and ends.
    """
    framed = np.pad(targets[:, : lengths.max()], ((0, 0), (1, 1))).T  # (T + 2, S)
    present = np.arange(len(framed) - 1)[:, None] <= lengths  # (T + 1, S)
    sentence = present.nonzero()[1]
    inputs = _embed(weights, "decoder", framed[:-1][present]) + take(
        linear(weights, "decoder.context", codes), sentence
    )
    states = gru(weights, "decoder", inputs, tanh(linear(weights, "decoder.start", codes)), chains(present))
    logits = linear(weights, "decoder.output", states[len(codes) :])
    return F.cross_entropy(logits, asarray(framed[1:][present], codes), reduction="none") @ take(times, sentence)


def _embed(weights: Weights, name: str, words: np.ndarray) -> Tensor:
    """W_x E x for each of `words`, worked out once for each distinct word."""
    distinct, which = np.unique(words, return_inverse=True)
    return take(F.linear(take(weights[f"{name}.embedding"], distinct), weights[f"{name}.input"]), which)


def _updates_facts(settings: Settings, layer: int) -> bool:
    return settings.facts == "updated" and layer < settings.layers - 1


def _dnn_shapes(name: str, question: int, fact: int, widths: list[int]) -> Shapes:
    result = linear_shapes(f"{name}.0", question, widths[0]) | {f"{name}.fact": (widths[0], fact)}
    for index in range(1, len(widths)):
        result |= linear_shapes(f"{name}.{index}", widths[index - 1], widths[index])
    return result


def _dnn(weights: Weights, settings: Settings, name: str, depth: int, q: Tensor, f: Tensor) -> Tensor:
    """A DNN on each pair [q, f_k], before its last activation. The question's half of eq. 7 is worked out once."""
    x = linear(weights, f"{name}.0", q)[:, None] + F.linear(f, weights[f"{name}.fact"])
    for index in range(1, depth):
        x = linear(weights, f"{name}.{index}", _activate(settings, x))
    return x


def _activate(settings: Settings, x: Tensor) -> Tensor:
    return F.gelu(x) if settings.recipe == "fast" else tanh(x)


def _pool(settings: Settings, q_k: Tensor, gates: Tensor | None, present: np.ndarray) -> Tensor:
    def hide_padding(x: Tensor, value: float) -> Tensor:
        return x if present.all() else x.masked_fill(asarray(~present[..., None], x), value)

    if gates is not None:
        return (hide_padding(gates, -torch.inf).softmax(1) * q_k).sum(1)
    if settings.pooling == "average":
        return hide_padding(q_k, 0).sum(1) / asarray(present.sum(1, keepdims=True), q_k)
    return hide_padding(q_k, -torch.inf).amax(1)


def _pool_in_order(weights: Weights, name: str, q_k: Tensor, present: np.ndarray) -> Tensor:
    fact, question = present.T.nonzero()
    inputs = F.linear(take(q_k.flatten(0, 1), question * present.shape[1] + fact), weights[f"{name}.input"])
    forest = chains(present.T)
    return take(gru(weights, name, inputs, torch.zeros_like(q_k[:, 0]), forest), forest.ends)
