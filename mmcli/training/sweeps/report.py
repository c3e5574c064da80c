"""Tables of results, apart from how they are shown."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from mmcli.training.sweeps.store import Result, Results

Value = str | int | float | None  # None is shown as "not run"; "" is a blank

FIGURES = ("mean", "spread", "seeds", "seconds")  # the columns that `figures` fills
FIGURES_NOTE = "Accuracy in %. Spread is the standard deviation over seeds; seconds are CPU time for one run."


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]  # distinct, since they are the keys of a row in JSON
    rows: Sequence[Sequence[Value]]
    notes: Sequence[str] = ()  # paragraphs under the table


def tested(result: Result) -> float | None:
    return result.accuracy.get("test")


def percentages(results: Sequence[Result], measure: Callable[[Result], float | None] = tested) -> list[float]:
    return [100 * figure for result in results if (figure := measure(result)) is not None]


def mean(results: Sequence[Result], measure: Callable[[Result], float | None] = tested) -> float | None:
    """The mean over seeds of a fraction, as a percentage."""
    values = percentages(results, measure)
    return fmean(values) if values else None


def figures(results: Sequence[Result], measure: Callable[[Result], float | None] = tested) -> tuple[Value, ...]:
    """For a row such as `("single", 100.0, *figures(results[cell]))` under `("model", "published", *FIGURES)`."""
    values = percentages(results, measure)
    if not values:
        return None, "", 0, ""
    spread = stdev(values) if len(values) > 1 else ""
    return fmean(values), spread, len(values), round(fmean(result.seconds for result in results))


def data_note(results: Results) -> list[str]:
    """What the runs were trained on, with its credit."""
    sources = dict.fromkeys(result.data for cell in results.values() for result in cell)
    parts = defaultdict(list)  # a credit stands once, with every part of that data which was used
    for source in sources:
        credit, _, part = source.partition("), ")
        parts[f"{credit})" if part else credit].append(part)
    return [f"Data: {credit}{': ' * any(used)}{'; '.join(used)}." for credit, used in parts.items()]
