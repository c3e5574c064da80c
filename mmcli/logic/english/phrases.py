"""Cuts a sentence into connectives, and the runs of words between them."""

import re
from typing import NamedTuple

from mmcli.errors import InputError
from mmcli.logic.english.verbs import plain_form
from mmcli.logic.english.words import ASKING, DEMONSTRATIVES, SUBJECT_PRONOUNS

_TOKEN = re.compile(
    r"(?i:(?:mr|mrs|ms|dr|prof|st)\.|[ap]\.m\.?)|[$€£#]?\w+(?:['’‘ʼ./:-]\w+|,\d{3}\b)*[%°]?\w*(?:(?<=s)['’])?|\S"
)
_STOPS = (".", "!")
_NEGATIVES = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "cant": "can", "wont": "will"}
_NEGATIVE = re.compile(r"(is|are|was|were|has|have|had|does|do|did|would|could|should|must|might)n'?t")
_SHORT_VERBS = {"re": "are", "m": "am", "ll": "will", "ve": "have", "s": "is"}

_SPELLINGS = {
    "IFF": "if and only if|if , and only if ,|if and only if ,|if but only if|iff|just in case|exactly when|exactly if",
    "ONLY_IF": "only if",
    "IF": "if|provided that|provided|as long as|on condition that",
    "UNLESS": "unless",
    "THEN": "then",
    "OTHERWISE": "otherwise|else",
    "EITHER": "either",
    "NEITHER": "neither",
    "NOR": "nor",
    "OR_ELSE": "or else",
    "OR": "or|and/or",
    "OR_BOTH": "or both",
    "BUT_NOT_BOTH": "but not both|and not both",
    "NOT_BOTH": "not both",
    "BOTH": "both",
    "AND": "and",
    "BUT": "but|and yet|although|though|whereas",
    "DENIAL": "it is not the case that|it is not true that|it is false that",
    "AFFIRMATION": "it is the case that|it is true that",
    "COMMA": ",",
    "SEMICOLON": ";",
    "OPEN": "(",
    "CLOSE": ")",
}
_CONNECTIVES = {tuple(words.split()): kind for kind, choices in _SPELLINGS.items() for words in choices.split("|")}
_LONGEST = max(map(len, _CONNECTIVES))
_AFTER_BOTH = (",", ";", ")", "then", "if", "unless", "only")

WORDS = "WORDS"


class Phrase(NamedTuple):
    kind: str  # a connective's name, or WORDS
    words: tuple[str, ...]
    column: int

    def __str__(self) -> str:
        return " ".join(self.words)


class Unreadable(Exception):
    """Why some words cannot be read, and their column if it is known."""

    def __init__(self, reason: str, column: int | None = None) -> None:
        super().__init__(reason)
        self.column = column

    def as_error(self, text: str) -> InputError:
        return InputError(f"column {self.column}: {self}" if self.column else str(self), text, self.column)


def sentences_of(text: str) -> list[list[Phrase]]:
    sentences: list[list[tuple[str, int]]] = [[]]
    tokens = list(_TOKEN.finditer(text.lower() if text.isupper() and re.search(r"\b(IS|THE|IT)\b", text) else text))
    for index, token in enumerate(tokens):
        word, column = re.sub("[’‘ʼ]", "'", token[0]), token.start() + 1
        if word in _STOPS:
            sentences.append([])
        elif word == "?":
            raise Unreadable("a question is not a premise; state it, and pass it to --conclude", column)
        elif len(word) == 1 and not word.isalnum() and (word,) not in _CONNECTIVES:
            raise Unreadable(f"unexpected '{word}' in an English sentence", column)
        else:
            following = tokens[index + 1][0] if index + 1 < len(tokens) else ""
            sentences[-1] += [(part, column) for part in _spelled_out(word, following)]
    return [_phrases(words) for words in sentences if words]


def _spelled_out(word: str, following: str) -> list[str]:
    lower = word.lower()
    if lower in _NEGATIVES:
        return [_NEGATIVES[lower], "not"]
    if negative := _NEGATIVE.fullmatch(lower):
        return [negative[1], "not"]
    first, _, ending = word.rpartition("'")
    if first and ending in _SHORT_VERBS:
        is_possessive = ending == "s" and first.lower() not in SUBJECT_PRONOUNS | DEMONSTRATIVES and following != "not"
        if not is_possessive:
            return [first, "has" if ending == "s" and following in ("been", "got") else _SHORT_VERBS[ending]]
    return [word]


def _phrases(words: list[tuple[str, int]]) -> list[Phrase]:
    lower = tuple(word.lower() for word, _ in words)
    phrases: list[Phrase] = []
    start = 0
    while start < len(words):
        kind, end = _connective_at(lower, start)
        found = tuple(word for word, _ in words[start:end])
        if lower[start : start + 2] == ("not", "(") and not (phrases and phrases[-1].kind == WORDS):
            phrases.append(Phrase("DENIAL", found, words[start][1]))
        elif kind == WORDS and phrases and phrases[-1].kind == WORDS:
            phrases[-1] = phrases[-1]._replace(words=phrases[-1].words + found)
        elif kind == "THEN" and phrases and phrases[-1].kind == "AND":
            raise Unreadable("'and then' tells an order in time, which propositional logic cannot", words[start][1])
        elif kind == "IF" and start and _changes_if(lower[:start]):
            raise Unreadable(f"'{words[start - 1][0]} if' does not state a condition", words[start - 1][1])
        else:
            phrases.append(Phrase(kind, found, words[start][1]))
        start = end
    return phrases


def _changes_if(before: tuple[str, ...]) -> bool:
    is_number = before[-1] == "even" and (before[-2:-1] in (("is",), ("not",), ("are",), ("be",)))
    return (before[-1] in ("even", "as") and not is_number) or plain_form(before[-1]) in ASKING


def _connective_at(words: tuple[str, ...], start: int) -> tuple[str, int]:
    for end in range(min(start + _LONGEST, len(words)), start, -1):
        kind = _CONNECTIVES.get(words[start:end])
        opens_a_pair = kind in ("OR_BOTH", "BUT_NOT_BOTH") and end < len(words) and words[end] not in _AFTER_BOTH
        is_verb = words[start:end] == ("provided",) and start > 0 and words[start - 1] != ","
        if kind and not opens_a_pair and not is_verb:
            return kind, end
    return WORDS, start + 1
