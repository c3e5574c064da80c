"""Lines of text that wrap to the console."""

import textwrap

from rich.cells import cell_len
from rich.console import Console

from mmcli.display.terminal import plain


def say(console: Console, text: str, style: str = "", lead: str = "", hanging: str | None = None) -> None:
    lines = [lead + plain(text)]
    if cell_len(lines[0]) > console.width:
        indent = " " * len(lead) if hanging is None else hanging
        width = max(console.width, len(lead) + 20)
        lines = textwrap.wrap(plain(text), width, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
    console.out("\n".join(lines), style=style or None)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
