"""Trains the recursive mmNet on shallow sentences, and scores it on deep ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.files import name_of
from mmcli.logic.batch import batch_lines, read_query
from mmcli.logic.exact.engine import prime_implicants
from mmcli.logic.formula import VARIABLE, Formula, Model, variables
from mmcli.logic.limits import UNCHECKED_BUDGET, OutOfBudget
from mmcli.logic.problem import world_at
from mmcli.logic.reading import placed
from mmcli.logic.recursive import SYMBOLS, Composition, RecursiveNetwork
from mmcli.logic.sampling import names_for, random_premises, random_sentence
from mmcli.nets import recursive as net
from mmcli.nets.ops import Array, Weights, ops_for
from mmcli.settings import configure
from mmcli.training.registry import Monitor, Request, Score

EVALUATION_QUERIES = 10_000

_NAMES = names_for(4)
_WORLDS = [world_at(row, _NAMES) for row in range(2 ** len(_NAMES))]
_DEPTH = 2
_SLOTS = 2 ** (_DEPTH + 1) - 1  # a sentence as a heap: the operands of slot i are slots 2i + 1 and 2i + 2
_VALIDATION_SENTENCES = 500


@dataclass(frozen=True)
class Settings(net.Sizes):
    sentences: int = field(default=2000, metadata={"range": (1, 100_000)})
    test_queries: int = field(default=200, metadata={"range": (0, 100_000)})
    steps: int = 1000
    batch: int = field(default=64, metadata={"range": (1, 4096)})
    learning_rate: float = field(default=1e-2, metadata={"range": (1e-6, 1)})


class Example(NamedTuple):
    premises: Sequence[Formula]
    models: list[Model]


@dataclass(frozen=True)
class Examples:
    train: list[Example]
    validation: list[Example]
    test: list[Example]  # far deeper than the rest


def load(request: Request) -> Examples:
    if request.data or request.tasks:
        raise InputError("recursive makes its own training sentences, so it takes neither --data nor --task")
    settings, random = configure(Settings(), request.settings), Random("training")
    sentences: dict[Formula, None] = {}
    while len(sentences) < settings.sentences + _VALIDATION_SENTENCES:
        sentences[random_sentence(random, _NAMES, random.randint(0, _DEPTH))] = None
    shallow = [_labelled([sentence]) for sentence in sentences]
    deep = [_labelled(random_premises(random)) for _ in range(settings.test_queries)]
    return Examples(shallow[: settings.sentences], shallow[settings.sentences :], deep)


def _labelled(premises: Sequence[Formula]) -> Example:
    return Example(premises, prime_implicants(*premises))


def train(request: Request, data: Examples, monitor: Monitor) -> Checkpoint:
    import torch  # here, so that `eval` does without it

    from mmcli.training import loop

    settings, device = configure(Settings(), request.settings), loop.start(request)
    weights = loop.new_weights(net.shapes(settings, len(SYMBOLS)), device)
    training, validation = (
        [torch.as_tensor(array, device=device) for array in as_arrays(split)] for split in (data.train, data.validation)
    )

    def loss(symbols: Array, leaves: Array, targets: Array) -> Array:
        """Is each world covered by some model? The order and number of the models play no part."""
        return torch.nn.functional.binary_cross_entropy(forward(weights, symbols, leaves).clamp(0, 1), targets)

    def losses() -> Iterator[Array]:
        while True:
            chosen = torch.randint(len(data.train), (settings.batch,)).to(device)
            yield loss(*(array[chosen] for array in training))

    outcome = loop.fit(
        weights,
        torch.optim.Adam(weights.values(), settings.learning_rate),
        losses(),
        lambda: loop.Validation(_accuracy(loop.export(weights), data.validation), loss(*validation).item()),
        monitor,
        steps=settings.steps,
        validate_every=50,
        clip=1.0,
        learned=lambda result: result.accuracy == 1 and result.loss < 1e-3,
    )
    trained = loop.export(weights)
    figures = {"validation": outcome.validation.accuracy}
    if data.test and not outcome.interrupted:
        figures["test"] = _accuracy(trained, data.test)
    return Checkpoint(
        model=request.model,
        settings=asdict(settings),
        vocabulary={"symbols": list(SYMBOLS)},
        seed=request.seed,
        data=f"{len(data.train):,} random sentences of depth {_DEPTH} or less",
        accuracy=figures,
        weights=trained,
        training=outcome.summary(),
    )


def forward(weights: Weights, symbols: Array, leaves: Array) -> Array:
    """How far the models of B sentences cover each of W worlds, for true and for false: (B, 2, W).

    `symbols` is (B, slots), with -1 where `leaves`, which is (B, slots, 2, W), gives the coverage.
    """
    ops = ops_for(leaves)
    scores, uses = net.encode(weights)
    batch, worlds = len(leaves), leaves.shape[-1]
    covered = 1 + ops.zeros((batch, 2 ** (_DEPTH + 1), 2, worlds), leaves)
    for level in reversed(range(_DEPTH + 1)):
        slots = slice(2**level - 1, 2 ** (level + 1) - 1)
        here = symbols[:, slots].reshape(-1)
        known = here.clip(0)
        inferred = net.cover(ops.take(scores, known), ops.take(uses, known), covered.reshape(-1, 2, 2, worlds))
        covered = ops.where((here < 0)[:, None, None], leaves[:, slots].reshape(-1, 2, worlds), inferred)
    return covered


def as_arrays(examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    symbols = np.full((len(examples), _SLOTS), -1)
    leaves = np.ones((len(examples), _SLOTS, 2, len(_WORLDS)), np.float32)  # a missing operand rules nothing out
    of_variable = {name: _coverage([{name: True}]) for name in _NAMES}
    for row, example in enumerate(examples):
        pending = [(0, example.premises[0])]
        for slot, part in pending:
            if part.kind == VARIABLE:
                leaves[row, slot] = of_variable[part.name]
            else:
                symbols[row, slot] = SYMBOLS.index(part.kind)
                pending += enumerate(part.operands, 2 * slot + 1)
    return symbols, leaves, np.array([_coverage(example.models) for example in examples], np.float32)


def _coverage(models: list[Model]) -> list[list[bool]]:
    covered = [any(model.items() <= world.items() for model in models) for world in _WORLDS]
    return [covered, [not is_covered for is_covered in covered]]


def _accuracy(weights: Weights, examples: Sequence[Example]) -> float:
    network = RecursiveNetwork(weights)
    return sum(_outcome(network, *example) == "right" for example in examples) / len(examples)


def _outcome(network: RecursiveNetwork, premises: Sequence[Formula], models: list[Model] | None = None) -> str:
    """Without `models`, the exact engine labels whatever the network does not refuse."""
    composition = Composition(network, variables(*premises), UNCHECKED_BUDGET)
    try:
        found = [composition.numbering.named(model) for model in composition.models_of_all(premises)]
    except OutOfBudget:
        return "refused"
    expected = prime_implicants(*premises) if models is None else models
    answer, label = (Counter(frozenset(model.items()) for model in each) for each in (found, expected))
    return "right" if answer == label else "wrong"


def evaluate(checkpoint: Checkpoint, data: Path | None, tasks: tuple[int, ...]) -> Score:
    """On random deep queries, or on a batch file that the exact engine labels. A refusal is a miss."""
    if tasks:
        raise InputError("--task is for stories; logic queries have no tasks")
    network, random = RecursiveNetwork.of(checkpoint), Random("evaluation")
    queries = _premises_in(data) if data else (random_premises(random) for _ in range(EVALUATION_QUERIES))
    outcomes = Counter(_outcome(network, premises) for premises in queries)
    name = data.name if data else "random"
    return Score({name: outcomes["right"] / outcomes.total()}, outcomes.total(), {"refused": outcomes["refused"]})


def _premises_in(path: Path) -> Iterator[Sequence[Formula]]:
    for number, line in batch_lines(path):
        with placed(f"{name_of(path)}, line {number}"):
            yield read_query(line).premises
