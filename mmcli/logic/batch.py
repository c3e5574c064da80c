"""A file of queries: on each line a sentence, or a JSON object with premises and a conclusion."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from mmcli.errors import InputError, MmcliError
from mmcli.files import STANDARD_INPUT, name_of, read_lines
from mmcli.logic import limits
from mmcli.logic.problem import Problem
from mmcli.logic.reading import read_problem, without_comment, without_list_mark

_JSON = re.compile(r"""\s*\{\s*(?:\}|["']\w*["']?\s*(?::|$))""")
_WHOLE_JSON = re.compile(r'\s*(?:[\[{]\s*$|\[\s*\{\s*"\w+"\s*:)')
_LOT_CHARACTERS = 10_000
_SHAPE = '{"premises": ["a or b", "not a"], "conclusion": "b"}'


def batch_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered from 1, as they arrive. Blank lines and comments are not queries."""
    is_empty = True
    for number, line in enumerate(read_lines(path, limits.FILE_CHARACTERS), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if is_empty and _WHOLE_JSON.match(line):
                raise InputError(f"{name_of(path)} is one JSON document; give one query a line, as in {_SHAPE}")
            is_empty = False
            yield number, line
    if is_empty:
        raise InputError(f"{name_of(path)} holds no queries")


def read_batch(path: Path) -> Iterator[dict[int, Problem | MmcliError]]:
    """A few hundred lines at a time, by number. Standard input goes singly, as its writer may wait for each answer."""
    lot: dict[int, Problem | MmcliError] = {}
    size = 0
    try:
        for number, line in batch_lines(path):
            try:
                lot[number] = read_query(line)
            except MmcliError as error:
                lot[number] = error
            if (size := size + len(line)) > _LOT_CHARACTERS or path == STANDARD_INPUT:
                yield lot
                lot, size = {}, 0
    except MmcliError:
        yield lot  # what came before a fault in the file itself is still answered
        raise
    yield lot


def read_query(line: str) -> Problem:
    if not _JSON.match(line):
        return read_problem([without_list_mark(without_comment(line))])
    try:
        fields = {key.strip().lower(): value for key, value in json.loads(line).items()}
    except json.JSONDecodeError as error:
        raise InputError(f"column {error.colno}: not valid JSON; expected {_SHAPE}") from None
    except (ValueError, RecursionError):
        raise InputError(f"not valid JSON; expected {_SHAPE}") from None
    premises, conclusion = fields.get("premises"), fields.get("conclusion")
    if isinstance(premises, str):
        premises = [premises]
    if not isinstance(premises, list) or not all(isinstance(premise, str) for premise in premises):
        raise InputError(f'"premises" must be a list of sentences, as in {_SHAPE}')
    if not isinstance(conclusion, str | None):
        raise InputError('"conclusion" must be a sentence or null')
    # Other fields, such as an id, are the caller's own; but these were surely meant for us.
    if mistaken := [key for key in fields if key.startswith(("concl", "assum")) and key != "conclusion"]:
        raise InputError(f"there is no field {mistaken[0]!r}; expected {_SHAPE}")
    return read_problem(premises, conclusion)
