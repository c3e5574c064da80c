"""What the trainers of `neural-reasoner` and `memn2n` share."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from math import ceil, prod
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from mmcli.checkpoint import Checkpoint
from mmcli.errors import LimitError
from mmcli.nets.ops import Shapes
from mmcli.stories.datasets import Splits, Tasks, load_test
from mmcli.stories.scoring import same_answer
from mmcli.stories.story import Story
from mmcli.stories.words import Vocabulary, WordReader
from mmcli.training.loop import Fit, Validation, export
from mmcli.training.registry import Request, Score

MAX_WEIGHTS = 20_000_000


class Packed:
    """Weights as views of one vector, so that clipping and the optimiser take a few large operations."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self._shapes = {name: tensor.shape for name, tensor in weights.items()}
        self.vector = torch.cat([tensor.ravel() for tensor in weights.values()]).requires_grad_()

    def named(self) -> dict[str, Tensor]:
        parts = self.vector.split_with_sizes([shape.numel() for shape in self._shapes.values()])
        return {name: part.view(shape) for (name, shape), part in zip(self._shapes.items(), parts, strict=True)}


def within_limit(shapes: Shapes) -> Shapes:
    if (count := sum(map(prod, shapes.values()))) > MAX_WEIGHTS:
        raise LimitError(f"these settings need {count:,} weights, more than the limit of {MAX_WEIGHTS:,}")
    return shapes


def stories_of(tasks: Tasks) -> list[Story]:
    return [story for stories in tasks.values() for story in stories]


def shuffled_batches(count: int, size: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Question numbers, epoch after epoch."""
    while True:
        yield from np.array_split(random.permutation(count), ceil(count / size))


def judge(logits: Tensor, labels: np.ndarray) -> Validation:
    """A label of -1 is an answer that training never saw, and counts as wrong."""
    logits, wanted = logits.cpu(), torch.as_tensor(labels)
    loss = F.cross_entropy(logits, wanted, ignore_index=-1, reduction="sum") / len(labels)
    return Validation(int((logits.argmax(1) == wanted).sum()) / len(labels), float(loss))


def finish(
    request: Request, settings: Any, vocabulary: Vocabulary, weights: Mapping[str, Tensor], data: Splits, fit: Fit
) -> Checkpoint:
    """The checkpoint, with the one scoring of the test data."""
    accuracy = {"validation": fit.validation.accuracy}
    checkpoint = Checkpoint(
        request.model, asdict(settings), vocabulary, request.seed, data.credit, accuracy, export(weights), fit.summary()
    )
    if not data.test:
        return checkpoint
    test = _score(checkpoint, data.test)
    return replace(
        checkpoint, accuracy=accuracy | {"test": test.accuracy}, training=fit.summary() | {"tasks": test.tasks}
    )


def evaluate(checkpoint: Checkpoint, data: Path | None, tasks: tuple[int, ...]) -> Score:
    return _score(checkpoint, load_test(data, tasks))


def _score(checkpoint: Checkpoint, tasks: Tasks) -> Score:
    reader = WordReader(checkpoint)
    accuracy, count = {}, 0
    for task, stories in tasks.items():
        expected = [line.expected or "" for story in stories for line in story.questions]
        accuracy[task] = sum(map(same_answer, reader.predict(stories), expected)) / len(expected)
        count += len(expected)
    return Score(accuracy, count)
