"""Progress on standard error: a live bar on a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mmcli.display.terminal import console, plain

Update = Callable[[float, float, str], None]  # work done, work planned, a note

_SECONDS_BETWEEN_LINES = 10


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class _Forecast:
    """Time left at the pace so far. It starts afresh when the count does, as it does between stages of training."""

    def __init__(self) -> None:
        self._since = self._first = 0.0
        self._last = float("inf")  # the clock starts at the first report, so that start-up does not count

    def describe(self, done: float, planned: float) -> str:
        now = time.monotonic()
        if done < self._last:
            self._since, self._first = now, done
        self._last = done
        if not self._first < done < planned:
            return ""
        return f"about {duration((now - self._since) * (planned - done) / (done - self._first))} left"


@contextmanager
def progress(title: str) -> Iterator[Update]:
    forecast = _Forecast()

    def status(done: float, planned: float, note: str) -> str:
        parts = (f"{done / planned if planned else 1:.0%}", plain(note), forecast.describe(done, planned))
        return ", ".join(part for part in parts if part)

    with (_bar if sys.stderr.isatty() else _lines)(plain(title)) as show:
        yield lambda done, planned, note: show(done, planned, status(done, planned, note))


@contextmanager
def _bar(title: str) -> Iterator[Update]:
    from rich.progress import BarColumn, Progress, TextColumn

    print(title, file=sys.stderr)
    columns = BarColumn(bar_width=12), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, planned, status: bar.update(task, completed=done, total=planned, description=status)


@contextmanager
def _lines(title: str) -> Iterator[Update]:
    due = 0.0

    def show(done: float, planned: float, status: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            print(f"{title}: {status}", file=sys.stderr, flush=True)

    yield show
