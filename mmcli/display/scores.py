"""The result of `mmcli eval`."""

from typing import TYPE_CHECKING

from rich import box
from rich.table import Column, Table

from mmcli.display.prose import counted
from mmcli.display.terminal import console, plain

if TYPE_CHECKING:
    from mmcli.training.registry import Score


def percent(fraction: float) -> str:
    """Only a perfect score reads as 100%."""
    return f"{fraction if fraction == 1 else min(fraction, 0.9999):.2%}"


def show_score(model: str, score: "Score") -> None:
    table = Table(
        Column("Task", "Mean", overflow="fold"),
        Column("Accuracy", percent(score.accuracy), justify="right", no_wrap=True),
        box=box.SIMPLE,
        show_edge=False,
        pad_edge=False,
        show_footer=len(score.tasks) > 1,
    )
    for task, accuracy in score.tasks.items():
        table.add_row(plain(task), percent(accuracy))
    print(plain(f"{model}: the network alone, on {counted(score.count, 'example')}"))
    console().print(table)
    for name, value in score.details.items():
        print(plain(f"{name.replace('_', ' ')}: {_detail(value)}"))


def _detail(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_detail(item)}" for name, item in value.items())
    return f"{value:.4g}" if isinstance(value, float) else str(value)
