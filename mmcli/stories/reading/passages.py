"""One story's rows as passages: titles dropped, and wrapped rows joined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from mmcli.stories.reading.clues import SPAN, asks, has_verb, is_clause, is_name_like, must_continue, words_of
from mmcli.stories.reading.rows import Kind, Row
from mmcli.stories.reading.sentences import is_finished, split_sentences, tidy

ANSWER_LABEL = re.compile(
    r"(?:a|ans|answer|expected) ?\d* ?[:=]\s*|(?:ans|answer)[.)]\s+|(?:-+>|=>|→)\s*", re.IGNORECASE
)

_SECTION = re.compile(
    r"(?:chapter|part|section|scene|task|exercise|page|day) (?:\d+|[ivx]+|one|two|three)\b", re.IGNORECASE
)
_ABOUT_THE_TEXT = re.compile(r"\b(?:story|questions?|facts|following|passage)\b", re.IGNORECASE)
_TIME = re.compile(
    r"(?:(?:on|in|at|the|this|last|next) )*(?:(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day|morning"
    r"|afternoon|evening|night|tomorrow)\b[\w ]{0,12}:?",
    re.IGNORECASE,
)
_LONGEST_TITLE = 10  # words


@dataclass(frozen=True)
class _Habits:
    """How the story is written as a whole, against which one row is judged."""

    numbered: bool
    punctuated: bool  # some statement ends in a full stop
    wrapped: bool  # some row ends one statement and breaks off in the next

    @classmethod
    def of(cls, rows: list[Row]) -> "_Habits":
        punctuated = wrapped = False
        tails = 0  # rows with words after their last question: answers if there are several
        for row in rows:
            if "." in row.text and not wrapped and not (punctuated and is_finished(row.text)):
                sentences = _sentences(row.text[-SPAN:])
                if any(sentence.endswith(".") and is_finished(sentence) for sentence in sentences):
                    punctuated = True
                    if not is_finished(row.text) and not asks(sentences[-1]):
                        wrapped = not any(map(asks, sentences[-2:-1]))
                        tails += 1
        return cls(any(row.number is not None for row in rows), punctuated, wrapped or tails == 1)


def passages(rows: list[Row]) -> Iterator[Row]:
    """Rows that each start a sentence and hold all of their last one."""
    _settle_markers(rows)
    habits = _Habits.of(rows)
    rows = [row for index, row in enumerate(rows) if not _is_heading(rows, index, habits)]
    parts: list[str] = []
    asked = False  # by the passage before
    for index, row in enumerate(rows):
        parts.append(row.text)
        end = " ".join(part[-SPAN:] for part in parts[-4:])[-SPAN:].strip()
        if index + 1 == len(rows) or not _runs_on(end, rows[index + 1], habits, asked and len(parts) == 1):
            first = rows[index + 1 - len(parts)]
            first.text, parts, asked = " ".join(parts).strip(), [], end.endswith("?")
            yield first


def _sentences(text: str) -> list[str]:
    return list(split_sentences(tidy(text)))


def _settle_markers(rows: list[Row]) -> None:
    """Gives back a number that is part of its sentence, as in "3 people left", and takes off "A.", "B.", ..."""
    numbered = [(index, row.number) for index, row in enumerate(rows) if row.number is not None]
    counting = {index for a, b in pairwise(numbered) if b[1] == a[1] + 1 for index in (a[0], b[0])}
    if len(numbered) * 2 <= len(rows):
        for index, _ in numbered:
            row, previous = rows[index], rows[index - 1]
            broken_off = previous.text[-1:].isalpha() and not row.after_gap
            under_title = (index, row.number) == (1, 1) and "." not in previous.text
            wrapped = index > 0 and broken_off and not under_title
            if index not in counting and (wrapped or (not row.style and row.text[:1].islower())):
                row.text, row.number = row.raw[row.raw.index(next(filter(str.isdigit, row.raw))) :], None
    if {"A. ", "B. "} <= {row.text[:3] for row in rows}:
        for row in rows:
            if row.text[:1].isupper() and row.text[1:3] == ". ":
                row.text, row.marked = row.text[3:], True
    for previous, row in pairwise(rows):
        if previous.kind is Kind.QUESTION and row.raw.startswith(("A. ", "A) ")):
            row.text = f"A: {row.raw[3:]}"


def _is_heading(rows: list[Row], index: int, habits: _Habits) -> bool:
    """In doubt a row is not a heading, since a stray sentence costs less than a lost fact."""
    row, text = rows[index], rows[index].text
    if row.kind is Kind.HEADING:
        return index == 0 or not text.endswith("?")
    if row.kind is Kind.QUESTION or row.number is not None or not 0 < len(text) <= SPAN or ANSWER_LABEL.match(text):
        return False
    if not any(map(str.isalnum, text)) or any(set(below.raw) == {"="} for below in rows[index + 1 : index + 2]):
        return True
    if is_finished(text) or "\t" in text or (row.marked and row.kind is Kind.TEXT) or _TIME.fullmatch(text):
        return False  # "Monday:" dates the facts under it
    if row.is_question:  # "What Tom did"
        return index == 0 and "?" not in text and len(rows) > 1 and rows[1].after_gap and not rows[1].is_question
    if len(words_of(text)) > _LONGEST_TITLE or len(_sentences(text)) > 1:
        return False
    if text.endswith(":") or _SECTION.match(text):
        return not has_verb(text) or _ABOUT_THE_TEXT.search(text) is not None
    return _is_title(rows, index, habits)


def _is_title(rows: list[Row], index: int, habits: _Habits) -> bool:
    """For a short row with no full stop. It may have a verb that we do not know, so its layout must speak too."""
    row, text = rows[index], rows[index].text
    title_case = _is_title_case(text)
    if index + 1 == len(rows):  # alone, or above the next story's line 1
        return not has_verb(text) and (is_name_like(text) if index == 0 else habits.numbered and row.after_gap)
    below = rows[index + 1]
    listed = below.marked or below.number is not None
    if not (listed or below.after_gap) and (must_continue(text, below.text[:SPAN]) or not is_clause(below.text)):
        return False
    if has_verb(text):
        row.is_doubtful_title = index == 0 and title_case and not _is_title_case(below.text[:SPAN])
        return row.is_doubtful_title
    if index > 0:
        return row.after_gap and (title_case or (is_name_like(text) and listed and not rows[index - 1].is_question))
    lone_gap = below.after_gap and len(rows) > 2 and not rows[2].after_gap and not rows[2].is_question
    if (listed and not below.is_question) or lone_gap or title_case:
        return True
    if (text.count(" ") < 2 and has_verb(below.text)) or _ABOUT_THE_TEXT.search(text):
        return True
    return is_name_like(text) and (habits.punctuated or (below.after_gap and has_verb(below.text)))


def _is_title_case(text: str) -> bool:
    words = text.split()
    return len(words) > 1 and all(word[0].isupper() for word in words if len(word) > 3 or word in words[:2])


def _runs_on(text: str, following: Row, habits: _Habits, after_question: bool) -> bool:
    """Whether the row `following` continues the sentence that `text` ends with."""
    if following.number is not None or following.marked or ANSWER_LABEL.match(following.text):
        return False
    if not text:
        return True  # a label on a row of its own
    if is_finished(text) or "\t" in text:
        return False
    before, after = _sentences(text), _sentences(following.text[:SPAN])
    if not before or not after:
        return False
    left, right = before[-1], after[0]
    if ANSWER_LABEL.match(left):
        return ANSWER_LABEL.fullmatch(left) is not None and not is_clause(right)
    if must_continue(left, right):
        return True
    may_answer = not habits.wrapped and (asks(before[-2]) if len(before) > 1 else after_question)
    stands_alone = not habits.wrapped and len(before) == 1 and right[0].isupper()
    if is_clause(right) and (may_answer or stands_alone or is_clause(left)):
        return False
    if not habits.punctuated:
        return asks(left) and right.endswith("?") and not is_clause(right)
    if left[0].isupper() and right[0].islower():
        return is_finished(right) or not asks(left) or habits.wrapped
    short = min(left.count(" "), right.count(" ")) < 2
    return not following.after_gap and (short or habits.wrapped or len(after) > 1)
