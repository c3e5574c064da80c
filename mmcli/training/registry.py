"""The table of models by name, and what the module behind each row provides."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError

Monitor = Callable[[int, int, str], None]  # steps done, steps planned, a note


@dataclass(frozen=True)
class Request:
    """One training run, as it was asked for."""

    model: str
    data: Path | None = None
    tasks: tuple[int, ...] = ()
    seed: int = 0
    device: str = "cpu"
    settings: Mapping[str, object] = field(default_factory=dict)  # changes to the model's defaults


@dataclass(frozen=True)
class Score:
    """The network alone, by exact match."""

    tasks: dict[str, float]
    count: int
    details: dict[str, Any] = field(default_factory=dict)  # further fields for `eval`

    @property
    def accuracy(self) -> float:
        return sum(self.tasks.values()) / len(self.tasks)


class Trainer(Protocol):
    def load(self, request: Request) -> Any:
        """Reads every file that the run needs. The result is picklable, as a sweep's workers share no disk."""

    def train(self, request: Request, data: Any, monitor: Monitor) -> Checkpoint:
        """Chooses weights on validation data, then scores the test data once, if there is any."""

    def evaluate(self, checkpoint: Checkpoint, data: Path | None, tasks: tuple[int, ...]) -> Score: ...


@dataclass(frozen=True)
class Model:
    trainer: str  # a module of this package, imported only when it is needed
    command: str  # the command that answers with it
    summary: str


MODELS = {
    "single-no-scores": Model("mmnet", "query", "Single-mmNet without scores (eq. 1-3)"),
    "single": Model("mmnet", "query", "Single-mmNet with scores (eq. 4)"),
    "lstm": Model("mmnet", "query", "LSTM baseline of table 1"),
    "multi-direct": Model("mmnet", "query", "Multi-mmNet, direct output (eq. 5)"),
    "multi-combination": Model("mmnet", "query", "Multi-mmNet, combination (eq. 6)"),
    "seq2seq": Model("mmnet", "query", "LSTM encoder-decoder over sub-sentences"),
    "seq2seq-tags": Model("mmnet", "query", "The same, with start and end tags"),
    "seq2seq-symbols": Model("mmnet", "query", "LSTM encoder-decoder over symbols"),
    "recursive": Model("recursive", "query", "Recursive mmNet, for sentences of any size"),
    "neural-reasoner": Model("neural_reasoner", "babi", "Neural Reasoner (Peng et al. 2015)"),
    "memn2n": Model("memn2n", "babi", "End-to-end memory network (Sukhbaatar et al. 2015)"),
    "story-reasoner": Model("story_reasoner", "babi", "Timeline and map over a story's entities"),
}


def trainer_for(name: str) -> Trainer:
    if name not in MODELS:
        raise InputError(f"there is no model named {name!r}; choose from {', '.join(MODELS)}")
    return cast(Trainer, import_module(f"mmcli.training.{MODELS[name].trainer}"))
