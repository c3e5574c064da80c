"""Stories as arrays of word numbers, for the networks that read plain words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mmcli.errors import LimitError
from mmcli.stories.scoring import COMPASS_LETTERS
from mmcli.stories.story import Story

MAX_WORDS = 100  # in a sentence
MAX_VOCABULARY = 10_000
NO_WORD = ""  # word 0: padding, a sentence's end, and any word that was not in the training data

Words = tuple[str, ...]
Wording = Callable[[Story], list[Words]]  # the words of each line

_BETWEEN_WORDS = re.compile(r"[\s.,;:!?\"“”()\[\]।]+")


@lru_cache(maxsize=2**16)
def split_words(text: str) -> Words:
    """Splits at spaces and punctuation, so that scripts with combining marks keep their words whole."""
    return tuple(word for word in _BETWEEN_WORDS.split(unicodedata.normalize("NFC", text)) if word)


@lru_cache(maxsize=2**16)
def fold_words(text: str) -> Words:
    return split_words(text.casefold())


def plain_wording(story: Story) -> list[Words]:
    return [fold_words(line.text) for line in story.lines]


def answer_class(expected: str) -> str:
    """One spelling for an answer, with a route such as "s,e" spelled out."""
    items = [" ".join(item.split()) for item in expected.split(",")]
    if len(items) > 1 and all(item in COMPASS_LETTERS for item in items):
        items = [COMPASS_LETTERS[item] for item in items]
    return ",".join(items).casefold()


def list_words(stories: Iterable[Story], wording: Wording = plain_wording) -> list[str]:
    return _within_limit([NO_WORD, *sorted({word for story in stories for line in wording(story) for word in line})])


def list_answers(stories: Iterable[Story]) -> list[str]:
    spellings = {line.expected for story in stories for line in story.questions}
    return _within_limit(sorted({answer_class(spelling) for spelling in spellings if spelling is not None}))


def _within_limit(vocabulary: list[str]) -> list[str]:
    if len(vocabulary) > MAX_VOCABULARY:
        raise LimitError(f"the stories have more than the limit of {MAX_VOCABULARY:,} different words or answers")
    return vocabulary


@dataclass(frozen=True)
class Batch:
    """B questions with up to K facts each, oldest first."""

    sentences: np.ndarray  # (B, 1 + K) rows of `Examples.words`: the question, then its facts
    present: np.ndarray  # (B, 1 + K) false for padding

    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        """The sentences that occur, and where each place of the batch is among them."""
        rows, places = np.unique(self.sentences, return_inverse=True)
        return rows, places.reshape(self.sentences.shape)


class Examples:
    """Each question with the latest `memory` statements before it. A sentence is stored once, however often used."""

    def __init__(
        self, stories: Iterable[Story], vocabulary: Sequence[str], memory: int, wording: Wording = plain_wording
    ) -> None:
        rows: dict[Words, int] = {(): 0}
        statements = [0]  # a question with nothing before it gets this empty one
        questions = []
        self.expected: list[str] = []
        for story in stories:
            start = len(statements)
            for line, words in zip(story.lines, wording(story), strict=True):
                if len(words) > MAX_WORDS:
                    raise LimitError(f"line {line.number} has more than this model's limit of {MAX_WORDS} words")
                row = rows.setdefault(words, len(rows))
                if line.is_question:
                    count = min(len(statements) - start, memory)
                    questions.append((row, len(statements) - count, count) if count else (row, 0, 1))
                    self.expected.append(line.expected or "")
                else:
                    statements.append(row)

        number = {word: index for index, word in enumerate(vocabulary)}
        self.lengths = np.array([len(words) for words in rows])
        self.words = np.zeros((len(rows), max(1, self.lengths.max())), np.int64)  # (S, T)
        for words, row in rows.items():
            self.words[row, : len(words)] = [number.get(word, 0) for word in words]
        self._statements = np.array(statements)
        self._questions, self._first, self._counts = np.array(questions, np.int64).reshape(-1, 3).T

    def __len__(self) -> int:
        return len(self.expected)

    def labels(self, answers: Sequence[str]) -> np.ndarray:
        """Each question's place in `answers`, or -1."""
        number = {answer: index for index, answer in enumerate(answers)}
        label = {spelling: number.get(answer_class(spelling), -1) for spelling in set(self.expected)}
        return np.array([label[spelling] for spelling in self.expected])

    def batch(self, questions: np.ndarray) -> Batch:
        counts = self._counts[questions, None]
        places = np.arange(counts.max())
        facts = self._statements[np.where(places < counts, self._first[questions, None] + places, 0)]
        return Batch(np.hstack([self._questions[questions, None], facts]), np.arange(len(places) + 1) <= counts)

    def in_order(self, most_facts: int = 4096) -> Iterator[np.ndarray]:
        """Every question, in groups that take little memory."""
        size = max(1, most_facts // self._counts.max(initial=1))
        return (np.arange(start, min(start + size, len(self))) for start in range(0, len(self), size))
