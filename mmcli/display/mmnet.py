"""What `query --explain` shows of an mmNet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table

from mmcli.display.terminal import plain

if TYPE_CHECKING:
    from mmcli.logic.mmnet.explanation import Explanation

_UNUSED = "-"


def show_explanation(console: Console, explanation: "Explanation") -> None:
    names = [_UNUSED if name is None else plain(name) for name in explanation.variables]

    def table(title: str, before: str, after: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        grid = Table(box=None, padding=(0, 0, 0, 2))
        for heading in (before, *names, *after):
            grid.add_column(heading, justify="left" if heading in ("", "from") else "right", overflow="fold")
        for row in rows:
            grid.add_row(*map(_cell, row))
        console.print(f"\n{plain(title)}")
        console.print(grid)

    console.print(f"Inside {explanation.model} (1 true, -1 false, 0 none)")
    for side, encoding in zip("AB", explanation.sub_sentences, strict=True):
        title = f"Sub-sentence {side}: {encoding.sentence}"
        rows = [(f"{side}{number}", *row.values, row.score) for number, row in enumerate(encoding.rows, 1)]
        if rows:
            table(title, "row", ["score"], rows)
        else:
            console.print(plain(title))
    if explanation.pairings:
        pairings = [(_pair(p.rows), *p.values, p.score, p.fate) for p in explanation.pairings]
        table("Inference layer", "pair", ["score", ""], pairings)
    else:
        console.print("This baseline has no mental models inside, only an LSTM's state.")

    outputs = explanation.outputs
    if not outputs:
        console.print("\nOutput: no models")
    elif any(output.sources for output in outputs):
        steps = [(step, *out.values, ", ".join(map(_pair, out.sources))) for step, out in enumerate(outputs, 1)]
        table("The decoder's choices", "step", ["from"], steps)
    else:
        table("Output", "model", [], [(number, *output.values) for number, output in enumerate(outputs, 1)])


def _pair(rows: tuple[int, int]) -> str:
    return f"A{rows[0]}+B{rows[1]}"


def _cell(value: object) -> str:
    if value is None:
        return _UNUSED
    return f"{value:.2f}" if isinstance(value, float) else str(value)
