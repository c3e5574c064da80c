"""Lines of text that wrap to the console."""

import re
import textwrap

from rich.cells import cell_len
from rich.console import Console

from mmcli.display.terminal import plain


def say(console: Console, text: str, style: str = "", lead: str = "", hanging: str | None = None) -> None:
    lines = [lead + plain(text)]
    if cell_len(lines[0]) > console.width:
        indent = " " * len(lead) if hanging is None else hanging
        width = max(console.width, len(lead) + 20)
        bound = re.sub(r"\bnot ", "not\0", plain(text))  # a line that ended in "not" would mislead
        lines = textwrap.wrap(bound, width, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
    console.out("\n".join(lines).replace("\0", " "), style=style or None)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
