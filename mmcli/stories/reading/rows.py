"""The rows of a text file: their numbers, bullets and labels, and where one story's rows end."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from mmcli.stories.reading.clues import SPAN, asks
from mmcli.stories.reading.limits import MAX_CHARACTERS, MAX_SENTENCES, check_story_size
from mmcli.stories.story import Line

_BABI = re.compile(r"(\d{1,7}) ((?:\w[\w,'-]*+ ?)++)(?:\.|\? ?\t([\w,-]++)\t(\d{1,7}+(?: \d{1,7}+)*+))")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text saved from a terminal
_RULE = re.compile(r"(?:[-–—] ?){3,}+")
_NUMBER = re.compile(
    r"(?:(?:line|sentence|fact|step|s|f) ?(?=\d+[:.)])|[(\[#])?(\d{1,7})"
    r"(?:(\.\)|[)\]]|[.:](?!\d)|\s[-–—](?=\s)|[-–—,;|](?=\s|(?-i:[A-Z])))\s*|\s+)(?=\S)",
    re.IGNORECASE,
)
_NEXT_NUMBER = re.compile(r"(?<=[.?!:]) +(?=\(?(\d{1,7})[.)]? [A-Z])")
_BULLET = re.compile(
    r"(?:(?:[-+>–—]|\*(?!\*))\s*(?!\d)|[-+*>–—]\s+|[•◦▪‣·●○■□➤→\uf0b7]\s*|\[[ x]\]\s+"
    r"|\(?(?:[a-zA-Z]|[ivx]{2,5})\)\s+|(?:[a-z]|[ivx]{2,5})\.\s+){1,4}"
)
_LABEL = re.compile(
    r"""(?: (?P<question>q|question) \ ?\d* \ ?(?::|[.)]\s|-\s)
          | (?P<story>story|example) \ \#?\d+ \s*(?:[:.)–—-]|$)
          | (?P<title>title) \ ?:
          | (?P<key>answers|answer\ key) \ ?:?$
          | (?:story|context|passage|facts?|text|questions|statements?) \ ?(?::|$)
        )\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r"#{1,6}(?!\d)\s*|//\s*")
_EMPHASIS = re.compile(r"\*\*|^```\w*$|^=+ | =+$")


class Kind(Enum):
    TEXT = auto()
    QUESTION = auto()  # labelled "Q:"
    HEADING = auto()
    NEW_STORY = auto()  # "Story 2"
    ANSWER_KEY = auto()  # "Answers:"


@dataclass(slots=True)
class Row:
    raw: str
    text: str  # without number, bullet or label; it may be empty
    number: int | None = None
    style: str = ""  # what follows the number: "" for bAbI's bare numbers
    marked: bool = False  # a bullet or a label, so not the rest of the row before
    kind: Kind = Kind.TEXT
    after_gap: bool = False
    is_doubtful_title: bool = False
    babi: Line | None = None  # its reading, if it is exactly in bAbI's form

    @property
    def is_question(self) -> bool:
        return self.kind is Kind.QUESTION or "?" in self.text or asks(self.text)


def story_rows(lines: Iterable[str], name: str) -> Iterator[list[Row]]:
    """Each story's rows, as soon as the line that ends it has been read."""
    rows: list[Row] = []
    characters, stops, gap = 0, 0, False
    for position, line in enumerate(lines, 1):
        line = _COLOUR_CODE.sub("", line).strip().strip("\ufeff\u200b\x1a")
        if not line:
            gap = True
        elif _RULE.fullmatch(line):
            yield rows
            rows, characters, stops = [], 0, 0
        else:
            babi = _babi_line(line) if len(line) < SPAN else None
            for row in [Row(line, line.partition(" ")[2], babi.number, babi=babi)] if babi else _rows_of(line):
                row.after_gap, gap = gap, False
                if rows and (row.kind is Kind.NEW_STORY or (row.number in (0, 1) and _restarts(rows, row))):
                    yield rows
                    rows, characters, stops = [], 0, 0
                rows.append(row)
                characters += len(row.raw)
                stops += row.text.count(". ")  # so that a huge paragraph is refused before it is split
                if len(rows) > MAX_SENTENCES or stops > MAX_SENTENCES or characters > MAX_CHARACTERS:
                    check_story_size(f"{name}, line {position}", max(len(rows), stops), characters)
    yield rows


@lru_cache(maxsize=2**15)  # bAbI repeats itself
def _babi_line(line: str) -> Line | None:
    match = _BABI.fullmatch(line)
    if not match or (match[3] and "," in match[2]) or _LABEL.match(line, match.start(2)):
        return None
    if match[3]:
        return Line(int(match[1]), f"{match[2]}?", True, match[3], tuple(map(int, match[4].split())))
    return Line(int(match[1]), f"{match[2]}.", asks(match[2]))


def _rows_of(line: str) -> Iterator[Row]:
    """One row, or several if numbered sentences have been run together."""
    start = 0
    if first := _NUMBER.match(line):
        number = int(first[1])
        for match in _NEXT_NUMBER.finditer(line, first.end()):
            if int(match[1]) == number + 1:
                yield _row(line[start : match.start()])
                start, number = match.end(), number + 1
    yield _row(line[start:])


def _row(line: str) -> Row:
    text = _EMPHASIS.sub("", line).strip() if "**" in line or line[0] in "`=" else line
    row = Row(line, text)
    if not line[0].isdigit():
        if heading := _HEADING.match(text):
            text, row.kind, row.marked = text[heading.end() :], Kind.HEADING, True
        elif bullet := _BULLET.match(text):
            text, row.marked = text[bullet.end() :], True
    if row.kind is Kind.TEXT and (number := _NUMBER.match(text)):
        text, row.number, row.style = text[number.end() :], int(number[1]), number[2] or ""
    if label := _LABEL.match(text):
        text, row.marked = text[label.end() :], True
        kinds = {"question": Kind.QUESTION, "story": Kind.NEW_STORY, "title": Kind.HEADING, "key": Kind.ANSWER_KEY}
        row.kind = kinds.get(label.lastgroup or "", Kind.TEXT)
    if len(text) > 2 and text[0] in '"“' and text[-1] in '"”' and text.count('"') + text.count("“") <= 2:
        text = text[1:-1] if row.number is not None or "?" in text[-2:] or "\t" in text else text
    row.text = text
    return row


def _restarts(rows: list[Row], row: Row) -> bool:
    """Whether a row that starts with 0 or 1 starts a story. Worksheets number their questions from 1 as well."""
    last = rows[-1]
    if last.number is not None and last.number > 1 and not row.after_gap and last.style == row.style:
        return last.is_question or not row.style or not row.is_question
    recent = rows[-50:]
    numbered = [earlier for earlier in recent if earlier.number is not None]
    if last.kind is Kind.ANSWER_KEY or (numbered and row.number == 1 and numbered[-1].number == 0):
        return False
    asked = any(earlier.is_question for earlier in recent)
    if row.is_question:
        adjacent = last.number is not None and not row.style and not row.after_gap
        return adjacent or (asked and any(not earlier.is_question for earlier in numbered) and last.number is not None)
    if not row.style and row.text[:1].islower() and len(numbered) * 2 <= len(recent):
        return False  # "1 apple is on the table."
    if not numbered:
        return last.is_question and last.raw.endswith("?")
    return asked or not row.style or numbered[-1].number != 1  # Markdown lets every item be "1."
