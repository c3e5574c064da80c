"""End-to-end memory network (Sukhbaatar et al. 2015) with adjacent weight tying.

B questions, K facts each, N facts in all, S sentences of up to T words, V words known, D features.
"""

from dataclasses import dataclass, field

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from mmcli.nets.ops import Shapes, Weights
from mmcli.nets.torch_ops import asarray, take


@dataclass(frozen=True)
class Settings:
    hops: int = field(default=3, metadata={"range": (1, 16)})
    embedding: int = field(default=50, metadata={"range": (1, 1024)})
    memory: int = field(default=50, metadata={"range": (1, 1000)})  # the latest statements that a question sees
    batch: int = field(default=32, metadata={"range": (1, 1024)})
    epochs: int = 60
    steps: int = 1_000_000  # at most
    rate: float = field(default=0.01, metadata={"range": (1e-9, 10)})
    decay: float = field(default=0.1, metadata={"range": (0, 10)})
    linear_start: float = field(default=0.2, metadata={"range": (0, 0.9)})  # the share of steps without softmax
    noise: float = field(default=0.1, metadata={"range": (0, 1)})  # empty memories put in for each real one


def shapes(settings: Settings, words: int, answers: int) -> Shapes:
    """Hop k reads with table k and writes with table k + 1, and the question uses table 0."""
    tables, size = settings.hops + 1, settings.embedding
    return {"words": (tables, words, size), "times": (tables, settings.memory, size), "output": (answers, size)}


def encode(weights: Weights, words: np.ndarray, lengths: np.ndarray) -> Tensor:
    """Each sentence under each table, (hops + 1, S, D), with position encoding.

    Word j of J weighs l_kj = (1 - j/J) - (k/D)(1 - 2j/J) in feature k, so two weighted bags of words are enough.
    """
    tables = weights["words"]
    count, size = tables.shape[1:]
    place = np.arange(1, words.shape[1] + 1) / np.maximum(lengths, 1)[:, None]  # (S, T) j/J
    shares = (np.stack([1 - place, 1 - 2 * place]) * (words > 0)).astype(np.float32)  # (2, S, T)
    index = asarray(words, tables).expand(2, -1, -1)
    bags = tables.new_zeros(2, len(words), count).scatter_add_(2, index, asarray(shares, tables))  # (2, S, V)
    feature = torch.arange(1, size + 1, device=tables.device) / size  # k/D
    return bags[0] @ tables - bags[1] @ (feature * tables)


def ages(slots: np.ndarray) -> np.ndarray:
    """How far back each fact is, (B, K), from how many slots of memory each takes; -1 for padding."""
    return np.where(slots > 0, slots[:, ::-1].cumsum(1)[:, ::-1] - 1, -1)


def answer(
    weights: Weights, settings: Settings, codes: Tensor, places: np.ndarray, age: np.ndarray, softmax: bool = True
) -> Tensor:
    """Logits (B, A). `places` (B, 1 + K) points into `codes` for each question and then its facts."""
    present = age >= 0
    owner = asarray(present.nonzero()[0], codes)  # (N,) facts are kept flat, since stories differ much in length
    slot = asarray(np.flatnonzero(present), codes)
    facts, times = places[:, 1:][present], np.minimum(age[present], settings.memory - 1)
    tables = codes.unbind()
    memories = [take(table, facts) + take(time, times) for table, time in zip(tables, weights["times"], strict=True)]
    u = take(tables[0], places[:, 0])  # (B, D)
    for hop in range(settings.hops):
        p = (take(u, owner) * memories[hop]).sum(1)  # (N,)
        if softmax:
            p = take(p.new_full((age.size,), -torch.inf).scatter(0, slot, p).view(age.shape).softmax(1).ravel(), slot)
        u = u.index_add(0, owner, p[:, None] * memories[hop + 1])
    return F.linear(u, weights["output"])
