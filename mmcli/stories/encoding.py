"""Turns clauses into the story reasoner's arrays, and its outcomes into answers and back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from mmcli.nets.story.batch import NO_ENTITY, SLOTS, Example
from mmcli.nets.story.reader import windows
from mmcli.nets.story.reasoner import Outcome
from mmcli.stories.clause import Clause
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.references import key_of
from mmcli.stories.scoring import COMPASS_LETTERS, NUMBER_WORDS, spell_count
from mmcli.stories.spelling import COMPASS, OFFSETS, UNKNOWN, spell_names

UNKNOWN_WORD = "<unknown>"
FIRST_WORDS = ("<edge>", *(f"_{slot}" for slot in range(1, SLOTS + 1)), UNKNOWN_WORD, "?", ".")
FIRST_ANSWERS = (UNKNOWN, "yes", "no")

_POINTS = {word: point for point, word in enumerate(COMPASS)}
_POINTS |= {letter: _POINTS[word] for letter, word in COMPASS_LETTERS.items()}


def words_of(clause: Clause, is_question: bool) -> list[str]:
    return [*clause.marks, *clause.form.split(), "?" if is_question else "."]


class Forms:
    """The table of distinct forms met so far, as the reader takes them."""

    def __init__(self, words: Sequence[str]) -> None:
        self.numbers = {word: number for number, word in enumerate(words)}
        self.table: list[ndarray] = []
        self._rows: dict[tuple[str, tuple[str, ...], bool], int] = {}

    def row(self, clause: Clause, is_question: bool) -> int:
        key = clause.form, clause.marks, is_question
        if key not in self._rows:
            unknown = FIRST_WORDS.index(UNKNOWN_WORD)
            self._rows[key] = len(self.table)
            self.table.append(windows([self.numbers.get(word, unknown) for word in words_of(clause, is_question)]))
        return self._rows[key]


class Question(NamedTuple):
    """A question about the first `length` clauses of a story. It costs no memory until its example is made."""

    story: "EncodedStory"
    clause: Clause
    length: int
    cast: int  # the entities in those clauses

    def keys(self) -> list[str]:
        """The entities by number: the story's so far, then any that only the question names."""
        numbers = self.story.numbers
        fresh = [key for key in self.clause.entities[:SLOTS] if numbers.get(key, self.cast) >= self.cast]
        return [*self.story.keys[: self.cast], *dict.fromkeys(fresh)]

    def example(self) -> Example:
        keys = self.keys()
        asked = _padded(keys.index(key) for key in self.clause.entities[:SLOTS])
        rows = np.concatenate([self.story.array()[: self.length], [(self.story.forms.row(self.clause, True), *asked)]])
        return Example(rows[:, 0], rows[:, 1:], len(keys))


class EncodedStory:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.keys: list[str] = []
        self.numbers: dict[str, int] = {}
        self._pending: list[tuple[int, ...]] = []
        self._array = np.empty((0, 1 + SLOTS), np.int64)

    def tell(self, clause: Clause) -> None:
        entities = clause.entities[:SLOTS]
        for key in entities:
            if key not in self.numbers:
                self.numbers[key] = len(self.keys)
                self.keys.append(key)
        if entities:
            self._pending.append((self.forms.row(clause, False), *_padded(self.numbers[key] for key in entities)))

    def ask(self, clause: Clause) -> Question:
        """The question as of now. Clauses told later do not change it."""
        return Question(self, clause, len(self._array) + len(self._pending), len(self.keys))

    def array(self) -> ndarray:
        """For each clause, its form and its entities."""
        if self._pending:
            self._array, self._pending = np.concatenate([self._array, self._pending]), []
        return self._array


def _padded(numbers: Iterable[int]) -> tuple[int, ...]:
    return (*numbers, *[NO_ENTITY] * SLOTS)[:SLOTS]


@dataclass(frozen=True)
class Answers:
    """The words that the network can answer with, apart from names, counts and directions."""

    words: Sequence[str]

    def spell(self, outcome: Outcome, keys: Sequence[str], names: Mapping[str, str]) -> str:
        if outcome.word is not None:
            return self.words[outcome.word]
        if outcome.entities:
            return spell_names([keys[entity] for entity in outcome.entities], names)
        if outcome.offset is not None:
            return OFFSETS[outcome.offset]
        return ",".join(COMPASS[point] for point in outcome.compass) or spell_count(outcome.number)

    def target(self, expected: str, keys: Sequence[str]) -> Outcome:
        """Every way in which the network could give `expected`."""
        text = expected.strip().lower()
        items = [key_of(item.strip()).removeprefix("the ") for item in text.split(",")]
        names = [item if item in keys else lx.plural(item) for item in items]
        number = NUMBER_WORDS.index(text) if text in NUMBER_WORDS else int(text[:6]) if text.isdecimal() else 0
        return Outcome(
            word=self.words.index(text) if text in self.words else None,
            entities=tuple(map(keys.index, names)) if all(name in keys for name in names) else (),
            number=number if number <= len(keys) else 0,
            compass=tuple(_POINTS[item] for item in items) if all(item in _POINTS for item in items) else (),
            offset=OFFSETS.index(text) if text in OFFSETS else None,
        )
