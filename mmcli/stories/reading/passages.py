"""One story's rows as passages: titles dropped, and wrapped rows joined."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mmcli.stories.reading.clues import SPAN, asks, has_verb, is_clause, must_continue, words_of
from mmcli.stories.reading.rows import Kind, Row
from mmcli.stories.reading.sentences import is_finished, split_sentences, tidy

ANSWER_LABEL = re.compile(
    r"(?:a|ans|answer|expected) ?\d* ?[:=]\s*|(?:ans|answer)[.)]\s+|(?:-+>|=>|→)\s*", re.IGNORECASE
)

_SECTION = re.compile(
    r"(?:chapter|part|section|scene|task|exercise|page) (?:\d+|[ivx]+|one|two|three)\b", re.IGNORECASE
)
_ABOUT_THE_TEXT = re.compile(r"\b(?:story|questions?|facts|following|passage)\b", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.!](?:\s|$)")
_LONGEST_TITLE = 10  # words


def passages(rows: list[Row]) -> Iterator[Row]:
    """Rows that each start a sentence and hold all of their last one."""
    _settle_markers(rows)
    punctuated = any(_FULL_STOP.search(row.text) and is_finished(row.text.split(". ")[0] + ".") for row in rows)
    rows = [row for index, row in enumerate(rows) if not _is_heading(rows, index, punctuated)]
    parts: list[str] = []
    for index, row in enumerate(rows):
        parts.append(row.text)
        following = rows[index + 1] if index + 1 < len(rows) else None
        if following is None or not _runs_on(" ".join(parts[-4:])[-SPAN:], following, punctuated):
            first = rows[index + 1 - len(parts)]
            first.text, parts = " ".join(parts).strip(), []
            yield first


def _settle_markers(rows: list[Row]) -> None:
    """Gives back a number that is part of its sentence, as in "3 people left", and takes off "A.", "B.", ..."""
    numbered = [(index, row.number) for index, row in enumerate(rows) if row.number is not None]
    counting = {index for a, b in pairwise(numbered) if b[1] == a[1] + 1 for index in (a[0], b[0])}
    if len(numbered) * 2 <= len(rows):
        for index, _ in numbered:
            row, previous = rows[index], rows[index - 1]
            wrapped = index > 0 and row.number != 1 and not row.after_gap and not is_finished(previous.text)
            if index not in counting and (wrapped or (not row.style and row.text[:1].islower())):
                row.text, row.number = row.raw[row.raw.index(next(filter(str.isdigit, row.raw))) :], None
    if {"A. ", "B. "} <= {row.text[:3] for row in rows}:
        for row in rows:
            if row.text[:1].isupper() and row.text[1:3] == ". ":
                row.text, row.marked = row.text[3:], True
    for previous, row in pairwise(rows):
        if previous.kind is Kind.QUESTION and row.raw.startswith(("A. ", "A) ")):
            row.text = f"A: {row.raw[3:]}"


def _is_heading(rows: list[Row], index: int, punctuated: bool) -> bool:
    """In doubt a row is not a heading, since a stray sentence costs less than a lost fact."""
    row, text = rows[index], rows[index].text
    following = rows[index + 1] if index + 1 < len(rows) else None
    if row.kind is Kind.HEADING:
        return index == 0 or not text.endswith("?")
    if row.kind not in (Kind.TEXT, Kind.NEW_STORY) or row.number is not None or len(text) > SPAN:
        return False
    if not text or ANSWER_LABEL.match(text):
        return False
    if not any(map(str.isalnum, text)) or (following and set(following.raw) == {"="}):
        return True
    if text.endswith(":"):
        return not _FULL_STOP.search(text) and (not has_verb(text) or bool(_ABOUT_THE_TEXT.search(text)))
    if is_finished(text) or "\t" in text or "?" in text or asks(text) or (row.marked and row.kind is Kind.TEXT):
        return False
    if len(words_of(text)) > _LONGEST_TITLE or len(list(split_sentences(tidy(text)))) > 1:
        return False
    if _SECTION.match(text):
        return not has_verb(text)
    if index > 0 and not row.after_gap and not (index == 1 and not is_finished(rows[0].text) and following):
        return False
    if index > 0 and rows[index - 1].is_question and not (following is None and rows[0].number is not None):
        return following is not None and not has_verb(text) and _is_title_case(text)  # else it may be the answer
    if following is None:
        return not has_verb(text) and (index == 0 or rows[0].number is not None)
    set_apart = following.after_gap or following.marked or following.number is not None
    if not set_apart and (must_continue(text, following.text[:SPAN]) or not is_clause(following.text)):
        return False
    if has_verb(text):
        return index == 0 and _is_title_case(text) and not _is_title_case(following.text[:SPAN])
    # With no verb that we know, it must also look unlike the rows after it.
    return punctuated or following.marked or following.number is not None or has_verb(following.text)


def _is_title_case(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 3]
    return len(long_words) > 1 and not any(word[0].islower() for word in long_words) and not text.split()[1].islower()


def _runs_on(text: str, following: Row, punctuated: bool) -> bool:
    """Whether the row `following` continues the sentence that `text` ends with."""
    if following.number is not None or following.marked or ANSWER_LABEL.match(following.text):
        return False
    if not text:
        return True  # a label on a row of its own
    if is_finished(text) or "\t" in text:
        return False
    before, after = list(split_sentences(tidy(text))), list(split_sentences(tidy(following.text[:SPAN])))
    if not before or not after or ANSWER_LABEL.match(before[-1]):
        return False
    left, right = before[-1], after[0]
    if must_continue(left, right):
        return True
    if is_clause(right) and len(before) > 1 and asks(before[-2]) and (len(before) == 2 or left[0].islower()):
        return False  # "Where is Mary? kitchen"
    if is_clause(left) and is_clause(right):
        return False
    if not punctuated:
        return asks(left) and right.endswith("?") and not is_clause(right)
    if left[0].isupper() and right[0].islower():
        return is_finished(right) or not asks(left)
    short = min(left.count(" "), right.count(" ")) < 2
    return not following.after_gap and (short or len(before) > 1 or len(after) > 1)
