"""Training on all 20 bAbI tasks: the story reasoner, and the memory network given as much time."""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measuring import run

from mmcli.checkpoint import load_checkpoint

GOAL_SECONDS = 600
_TRIAL_EPOCHS = (1, 6)


@dataclass(frozen=True)
class Trained:
    seconds: float
    tasks: dict[str, float]  # test accuracy

    @property
    def passed(self) -> int:
        return sum(accuracy >= 0.95 for accuracy in self.tasks.values())

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s, {self.passed} of {len(self.tasks)} tasks pass 95%"


@dataclass(frozen=True)
class Race:
    ours: Trained
    theirs: Trained

    @property
    def holds(self) -> bool:
        return self.ours.passed == 20 and self.ours.seconds <= GOAL_SECONDS

    def __str__(self) -> str:
        verdict = "met" if self.holds else "MISSED"
        return f"Training on bAbI: {self.ours}; memn2n {self.theirs}; goal {GOAL_SECONDS} s, {verdict}"


def all_tasks(folder: Path) -> Iterator[Race]:
    def memn2n(epochs: int) -> Trained:
        return _train(folder, "memn2n", "--set", "batch=128", "--set", f"epochs={epochs}")

    ours = _train(folder, "story-reasoner")
    # Its schedule needs the number of epochs beforehand, so two short trials measure the time of one.
    few, more = _TRIAL_EPOCHS
    shorter, longer = memn2n(few).seconds, memn2n(more).seconds
    yield Race(ours, memn2n(few + round((ours.seconds - shorter) / (longer - shorter) * (more - few))))


def _train(folder: Path, model: str, *options: str) -> Trained:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "new.safetensors")
        done = run([sys.executable, "-m", "mmcli", "train", "--model", model, "--data", folder, "--out", out, *options])
        return Trained(done.seconds, load_checkpoint(out).training["tasks"])
