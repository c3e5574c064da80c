"""Reads each distinct abstract form into a code. F forms, T words in all."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from mmcli.nets.ops import Array, Shapes, Weights, linear, linear_shapes, ops_for
from mmcli.nets.story.batch import SLOTS

# Word 0 is the edge of a form, and words 1 to SLOTS are its blanks.
EDGE = 0


def shapes(name: str, words: int, embedding: int, code: int) -> Shapes:
    return {
        f"{name}.word_embedding": (words, embedding),
        f"{name}.segment_embedding": (SLOTS + 1, embedding),
        **linear_shapes(f"{name}.window", 4 * embedding, code),
        **linear_shapes(f"{name}.hidden", code, code),
        **linear_shapes(f"{name}.code", code, code),
    }


def windows(words: Sequence[int]) -> ndarray:
    """For each word: the one before it, itself, the one after it, and the latest blank so far. (T, 4)"""
    padded, segment, rows = [EDGE, *words, EDGE], 0, []
    for index, word in enumerate(words):
        segment = word if word <= SLOTS else segment
        rows.append((*padded[index : index + 3], segment))
    return np.array(rows, np.int64)


def read(weights: Weights, name: str, forms: Sequence[ndarray]) -> Array:
    ops = ops_for(weights[f"{name}.word_embedding"])
    rows = np.concatenate(forms)  # (T, 4)
    owner = np.repeat(np.arange(len(forms)), [len(form) for form in forms])
    words = ops.take(weights[f"{name}.word_embedding"], rows[:, :3]).reshape(len(rows), -1)
    segments = ops.take(weights[f"{name}.segment_embedding"], rows[:, 3])
    features = ops.relu(linear(weights, f"{name}.window", ops.concat([words, segments], 1)))  # (T, code)
    pooled = ops.layer_norm(ops.segment_sum(features, owner, len(forms)))  # (F, code)
    hidden = ops.relu(linear(weights, f"{name}.hidden", pooled))
    return ops.layer_norm(pooled + linear(weights, f"{name}.code", hidden))  # (F, code)
