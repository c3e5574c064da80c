"""Data sets as JSON Lines: a pair of sub-sentences and its mental models on each line."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from mmcli.errors import InputError, LimitError
from mmcli.files import name_of, read_lines
from mmcli.logic.formula import Formula, variables
from mmcli.logic.grammar import parse
from mmcli.logic.mmnet.datasets import MAX_ROWS, SPLITS, Dataset, Row
from mmcli.logic.mmnet.labels import as_cube, as_model
from mmcli.logic.mmnet.network import MAX_MODELS
from mmcli.logic.mmnet.symbols import MAX_VARIABLES, unreadable

FORMAT = 1

_LONGEST_LINE = 100_000
_EXAMPLE = '{"premises": ["x1 or x2", "not x1"], "models": [{"x1": false, "x2": true}]}'

_Models = tuple[tuple[tuple[str, bool], ...], ...]


def dataset_lines(dataset: Dataset) -> Iterator[str]:
    text = cache(str)
    for first, second, label, split in dataset.rows:
        models = [as_model(cube, dataset.variables) for cube in label]
        yield json.dumps({"format": FORMAT, "premises": [text(first), text(second)], "models": models, "split": split})


def read_dataset(path: Path) -> Dataset:
    """The labels are taken as they stand. Either every row names its split, or none does."""
    names: set[str] = set()

    @cache
    def sentence(text: str) -> Formula:
        formula = parse(text)
        if problem := unreadable(formula):
            raise LimitError(f"a network of the mmNet paper {problem}")
        names.update(variables(formula))
        if len(names) > MAX_VARIABLES:
            raise LimitError(f"more variables than the limit of {MAX_VARIABLES} for a data set")
        return formula

    records: list[tuple[Formula, Formula, _Models, str | None]] = []
    shared: dict[_Models, _Models] = {}  # many rows have the same label
    for number, line in enumerate(read_lines(path, _LONGEST_LINE), 1):
        if not line.strip():
            continue
        place = f"{name_of(path)}, line {number}"
        try:
            first, second, models, split = _record(line, sentence)
            if stray := {name for model in models for name, _ in model} - names:
                raise InputError(f"a model names {min(stray)!r}, which no premise so far has")
            if records and (split is None) != (records[0][3] is None):
                raise InputError('give "split" on every row or on none')
            if len(records) == MAX_ROWS:
                raise LimitError(f"more rows than the limit of {MAX_ROWS:,}")
        except InputError as error:
            raise InputError(f"{place}: {error}", error.source, error.column) from None
        except LimitError as error:
            raise LimitError(f"{place}: {error}") from None
        records.append((first, second, shared.setdefault(models, models), split))
    if not records:
        raise InputError(f"{name_of(path)} holds no rows")

    ordered = tuple(sorted(names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)))
    labels = {models: tuple(as_cube(dict(model), ordered) for model in models) for models in shared}
    return Dataset(path.name, ordered, [Row(a, b, labels[models], split) for a, b, models, split in records])


def _record(line: str, sentence: Callable[[str], Formula]) -> tuple[Formula, Formula, _Models, str | None]:
    try:
        row = {key.lower(): value for key, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError):
        raise InputError(f"expected one JSON object a line, such as {_EXAMPLE}") from None
    if row.get("format") not in (None, FORMAT, str(FORMAT)):
        raise InputError(f"this row has format {row['format']!r:.20}; this mmcli reads format {FORMAT}")
    premises, split = row.get("premises"), row.get("split")
    if not (isinstance(premises, list) and len(premises) == 2 and all(isinstance(text, str) for text in premises)):
        raise InputError('"premises" must list two sub-sentences')
    if split is not None and (split := str(split).strip().lower()) not in SPLITS:
        raise InputError(f'"split" must be one of {", ".join(SPLITS)}')
    return sentence(premises[0]), sentence(premises[1]), _models(row.get("models")), split


def _models(models: Any) -> _Models:
    if not isinstance(models, list) or not all(
        isinstance(model, dict) and all(isinstance(truth, bool) for truth in model.values()) for model in models
    ):
        raise InputError('"models" must be a list such as [{"x1": false, "x2": true}]')
    if not all(models):
        raise InputError("an empty model is the networks' end token, so a tautology cannot be a row")
    if len(models) > MAX_MODELS:
        raise LimitError(f"more models than the limit of {MAX_MODELS} for a row")
    return tuple(dict.fromkeys(tuple(sorted(model.items())) for model in models))
