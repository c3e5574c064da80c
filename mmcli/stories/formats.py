"""Stories from a file or a text."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mmcli.files import read_lines
from mmcli.stories.story import Line, Story


MAX_LINE = 2**26


def read_stories(path: Path) -> Iterator[Story]:
    return (story for _, story in stories_by_task(read_lines(path, 2**25), str(path)))


def stories_in(text: str) -> Iterator[Story]:
    return (story for _, story in stories_by_task(text.splitlines(), "the text"))


def stories_by_task(rows: Iterable[str], name: str) -> Iterator[tuple[str | None, Story]]:
    lines: list[Line] = []
    for row in filter(str.strip, rows):
        head, _, rest = row.partition(" ")
        number, row = (int(head), rest) if head.isdecimal() else (len(lines) + 1, row)
        if number == 1 and lines:
            yield None, Story(tuple(lines))
            lines = []
        text, answer, support, *_ = [*row.split("\t"), "", ""]
        asks = bool(answer) or text.strip().endswith("?")
        lines.append(Line(number, text.strip(), asks, answer or None, tuple(map(int, support.split()))))
    if lines:
        yield None, Story(tuple(lines))
