"""Sweeps: many training runs through an executor, each stored as soon as it ends.

`mmcli reproduce NAME` is driven by the module that `EXPERIMENTS` names, which provides the two functions of
`Experiment`. In `plan`, a `Run` may name a `describe` function for what has to be worked out from the trained
checkpoint. In `tables`, each `Result` has that as `notes`, beside the checkpoint's `accuracy` and `training`, and
`report.figures` turns a cell's results into mean, spread, seeds and time.
"""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError, MmcliError
from mmcli.training.registry import Request, trainer_for
from mmcli.training.sweeps.report import Table
from mmcli.training.sweeps.store import Result, Results
from mmcli.training.sweeps.workers import Workers

EXPERIMENTS = {"mmnet": "mmnet", "neural-reasoner": "neural_reasoner", "babi": "babi"}  # modules of this package

_ONE_AT_A_TIME = threading.Lock()  # the threads of a Dask worker would share torch's random state


@dataclass(frozen=True)
class Run:
    cell: str  # a lasting name made of parts, such as "table 1, single, small"; a cell has one run for each seed
    request: Request  # its settings are JSON values
    seconds: float = 60  # roughly, on one core; only for the estimate of the time left
    describe: Callable[[Checkpoint], dict[str, Any]] | None = None  # a module-level function that gives JSON values

    @property
    def name(self) -> str:
        return f"{self.cell}, seed {self.request.seed}"

    def matches(self, text: str) -> bool:
        """Whether each comma-separated part of `text` stands in the name as whole words."""
        parts = (re.escape(part.strip()) for part in text.split(","))
        return all(re.search(rf"(?<![\w.-]){part}(?![\w.-])", self.name, re.IGNORECASE) for part in parts if part)

    def find(self, stored: Sequence[Result]) -> Result | None:
        """Its latest result, unless the plan has changed since."""
        request = self.request
        asked = self.cell, request.seed, request.model, list(request.tasks), dict(request.settings)
        return next((r for r in reversed(stored) if (r.cell, r.seed, r.model, r.tasks, r.settings) == asked), None)


class Experiment(Protocol):
    def plan(self, data: Path | None, quick: bool) -> list[Run]:
        """Every run, the most valuable first; with `quick`, one brief run a cell. It reads no data."""

    def tables(self, results: Results) -> list[Table]:
        """`results` maps every cell of the plan to its finished runs by seed, of which there may be none."""


@dataclass(frozen=True)
class Outcome:
    run: Run
    result: Result | None = None
    checkpoint: Checkpoint | None = None
    error: str | None = None


def experiment_for(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise InputError(f"there is nothing named {name!r} to reproduce; choose from {', '.join(EXPERIMENTS)}")
    return cast(Experiment, import_module(f"mmcli.training.sweeps.{EXPERIMENTS[name]}"))


def select(runs: Sequence[Run], only: Sequence[str]) -> list[Run]:
    """The runs that match any text of `only`, in the order of those texts."""
    chosen: dict[str, Run] = {}
    for text in only:
        matching = {run.name: run for run in runs if run.matches(text)}
        if not matching:
            raise InputError(f"no run matches {text!r}; --list names them, such as {runs[0].name!r}")
        chosen |= matching
    return list(chosen.values() if only else runs)


def gather(runs: Sequence[Run], stored: Sequence[Result]) -> Results:
    results: dict[str, list[Result]] = {run.cell: [] for run in runs}
    for run in sorted(runs, key=lambda run: run.request.seed):
        if result := run.find(stored):
            results[run.cell].append(result)
    return results


def sweep(runs: Sequence[Run], workers: Workers, monitor: Callable[[float, float, str], None]) -> Iterator[Outcome]:
    """Gives each run's outcome as it ends. If no run's data can be read, that is one error and not many failures."""
    waiting = deque(runs)
    running: dict[Future[Outcome], tuple[Run, float]] = {}
    unread: list[tuple[Run, Exception]] = []
    pace = _Pace(runs)
    while waiting or running:
        while waiting and len(running) < workers.count:
            run = waiting.popleft()
            try:
                data = trainer_for(run.request.model).load(run.request)
            except Exception as error:
                unread.append((run, error))
            else:
                running[workers.submit(_perform, run, data)] = run, time.monotonic()
        if len(unread) == len(runs):
            raise unread[0][1]
        while unread:
            run, problem = unread.pop(0)
            pace.drop(run)
            yield Outcome(run, error=_describe(problem))
        monitor(*pace.status(list(running.values())))
        for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
            run, began = running.pop(future)
            try:
                outcome = future.result()
                pace.finish(run, began)
            except Exception as error:
                outcome = Outcome(run, error=_describe(error))
                pace.drop(run)
            yield outcome


def _perform(run: Run, data: Any) -> Outcome:
    request = run.request
    trainer = trainer_for(request.model)
    with _ONE_AT_A_TIME:
        began = time.process_time()
        checkpoint = trainer.train(request, data, lambda *_: None)
        seconds = time.process_time() - began
    if checkpoint.training.get("interrupted"):
        return Outcome(run, error="it was interrupted")
    result = Result(
        cell=run.cell,
        seed=request.seed,
        model=request.model,
        tasks=list(request.tasks),
        settings=dict(request.settings),
        data=checkpoint.data,
        device=request.device,
        seconds=round(seconds, 1),
        accuracy=checkpoint.accuracy,
        training=checkpoint.training,
        notes=run.describe(checkpoint) if run.describe else {},
    )
    return Outcome(run, result, checkpoint)


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, MmcliError) else f"{type(error).__name__}: {error}"


class _Pace:
    """Progress in planned seconds. Runs under way are credited at the speed of those that have ended."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._count, self._ended = len(runs), 0
        self._planned = sum(run.seconds for run in runs)
        self._finished = self._elapsed = self._shown = 0.0

    def finish(self, run: Run, began: float) -> None:
        self._ended += 1
        self._finished += run.seconds
        self._elapsed += time.monotonic() - began

    def drop(self, run: Run) -> None:
        self._ended += 1
        self._planned -= run.seconds

    def status(self, running: Sequence[tuple[Run, float]]) -> tuple[float, float, str]:
        speed = self._finished / self._elapsed if self._elapsed else 1
        partly = sum(min((time.monotonic() - began) * speed, 0.95 * run.seconds) for run, began in running)
        self._shown = min(max(self._shown, self._finished + partly), self._planned)
        return self._shown, self._planned, f"{self._ended} of {self._count} runs"
