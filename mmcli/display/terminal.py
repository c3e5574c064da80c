"""Consoles on which users' text stays text."""

import re
import sys
from typing import TYPE_CHECKING

from mmcli.errors import InputError, MmcliError

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_ERROR = 1000
_EXCERPT = 56  # characters around a fault, so that the caret lines up on a narrow terminal


def plain(text: str) -> str:
    """Shows each control character as one visible character, so that none reaches the terminal."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def console(*, stderr: bool = False) -> "Console":
    """Reads no markup or emoji codes. Users' text still has to pass through `plain`."""
    from rich.console import Console  # here, so that JSON output does not pay for Rich

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def warn(message: str) -> None:
    print(f"warning: {plain(message)}", file=sys.stderr)


def show_error(error: MmcliError) -> None:
    message = str(error)
    if len(message) > _LONGEST_ERROR:  # it quotes something huge; its two ends say where and what
        message = f"{message[: _LONGEST_ERROR // 2]} ... {message[-_LONGEST_ERROR // 2 :]}"
    print(f"error: {plain(message)}", file=sys.stderr)
    if isinstance(error, InputError) and error.source is not None and error.column is not None:
        from rich.cells import cell_len

        start = max(0, min(error.column - _EXCERPT // 2, len(error.source) - _EXCERPT))
        excerpt = plain(error.source[start : start + _EXCERPT])
        offset = error.column - 1 - start
        print(f"  {excerpt}\n  {' ' * cell_len(excerpt.ljust(offset)[:offset])}^", file=sys.stderr)
