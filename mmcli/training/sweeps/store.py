"""A sweep's results file: JSON Lines, one finished run a line, only ever appended to."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, get_origin, get_type_hints

from mmcli.errors import InputError
from mmcli.files import check_writable, read_lines

FORMAT = 1
LONGEST_LINE = 1_000_000


@dataclass(frozen=True)
class Result:
    cell: str
    seed: int
    model: str
    tasks: list[int]
    settings: dict[str, Any]  # changes to the model's defaults
    data: str
    device: str
    seconds: float  # CPU time of training and scoring
    accuracy: dict[str, float]  # as in the checkpoint
    training: dict[str, Any]  # as in the checkpoint
    notes: dict[str, Any]  # from the run's `describe`


Results = Mapping[str, list[Result]]  # by cell

_KINDS = {name: get_origin(kind) or kind for name, kind in get_type_hints(Result).items()} | {"seconds": int | float}


def read_results(path: Path, warn: Callable[[str], None]) -> list[Result]:
    """A line that a kill or a full disk cut short costs that one run, which is done again."""
    if not os.path.exists(path):
        return []
    results = []
    for number, line in enumerate(read_lines(path, LONGEST_LINE), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict) and isinstance(record.get("format"), int) and record["format"] > FORMAT:
            raise InputError(f"{path}, line {number}: results format {record['format']}; this mmcli reads {FORMAT}")
        if _is_result(record):
            results.append(Result(**{name: record[name] for name in _KINDS}))
        else:
            warn(f"{path}, line {number}: not a whole result, so it is left out")
    return results


def prepare(path: Path) -> None:
    """Makes the file's folder, and refuses a bad one before any training."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path.parent}: {error.strerror}") from None
    check_writable(path)


def append_result(path: Path, result: Result) -> None:
    """One write in append mode, so that sweeps over different cells can share the file."""
    line = json.dumps({"format": FORMAT} | asdict(result)).encode() + b"\n"
    try:
        with path.open("a+b") as stream:
            stream.seek(max(0, stream.tell() - 1))
            stream.write(line if stream.read(1) in (b"", b"\n") else b"\n" + line)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _is_result(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and all(isinstance(record.get(name), kind) for name, kind in _KINDS.items())
        and 0 <= record["seconds"] < 1e9
        and _are_fractions(record["accuracy"])
        and _are_fractions(record["training"].get("tasks", {}))
    )


def _are_fractions(figures: Any) -> bool:
    return isinstance(figures, dict) and all(isinstance(x, int | float) and 0 <= x <= 1 for x in figures.values())
