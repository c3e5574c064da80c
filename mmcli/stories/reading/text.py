"""Stories from text: numbered sentences, and the answers that go with their questions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from mmcli.stories.reading.clues import SPAN, asks, has_verb, words_of
from mmcli.stories.reading.limits import check_story_size
from mmcli.stories.reading.passages import ANSWER_LABEL, passages
from mmcli.stories.reading.rows import Kind, Row, story_rows
from mmcli.stories.reading.sentences import split_item, tidy
from mmcli.stories.scoring import NUMBER_WORDS
from mmcli.stories.story import Line, Story

_TABS = re.compile(r"\t(?:\s*+(?!\d))?")  # two tabs before digits enclose an empty answer
_SUPPORT = re.compile(r"\d{1,7}(?:[ ,]+\d{1,7})*+")
_SPACED_FIELDS = re.compile(r"([^?]++\?) *(\S[^?]{0,200}?) {2,}(\d[\d ]{0,200})")
_INLINE_QUESTION = re.compile(r"(?:q|question) ?\d* ?: ?", re.IGNORECASE)
_STOCK_ANSWERS = frozenset(
    {*NUMBER_WORDS, "yes", "no", "maybe", "unknown", "nothing", "nobody", "zero", "north", "south", "east", "west"}
    | {"n", "s", "e", "w", "the", "a", "an", "in", "at", "and", "then"}
)


def text_stories(lines: Iterable[str], name: str) -> Iterator[Story]:
    for rows in story_rows(lines, name):
        if found := _as_babi(rows) or _as_typed(rows, name):
            yield Story(tuple(found), rows[0].text if rows[0].is_doubtful_title else "")


def _as_babi(rows: list[Row]) -> list[Line] | None:
    """A quick way through stories that are laid out exactly as bAbI's are."""
    lines = [row.babi for number, row in enumerate(rows, 1) if row.babi and row.number == number]
    return lines if len(lines) == len(rows) else None


def _as_typed(rows: list[Row], name: str) -> list[Line]:
    key = next((index for index, row in enumerate(rows) if row.kind is Kind.ANSWER_KEY), len(rows))
    asked = sum(row.text.count("?") or row.is_question for row in rows[:key])
    answers = [row.text for row in rows[key + 1 : key + 1 + asked]]
    kept = list(passages(rows[:key] + rows[key + 1 + asked :]))

    draft = _Draft(name)
    own_numbers = any(row.number is not None and not row.is_question for row in kept)
    for row, number in zip(kept, _numbers(kept), strict=True):
        draft.add(row, number if own_numbers else None)
    open_questions = [index for index, line in enumerate(draft.lines) if line.is_question and line.expected is None]
    for index, answer in zip(open_questions, answers, strict=False):
        draft.lines[index] = replace(draft.lines[index], expected=_bare(answer))
    return draft.lines


def _numbers(rows: list[Row]) -> list[int | None]:
    """Rows keep their own numbers. One without shares the number before it, or counts on (None) after the last."""
    numbers: list[int | None] = []
    highest = -1
    for row in rows:
        rises = row.number is not None and row.number > highest
        highest = row.number if rises and row.number is not None else highest
        numbers.append(highest if rises else None)
    last = max((index for index, number in enumerate(numbers) if number is not None), default=0)
    for index in range(last):
        if numbers[index] is None:
            numbers[index] = numbers[index - 1] if index else 0
    return numbers


class _Draft:
    """A story's lines so far."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.lines: list[Line] = []
        self._phrases: set[str] = set()  # the words, and pairs of words, of lines[: self._indexed]
        self._indexed = 0

    def add(self, row: Row, number: int | None) -> None:
        text, expected, support = _fields(row)
        sentences = split_item(tidy(text))
        count = len(self.lines)
        for sentence in sentences:
            if self._take_answer(sentence, row, same_row=len(self.lines) > count):
                continue
            label = _INLINE_QUESTION.match(sentence)
            sentence = sentence[label.end() :] if label else sentence
            position = self.lines[-1].number + 1 if self.lines else 1
            self.lines.append(Line(position if number is None else number, sentence, bool(label) or asks(sentence)))
            check_story_size(self.name, len(self.lines))
        added = self.lines[count:]
        if added and (
            expected or support or (row.kind is Kind.QUESTION and not any(line.is_question for line in added))
        ):
            self.lines[-1] = replace(added[-1], is_question=True, expected=expected, support=support)

    def _take_answer(self, sentence: str, row: Row, same_row: bool) -> bool:
        """Gives `sentence` to the question before it, if it is that question's answer."""
        question = self.lines[-1] if self.lines else None
        if not question or not question.is_question or question.expected is not None or len(sentence) > SPAN:
            return False
        label = ANSWER_LABEL.match(sentence)
        answer = _bare(sentence[label.end() :] if label else sentence)
        support: tuple[int, ...] = ()
        if same_row and row.number is not None and sentence[-1].isdigit():
            answer, support = self._split_support(answer, question.number)
        if not label:
            if asks(sentence) or has_verb(answer) or (row.number is not None and not same_row):
                return False
            unstopped = same_row and (len(answer.split()) <= 3 or "," in answer) and sentence[-1] not in ".!"
            one_word = sentence.isalpha() and sentence.islower()
            if not (support or unstopped or one_word or all(map(self._could_answer, words_of(answer)))):
                return False
        self.lines[-1] = replace(question, expected=answer or None, support=support)
        return True

    def _split_support(self, text: str, before: int) -> tuple[str, tuple[int, ...]]:
        """Undoes tabs that were turned into single spaces: "room 12 3 5" is "room 12" on lines 3 and 5."""
        words = text.split()
        cut = len(words)
        while cut > 1 and words[cut - 1].isdecimal() and int(words[cut - 1]) < before:
            cut -= 1
        if cut < len(words) and self._mentions(" ".join(words[cut - 1 : cut + 1]).casefold()):
            cut += 1
        return " ".join(words[:cut]), tuple(map(int, words[cut:]))

    def _could_answer(self, word: str) -> bool:
        return word in _STOCK_ANSWERS or word.isdecimal() or self._mentions(word)

    def _mentions(self, phrase: str) -> bool:
        for line in self.lines[self._indexed :]:
            words = words_of(line.text[: 5 * SPAN])
            self._phrases.update(words, (f"{a} {b}" for a, b in pairwise(words) if b.isdecimal()))
        self._indexed = len(self.lines)
        return phrase in self._phrases


def _fields(row: Row) -> tuple[str, str | None, tuple[int, ...]]:
    """A row's text, answer and supporting lines, where tabs or runs of spaces set them apart."""
    if "\t" in row.text:
        text, answer, support, *_ = (*(field.strip() for field in _TABS.split(row.text, maxsplit=3)), "")
    elif spaced := _SPACED_FIELDS.fullmatch(row.text):
        text, answer, support = spaced.groups()
    else:
        return row.text, None, ()
    lines = (
        tuple(map(int, re.findall(r"\d+", support)))
        if _SUPPORT.fullmatch(support[:SPAN]) and not support[SPAN:]
        else ()
    )
    answer = _bare(ANSWER_LABEL.sub("", answer, count=1) if ANSWER_LABEL.match(answer) else answer)
    if lines or ((asks(text) or row.kind is Kind.QUESTION) and "?" not in answer and not has_verb(answer)):
        return text, answer or None, lines
    return row.text, None, ()


def _bare(answer: str) -> str:
    return tidy(answer).lstrip("-–—:=([ ").rstrip(".!)] ")
