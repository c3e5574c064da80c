"""Trains and scores the eight networks of the mmNet paper: AdamW on the mean squared error."""

import os
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError, LimitError
from mmcli.logic.mmnet.datasets import DATASETS, MANY, SMALL, SPLITS, Dataset, generate, with_splits
from mmcli.logic.mmnet.explanation import count_exact_encodings, has_encoder
from mmcli.logic.mmnet.files import read_dataset
from mmcli.logic.mmnet.network import PaperNetwork, Reach, Widths, build_network
from mmcli.nets.mmnet.baselines import Lstm
from mmcli.nets.mmnet.pair_network import PairNetwork
from mmcli.settings import configure
from mmcli.training.mmnet_examples import Examples, Sampler, accuracy
from mmcli.training.registry import Monitor, Request, Score

if TYPE_CHECKING:
    from mmcli.training.loop import Fit


@dataclass(frozen=True)
class Settings(Widths):
    order: Literal["listed", "sorted"] = "listed"  # of the models within a label
    steps: int = 1400
    batch: int = field(default=32, metadata={"range": (1, 8192)})
    learning_rate: float = field(default=0.01, metadata={"range": (1e-6, 1)})  # the peak of one cycle
    decay: float = field(default=0.1, metadata={"range": (0, 1)})
    clip: float = 0.1
    focus: float = field(default=0.5, metadata={"range": (0, 0.9)})  # the share of a batch that is drawn by error


_BASELINE = Settings(embedding=16, hidden=64, learning_rate=0.02, decay=0.2)
_RECIPES = {
    "single-no-scores": Settings(steps=1000, batch=64),
    "single": Settings(steps=1200, batch=64),
    "lstm": replace(_BASELINE, hidden=48, steps=1300),
    "multi-direct": Settings(embedding=16, hidden=64, steps=2000, learning_rate=0.02, decay=0.2),
    "multi-combination": Settings(),
    "seq2seq": replace(_BASELINE, embedding=12, steps=900),
    "seq2seq-tags": replace(_BASELINE, embedding=12, steps=900),
    "seq2seq-symbols": replace(_BASELINE, steps=1300, batch=64, decay=0.1, focus=0.7),
}
_DEEP = Settings(embedding=12, hidden=256, rows=6, steps=6500, batch=192, decay=0.05)
_DEEP_BASELINE = Settings(embedding=16, hidden=80, steps=11_000, batch=128, learning_rate=0.012, decay=0.05)
_RECIPE_ROWS = 3490  # what the recipes for depth 1 were tuned on
_ONE_MODEL = ("single-no-scores", "single", "lstm")
_VALIDATIONS = 10


@dataclass(frozen=True)
class Prepared:
    settings: Settings
    reach: Reach
    variables: tuple[str, ...]
    name: str
    generated: bool
    splits: dict[str, Examples]


def load(request: Request) -> Prepared:
    dataset, generated = _find(request.data or Path(SMALL if request.model in _ONE_MODEL else MANY), request.tasks)
    rows = dataset.rows if dataset.rows[0].split else with_splits(dataset.rows, random.Random(0))
    depth = max(max(row.first.depth, row.second.depth) for row in rows)
    settings = configure(_recipe(request.model, depth, len(rows)), request.settings)
    examples = Examples.of(rows, dataset.variables, sort=settings.order == "sorted")
    _check_labels(request.model, dataset.name, examples)
    marks = np.array([row.split for row in rows])
    splits = {split: examples.subset(marks == split) for split in SPLITS if split in marks}
    if not {"train", "validation"} <= splits.keys():
        raise InputError(f'{dataset.name} needs "train" and "validation" rows, or 10 rows or more with no "split"')
    reach = Reach(depth, examples.pairs.sentences.shape[1], max(1, int(examples.counts.max())))
    return Prepared(settings, reach, dataset.variables, dataset.name, generated, splits)


def train(request: Request, data: Prepared, monitor: Monitor) -> Checkpoint:
    network = build_network(request.model, data.settings, data.reach, len(data.variables))
    weights, outcome = _fit(network, request, data, monitor)
    figures = {"validation": outcome.validation.accuracy}
    if "test" in data.splits:
        figures["test"] = accuracy(network, weights, data.splits["test"])
    return Checkpoint(
        model=request.model,
        settings=asdict(data.settings) | asdict(data.reach),
        vocabulary={"variables": list(data.variables)},
        seed=request.seed,
        data=f"{data.name}, generated after Mąka et al." if data.generated else data.name,
        accuracy=figures,
        weights=weights,
        training=outcome.summary() | ({"dataset": data.name} if data.generated else {}),
    )


