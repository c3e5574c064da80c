"""Times whole processes by their CPU time, start-up included. It needs a Unix."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float
    finished: bool = True
    output: str = ""


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: Run
    peer: str
    theirs: Run
    goal: float | None = None  # the most that our time may be, as a share of the peer's
    memory_goal: float | None = None  # MiB

    @property
    def share(self) -> float:
        return self.ours.seconds / self.theirs.seconds

    @property
    def holds(self) -> bool:
        is_small = self.memory_goal is None or self.ours.mebibytes < self.memory_goal
        return is_small and (self.goal is None or self.share <= self.goal)

    def __str__(self) -> str:
        stopped = "" if self.theirs.finished else " and stopped unfinished"
        goal = "" if self.goal is None else f"; goal {self.goal:.2f}, {'met' if self.holds else 'MISSED'}"
        return (
            f"{self.work}: {self.ours.seconds:.2f} s, {self.ours.mebibytes:.0f} MiB; "
            f"{self.peer} {self.theirs.seconds:.2f} s{stopped}; share {self.share:.2f}{goal}"
        )


def run(command: Sequence[str | Path], cpu_seconds: int | None = None) -> Run:
    capped = ("sh", "-c", f'ulimit -t {cpu_seconds}; exec "$@"', "sh") if cpu_seconds else ()
    with subprocess.Popen([*capped, *command], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    was_stopped = bool(cpu_seconds) and os.WIFSIGNALED(status)
    if status and not was_stopped:
        raise RuntimeError(f"{command} failed")
    mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(usage.ru_utime + usage.ru_stime, mebibytes, not was_stopped, output)


def tenfold(command: Sequence[str], write: Callable[[Random, int], str], size: int) -> list[Run]:
    """`command` on a file of `size`, and then on one ten times as large."""
    with tempfile.TemporaryDirectory() as folder:
        file, runs = Path(folder, "input.txt"), []
        for each in (size, 10 * size):
            file.write_text(write(Random(0), each))
            runs.append(run([*command, file]))
    return runs


def in_turns(
    ours: Sequence[str | Path], theirs: Sequence[str | Path], rounds: int, their_cpu_seconds: int | None = None
) -> list[Run]:
    """The median run of each command, with its peak memory. They take turns, as a machine's speed drifts."""
    pairs = [(run(ours), run(theirs, their_cpu_seconds)) for _ in range(rounds)]
    by_time = [sorted(runs, key=lambda each: each.seconds) for runs in zip(*pairs, strict=True)]
    return [replace(runs[rounds // 2], mebibytes=max(each.mebibytes for each in runs)) for runs in by_time]
