"""Reading users' text, and writing files so that a failure leaves the old one whole."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from mmcli.errors import InputError, LimitError

STANDARD_INPUT = Path("-")


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_lines(path: Path, longest: int) -> Iterator[str]:
    """The lines of a UTF-8 file, or of standard input for "-", as they arrive and without their endings."""
    name = name_of(path)
    try:
        if path != STANDARD_INPUT:
            with path.open("rb") as stream:
                yield from lines_of(stream, name, longest)
        elif sys.stdin is None:
            raise InputError("standard input is closed")
        else:
            yield from lines_of(sys.stdin.buffer, name, longest)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None


def lines_of(stream: IO[bytes], name: str, longest: int) -> Iterator[str]:
    """As `read_lines`, from a stream that is open already and is left open."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig")
    try:
        for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
            line = line.removesuffix("\n")
            if len(line) > longest:
                raise LimitError(f"{name}, line {number}: longer than the limit of {longest:,} characters")
            if "\0" in line:
                raise InputError(f"{name} is not UTF-8 text; save it as UTF-8")
            yield line
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    finally:
        if not stream.closed:
            text.detach()


def check_writable(path: Path) -> None:
    """Refuses a bad destination before any long work is spent on it."""
    if os.path.isdir(path):
        raise InputError(f"cannot write {path}: it is a folder")
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"cannot write {path}: it is not a regular file")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    with _draft_for(path) as draft:
        draft.touch()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose content takes the place of `path` only once all of it is on disk."""
    check_writable(path)
    with _draft_for(path) as draft:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if os.path.exists(path):
            shutil.copymode(path, draft)
        draft.replace(os.path.realpath(path))


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
