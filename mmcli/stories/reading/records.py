"""Stories from JSON and JSON Lines, in the shapes that bAbI, BABILong and StepGame circulate in."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from mmcli.errors import InputError, LimitError
from mmcli.stories.reading.limits import MAX_CHARACTERS, MAX_JSON_CONTAINERS, check_story_size
from mmcli.stories.reading.sentences import split_book, split_item, tidy
from mmcli.stories.reading.text import text_stories
from mmcli.stories.story import Line, Story

STORY_FIELDS = ("story", "passage", "context", "input", "facts", "sentences", "text")
QUESTION_FIELDS = ("question", "query")
_ANSWER_FIELDS = ("answer", "target", "label")
_SPACE = re.compile(r"[\s,\ufeff]*")


def json_stories(lines: Iterator[str], name: str, first_line: int) -> Iterator[tuple[str | None, Story]]:
    """Each story with the task or skill that its record names, if any."""
    for line, value in _values(lines, name, first_line):
        records = _records(value)
        for position, record in enumerate(records, 1):
            place = f"{name}, record {position}" if len(records) > 1 else f"{name}, line {line}"
            if not _is_record(record):
                raise InputError(f'{place}: expected an object with a "story", "passage" or "input" field')
            record = {key.lower(): field for key, field in record.items()}
            task = _first(record, ("task", "skill"))
            label = str(task).removeprefix("qa") if isinstance(task, int | str) else None
            for story in _stories(record, place):
                yield label, story


def _values(lines: Iterator[str], name: str, first_line: int) -> Iterator[tuple[int, Any]]:
    """JSON Lines are read one by one. A value that spans lines needs the whole file."""
    first = next(lines)
    if re.match(r"\s*\{", first) and first.rstrip().endswith("}"):
        for number, line in enumerate(chain([first], lines), first_line):
            yield from _decode(line, name, number)
        return
    document = io.StringIO()
    for line in chain([first], lines):
        document.write(f"{line}\n")
        if document.tell() > MAX_CHARACTERS:
            raise LimitError(f"{name} is past the limit of {MAX_CHARACTERS:,} characters for JSON; use JSON Lines")
    text = document.getvalue()
    document.close()
    yield from _decode(text, name, first_line)


def _decode(text: str, name: str, line: int) -> Iterator[tuple[int, Any]]:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise LimitError(f"{name}, line {line}: more than the limit of {MAX_JSON_CONTAINERS:,} lists and objects")
    decoder, end, counted, current = json.JSONDecoder(strict=False), 0, 0, line
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        current, counted = current + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"{name}, line {line + error.lineno - 1}, column {error.colno}"
            raise InputError(f"{place}: not valid JSON ({error.msg.removesuffix(' at').lower()})") from None
        except (RecursionError, ValueError):
            raise InputError(f"{name}, line {current}: JSON nested too deeply, or with too long a number") from None
        yield current, value


def _is_record(value: Any) -> bool:
    return isinstance(value, dict) and any(key.lower() in STORY_FIELDS for key in value)


def _records(value: Any) -> list[Any]:
    """The records in an array, in an object keyed "0", "1", ..., or in the one array that an object wraps."""
    if isinstance(value, list):
        return [{"story": value}] if value and all(isinstance(item, str) for item in value) else value
    if isinstance(value, dict) and not _is_record(value):
        arrays = [field for field in value.values() if isinstance(field, list) and field and _is_record(field[0])]
        if len(arrays) == 1:
            return arrays[0]
        if any(map(_is_record, value.values())):
            return list(value.values())
    return [value]


def _first(record: dict[str, Any], names: Iterable[str]) -> Any:
    return next((record[name] for name in names if record.get(name) is not None), None)


def _stories(record: dict[str, Any], place: str) -> Iterator[Story]:
    body, question = _first(record, STORY_FIELDS), _first(record, QUESTION_FIELDS)
    if isinstance(body, dict):
        yield _from_columns(body, place)
        return
    if not isinstance(body, str) and not (isinstance(body, list) and all(isinstance(item, str) for item in body)):
        raise InputError(f"{place}: the story must be text or a list of sentences")
    if question is None:  # then the story holds its own
        text = body if isinstance(body, str) else "\n".join(f"- {tidy(item)}" for item in body)
        yield from text_stories(io.StringIO(text, newline=None), place)
        return
    if not isinstance(question, str) or not tidy(question):
        raise InputError(f"{place}: the question must be text, and not empty")

    lines = []
    for line in _statements(body, body is record.get("input"), place):
        lines.append(line)
        check_story_size(place, len(lines))
    answer = _answer(_first(record, _ANSWER_FIELDS), place)
    support = _numbers(_first(record, ("support", "supporting_ids")) or [], place)
    number = len(body) + 1 if isinstance(body, list) else lines[-1].number + 1 if lines else 1
    yield Story((*lines, Line(number, tidy(question), True, answer, support)))


def _statements(body: str | list[str], is_book: bool, place: str) -> Iterator[Line]:
    """Only the record's own question is asked, so one in the story is a sentence like any other."""
    if isinstance(body, list):
        for number, item in enumerate(body, 1):
            yield from (Line(number, sentence) for sentence in split_item(tidy(item).removeprefix(f"{number} ")))
    elif is_book and "." in body and not body.startswith(("1 ", "1. ")):
        check_story_size(place, body.count(". "))
        yield from (Line(number, sentence) for number, sentence in enumerate(split_book(body), 1))
    else:
        for story in text_stories(io.StringIO(body, newline=None), place):
            yield from (Line(line.number, line.text) if line.is_question else line for line in story.lines)


def _from_columns(columns: dict[str, Any], place: str) -> Story:
    """The parallel lists of Hugging Face's facebook/babi_qa."""
    texts = columns.get("text")
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts) or not any(map(tidy, texts)):
        raise InputError(f'{place}: "story" must have a list of sentences as its "text"')
    check_story_size(place, len(texts))
    defaults = {
        "id": list(range(1, len(texts) + 1)),
        "type": [int(text.rstrip().endswith("?")) for text in texts],
        "answer": [None] * len(texts),
        "supporting_ids": [[]] * len(texts),
    }
    lists = [columns.get(key, default) for key, default in defaults.items()]
    if not all(isinstance(column, list) and len(column) == len(texts) for column in lists):
        raise InputError(f'{place}: the lists in "story" must all be as long as its "text"')
    lines = []
    for text, number, kind, answer, support in zip(texts, _numbers(lists[0], place), *lists[1:], strict=True):
        line = Line(number, tidy(text))
        if kind in (1, "1", "question"):
            line = replace(line, is_question=True, expected=_answer(answer, place), support=_numbers(support, place))
        if line.text:
            lines.append(line)
    return Story(tuple(lines))


def _answer(value: Any, place: str) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return "yes" if value else "no"
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str | int) for item in items):
        raise InputError(f"{place}: the answer must be text, a whole number or a list of them")
    return ",".join(tidy(str(item)) for item in items) or None


def _numbers(values: Any, place: str) -> tuple[int, ...]:
    if isinstance(values, str):
        values = values.split()
    if not isinstance(values, list) or not all(
        isinstance(value, int | str) and re.fullmatch(r"\d{1,9}", str(value)) for value in values
    ):
        raise InputError(f"{place}: line numbers must be a list of whole numbers")
    return tuple(map(int, values))
