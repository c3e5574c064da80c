"""A sweep's tables for the terminal, as Markdown and as JSON."""

import json
import re
from collections.abc import Mapping, Sequence

from mmcli.display.terminal import console, plain
from mmcli.training.sweeps.report import Table, Value

_MARKDOWN_SYNTAX = re.compile(r"[\\|*`<\[]")


def show_tables(tables: Sequence[Table]) -> None:
    from rich import box
    from rich.table import Table as Grid

    terminal = console()
    for table in tables:
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        for index, (name, numeric) in enumerate(zip(table.columns, _numeric_columns(table), strict=True)):
            if numeric:  # its heading may wrap, but never a figure
                width = max(map(len, [*name.split(), *(_text(row[index]) for row in table.rows)]))
                grid.add_column(name, justify="right", width=width)
            else:
                grid.add_column(name, overflow="fold")
        for row in table.rows:
            grid.add_row(*map(_text, row))
        terminal.print(plain(table.title), style="bold")
        if table.rows:
            terminal.print(grid)
        for note in table.notes:
            terminal.print(plain(note))
        terminal.print()


def as_markdown(tables: Sequence[Table]) -> str:
    def line(cells: Sequence[Value]) -> str:
        return f"| {' | '.join(_escape(_text(cell)) for cell in cells)} |"

    blocks = []
    for table in tables:
        rule = ["---:" if numeric else "---" for numeric in _numeric_columns(table)]
        blocks.append(f"### {_escape(table.title)}")
        if table.rows:
            blocks.append("\n".join(map(line, [table.columns, rule, *table.rows])))
        blocks += map(_escape, table.notes)
    return "\n\n".join(blocks)


def as_json(experiment: str, quick: bool, tables: Sequence[Table], failed: Mapping[str, str]) -> str:
    def row(table: Table, values: Sequence[Value]) -> dict[str, Value]:
        rounded = (round(value, 4) if isinstance(value, float) else value for value in values)
        return {name: None if value == "" else value for name, value in zip(table.columns, rounded, strict=True)}

    return json.dumps(
        {
            "experiment": experiment,
            "quick": quick,
            "tables": [
                {"title": table.title, "rows": [row(table, values) for values in table.rows], "notes": table.notes}
                for table in tables
            ],
            "failed": [{"run": name, "error": error} for name, error in failed.items()],
        }
    )


def _text(value: Value) -> str:
    if value is None:
        return "not run"
    return f"{value:.2f}" if isinstance(value, float) else plain(str(value))


def _escape(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", plain(text))


def _numeric_columns(table: Table) -> list[bool]:
    return [any(not isinstance(row[index], str) for row in table.rows) for index in range(len(table.columns))]
