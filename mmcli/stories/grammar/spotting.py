"""Finds entities in wording that the grammar does not know: by capitals and articles, or by a user's pattern."""

import re
import signal
import threading

from mmcli.errors import InputError, LimitError
from mmcli.stories.clause import Clause, Parser
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.parser import StoryParser
from mmcli.stories.grammar.references import key_of
from mmcli.stories.limits import PATTERN_SECONDS
from mmcli.stories.story import Line

GRAMMAR, CAPITALS = "grammar", "capitals"

_CLOSED = lx.FUNCTION_WORDS | lx.DETERMINERS | lx.COPULAS | lx.DO | lx.HAVE | lx.MODALS | lx.ASIDES | lx.PRONOUNS
_WORD = r"\w+(?:-\w+)*"


def parser_for(entities: str) -> Parser:
    """A parser for one story. `entities` is "grammar", "capitals" or a regular expression."""
    if entities == GRAMMAR:
        return StoryParser()
    if entities == CAPITALS:
        return Spotter(None)
    try:
        return Spotter(re.compile(entities))
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"--entities is not a regular expression: {error}") from None


class Spotter:
    """A sentence is one clause, and every word but its entities stays in the form."""

    def __init__(self, pattern: re.Pattern[str] | None) -> None:
        self._pattern = pattern
        self.names: dict[str, str] = {}

    def parse(self, line: Line) -> list[Clause]:
        text = line.text
        spans = _matches(self._pattern, line) if self._pattern else _capitals(text)
        words: list[str] = []
        slots: dict[str, int] = {}
        position = 0
        for start, end in spans:
            if start < end:
                key = key_of(text[start:end])
                self.names.setdefault(key, text[start:end])
                words += [*_plain_words(text[position:start]), f"_{slots.setdefault(key, len(slots) + 1)}"]
                position = end
        return [Clause(" ".join(words + _plain_words(text[position:])), tuple(slots), line=line.number)]


def _matches(pattern: re.Pattern[str], line: Line) -> list[tuple[int, int]]:
    """The pattern may come from anyone's checkpoint and backtrack for years. Only a signal interrupts `re`."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        return [match.span() for match in pattern.finditer(line.text)]

    def give_up(*_: object) -> None:
        raise LimitError(f"line {line.number}: the --entities pattern took more than the limit of {PATTERN_SECONDS} s")

    earlier = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATTERN_SECONDS)
    try:
        return [match.span() for match in pattern.finditer(line.text)]
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def _plain_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in lx.ARTICLES]


def _capitals(text: str) -> list[tuple[int, int]]:
    """Each run of capitalised words, and each word after an article unless it relates two others ("the aunt of")."""
    matches = list(re.finditer(_WORD, text))
    words = ["", *(match[0].lower() for match in matches), ""]
    spans: list[tuple[int, int]] = []
    for index, match in enumerate(matches):
        before, word, after = words[index : index + 3]
        if match[0][0].isupper() and (index > 0 or word not in _CLOSED):
            joined = bool(spans) and text[spans[-1][1] : match.start()] == " " and text[spans[-1][0]].isupper()
            spans.append((spans.pop()[0] if joined else match.start(), match.end()))
        elif before in lx.ARTICLES and after != "of":
            spans.append(match.span())
    return spans
