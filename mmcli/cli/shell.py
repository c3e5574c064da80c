"""`mmcli shell`."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mmcli.cli.completion import checkpoint_names
from mmcli.display.terminal import console, show_error, warn
from mmcli.engine import Engine
from mmcli.errors import MmcliError
from mmcli.files import STANDARD_INPUT, read_lines

if TYPE_CHECKING:
    from prompt_toolkit.history import History

    from mmcli.shell import Shell

_LONGEST_LINE = 100_000


def shell(
    engine: Annotated[
        Engine, typer.Option(case_sensitive=False, help="auto: a network answers and an exact engine checks it.")
    ] = Engine.AUTO,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="M", autocompletion=checkpoint_names, help="A model's name or a checkpoint, of stories or of logic."
        ),
    ] = None,
) -> None:
    """Add facts or premises, ask, and undo, at a prompt with history.

    The first lines show whether it is a story or logic. A line that ends in ? is a question or a conclusion, and
    :help lists the commands.

    \b
    Examples:
      mmcli shell
      printf 'a -> b\\na\\nb?\\n:undo\\nb?\\n' | mmcli shell
    """
    from mmcli.checkpoint import load_checkpoint
    from mmcli.shell import Shell

    session = Shell(console(), engine, None if model is None else load_checkpoint(model))
    is_typed = bool(sys.stdin) and sys.stdin.isatty()
    exit_code = 0
    for number, line in enumerate(_typed_lines(session) if is_typed else read_lines(STANDARD_INPUT, _LONGEST_LINE), 1):
        try:
            if not session.enter(line):
                break
        except MmcliError as error:
            if not is_typed:
                error.args, exit_code = (f"line {number}: {error}",), exit_code or error.exit_code
            sys.stdout.flush()
            show_error(error)
        except KeyboardInterrupt:
            if not is_typed:
                raise
        sys.stdout.flush()
    raise typer.Exit(exit_code)


def _typed_lines(session: "Shell") -> Iterator[str]:
    from prompt_toolkit import PromptSession

    prompt: PromptSession[str] = PromptSession(history=_history())
    print("Tell a story or give premises, then ask. :help lists the commands.")
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):  # it drops the line, as in any shell
                yield from prompt.prompt(f"{session.mode or 'mmcli'}> ").splitlines()


def _history() -> "History":
    from prompt_toolkit.history import FileHistory, InMemoryHistory

    path = Path(typer.get_app_dir("mmcli"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError as error:
        warn(f"history will not be kept: cannot write {path}: {error.strerror}")
        return InMemoryHistory()
    return FileHistory(path)
