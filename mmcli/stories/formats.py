"""Stories from a file or a text, in whichever format it is. docs/formats.md describes the formats."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path

from mmcli.errors import InputError
from mmcli.files import name_of, read_lines
from mmcli.stories.reading.limits import MAX_CHARACTERS
from mmcli.stories.reading.records import QUESTION_FIELDS, STORY_FIELDS, json_stories
from mmcli.stories.reading.text import text_stories
from mmcli.stories.story import Story

_ASIDE = re.compile(r"\s*+(?:$|```\w*\s*$|//|#+ )")  # blank, a Markdown fence or a comment
_JSON = re.compile(r'\s*(?:\{\s*(?:["\'}]|$)|\[\s*(?:[{\["]|\]\s*$|$))')


def read_stories(path: Path) -> Iterator[Story]:
    """The stories of a file, or of standard input for "-", each as soon as its end has been read."""
    return (story for _, story in stories_by_task(read_lines(path, MAX_CHARACTERS), name_of(path)))


def stories_in(text: str) -> Iterator[Story]:
    lines = (line.removesuffix("\n") for line in io.StringIO(text.removeprefix("\ufeff"), newline=None))
    return (story for _, story in stories_by_task(lines, "the text"))


def stories_by_task(lines: Iterable[str], name: str) -> Iterator[tuple[str | None, Story]]:
    """Each story with its task, which only JSON records name. The first real line shows the format."""
    lines = iter(lines)
    number, first = next((pair for pair in enumerate(lines, 1) if not _ASIDE.match(pair[1])), (1, ""))
    if _JSON.match(first):
        yield from json_stories(chain([first], ("" if _ASIDE.match(line) else line for line in lines)), name, number)
        return
    columns = {column.strip('" ') for column in re.split(r"[,;\t]", first[:500].lower())}
    if columns.intersection(STORY_FIELDS) and columns.intersection(QUESTION_FIELDS):
        raise InputError(f"{name} is a table; save it as JSON Lines, with its columns as fields")
    for story in text_stories(chain(repeat("", number - 1), [first], lines), name):
        yield None, story