def evaluate(checkpoint: Checkpoint, data: Path | None, tasks: tuple[int, ...]) -> Score:
    """Scores the rows marked "test", or every row of a file that marks none."""
    network = PaperNetwork(checkpoint)
    own = str(checkpoint.training.get("dataset"))
    if data is None and own not in DATASETS:
        raise InputError(f"this checkpoint was trained on {checkpoint.data}; name the file to score with --data")
    dataset, _ = _find(data or Path(own), tasks)
    if unknown := [name for name in dataset.variables if name not in network.variables]:
        known = ", ".join(network.variables)
        raise LimitError(f"{dataset.name} uses {unknown[0]}, and this {network.name} was trained on {known}")
    rows = [row for row in dataset.over(network.variables).rows if row.split in ("test", None)]
    if not rows:
        raise InputError(f'{dataset.name} has no rows whose "split" is "test"')
    sentences = list(dict.fromkeys(side for row in dataset.rows for side in row[:2]))
    if problem := next(filter(None, map(network.cannot_read, sentences)), None):
        raise LimitError(f"{dataset.name}: {problem}")

    examples = Examples.of(rows, network.variables, network.reach.length)
    details = {}
    if has_encoder(network):
        details = {
            "sub_sentences": len(sentences),
            "sub_sentences_encoded_exactly": count_exact_encodings(network, sentences),
        }
    return Score({dataset.name: accuracy(network.network, network.weights, examples)}, len(rows), details)


def _find(data: Path, tasks: tuple[int, ...]) -> tuple[Dataset, bool]:
    """A file, or else a data set of the paper by name; and whether it is the latter."""
    if tasks:
        raise InputError("--task is for stories; a data set of the mmNet paper has no tasks")
    if str(data) in DATASETS and not os.path.isfile(data):
        return _generated(str(data)), True
    if not os.path.exists(data) and str(data) != "-":
        raise InputError(f"{data} is neither a file nor a data set's name ({', '.join(DATASETS)})")
    return read_dataset(data), False


_generated = cache(generate)  # a sweep loads each many times


def _recipe(model: str, depth: int, rows: int) -> Settings:
    if depth > 1:
        return _DEEP_BASELINE if model.startswith(("lstm", "seq2seq")) else _DEEP
    recipe = _RECIPES[model]
    return replace(recipe, steps=recipe.steps * min(max(1, round(rows / _RECIPE_ROWS)), 10))


def _check_labels(model: str, name: str, examples: Examples) -> None:
    if model in _ONE_MODEL and (others := np.count_nonzero(examples.counts != 1)):
        raise LimitError(f"{model} gives one mental model, and {others:,} rows of {name} have more or none")


def _fit(
    network: PairNetwork, request: Request, data: Prepared, monitor: Monitor
) -> tuple[dict[str, np.ndarray], "Fit"]:
    import torch  # here, so that `eval` does without it

    from mmcli.training import loop

    settings, held_out = data.settings, data.splits["validation"]
    weights = loop.new_weights(network.shapes(), loop.start(request))
    with torch.no_grad():
        for name, bias in network.first_biases().items():
            weights[name].add_(torch.as_tensor(bias, device=weights[name].device))
    optimizer = torch.optim.AdamW(weights.values(), betas=(0.9, 0.99), weight_decay=settings.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, settings.learning_rate, total_steps=settings.steps, cycle_momentum=False
    )

    def validate() -> loop.Validation:
        error = sum(float(network.errors(weights, *chunk).sum()) for chunk in held_out.chunks())
        return loop.Validation(accuracy(network, weights, held_out), error / len(held_out))

    def losses() -> Iterator[torch.Tensor]:
        examples, by_length = data.splits["train"], isinstance(network, Lstm) and data.reach.depth > 1
        sampler = Sampler(examples, settings.batch, settings.focus, request.seed, by_length=by_length)
        for chosen in sampler:
            errors = network.errors(weights, *examples.batch(chosen))
            sampler.errors[chosen] = errors.detach().cpu().numpy()
            yield errors.mean()

    outcome = loop.fit(
        weights,
        optimizer,
        losses(),
        validate,
        monitor,
        steps=settings.steps,
        validate_every=max(1, settings.steps // _VALIDATIONS, len(held_out) // 10),
        clip=settings.clip,
        schedule=schedule,
    )
    return loop.export(weights), outcome
