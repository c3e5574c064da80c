"""The command line: its commands, and the one place where an error becomes a message and an exit code."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NoReturn

import typer

from mmcli import __version__
from mmcli.cli import babi, evaluate, generate, models, query, reproduce, shell, train
from mmcli.display.terminal import show_error
from mmcli.errors import FAILED, InputError, LimitError, MmcliError

COMMANDS: dict[str, Callable[..., None]] = {
    "query": query.query,
    "babi": babi.babi,
    "shell": shell.shell,
    "train": train.train,
    "eval": evaluate.evaluate,
    "models": models.models,
    "generate": generate.generate,
    "reproduce": reproduce.reproduce,
}

app = typer.Typer(
    name="mmcli",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mmcli {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Answer logic sentences and short stories with small neural networks, and show their mental models.

    \b
    Example:
      mmcli query "(x1 or x2) and not x1"
    """


def _reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except MmcliError as error:
            sys.stdout.flush()
            show_error(error)
            raise typer.Exit(error.exit_code) from None

    return run


for _name, _command in COMMANDS.items():
    app.command(_name)(_reporting_errors(_command))


def main() -> None:
    # The matrices are small: a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting among freshly imported modules, and again at exit, would take a sixth of a query's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if sys.stdout is None:
        _stop(InputError("standard output is closed"))
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except MemoryError:
        _stop(LimitError("ran out of memory"))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries the unwritten output again at exit
        if isinstance(error, BrokenPipeError):
            sys.exit(FAILED)
        _stop(InputError(f"{error.filename or 'the output was not written'}: {error.strerror or error}"))


def _stop(error: MmcliError) -> NoReturn:
    show_error(error)
    sys.exit(error.exit_code)
