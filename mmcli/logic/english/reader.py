"""Reads the English sentences of one query, so that a clause is the same variable in all of them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from mmcli.errors import InputError, LimitError
from mmcli.logic import limits
from mmcli.logic.english import words as w
from mmcli.logic.english.clause import Clause, lowered
from mmcli.logic.english.expansion import Expansion, Item
from mmcli.logic.english.phrases import WORDS, Phrase, Unreadable, sentences_of
from mmcli.logic.english.similar import likely_slips
from mmcli.logic.english.structure import readings
from mmcli.logic.formula import Formula, chain, renamed, variable

_ENGLISH_MARK = re.compile(r"\w\)?[.?]\s*$|(?:n['’]t|['’]s)\b")
_ONLY_IN_ENGLISH = (
    (w.AUXILIARIES | w.SUBJECT_PRONOUNS | w.QUANTIFIERS | w.CONCLUDING) - {"i"}
    | {"the", "if", "unless", "either", "neither", "both", "but", "cannot", "because"}
)  # fmt: skip


class EnglishReader:
    """Until `labels` renames them, the variables in its formulas are the clauses' spellings."""

    def __init__(self) -> None:
        self._clauses: dict[str, Clause] = {}
        self._warnings: list[str] = []

    def read(self, text: str, formula_error: InputError) -> Formula:
        """Raises `formula_error` unless the text is clearly English, and no mistyped formula."""
        text = unicodedata.normalize("NFC", text)
        words = re.findall(r"\w+", text)
        is_evident = bool(_ENGLISH_MARK.search(text) or _ONLY_IN_ENGLISH.intersection(map(str.lower, words)))
        is_long = len(words) > limits.ENGLISH_WORDS
        if len(words) < 2 or not (is_evident or (not is_long and (self._clauses or words[0].istitle()))):
            raise formula_error
        if is_long:
            raise LimitError(f"not a formula, and past the limit of {limits.ENGLISH_WORDS} words for English")
        try:
            return chain("and", [self._sentence(phrases, is_evident) for phrases in sentences_of(text)])
        except Unreadable as problem:
            raise problem.as_error(text) if is_evident else formula_error from None

    def _sentence(self, phrases: list[Phrase], is_evident: bool) -> Formula:
        clause_count = sum(phrase.kind == WORDS for phrase in phrases)
        if clause_count > limits.ENGLISH_CLAUSES or len(phrases) - clause_count > limits.ENGLISH_CONNECTIVES:
            raise LimitError(
                f"an English sentence is limited to {limits.ENGLISH_CLAUSES} clauses "
                f"and {limits.ENGLISH_CONNECTIVES} connectives, commas and brackets"
            )
        try:
            expansion, found = _parse(phrases)
        except Unreadable:
            repairs = list(_with_missing_comma(phrases))
            if len(repairs) != 1:
                raise
            expansion, found = repairs[0]
        clauses = [item.content for item in expansion.items if isinstance(item.content, Clause)]
        if not is_evident and (not clauses or any(map(_could_be_formula, clauses))):
            raise Unreadable("not English")
        if len(found) > 1:
            labels = {clause.spellings()[0]: _label(clause) for clause in clauses}
            first, second = sorted(str(renamed(formula, labels)) for formula in found)
            raise Unreadable(f"cannot be read in one way: it may mean {first}, or {second}; add a comma or brackets")
        for clause in map(_about_truth, clauses):
            key = clause.spellings()[0]
            if key not in self._clauses or (self._clauses[key].negation and not clause.negation):
                self._clauses[key] = clause
        self._warnings += expansion.warnings
        if expansion.is_symbolic and [phrase.kind for phrase in phrases] == [WORDS, "IF", WORDS]:
            self._warnings.append("'if' is read as in English, from right to left; for equivalence, write 'iff'")
        return found[0]

    def labels(self) -> dict[str, str]:
        """A clause as it was written in the positive, if it ever was."""
        written = {key: clause for key, clause in self._clauses.items() if not clause.negation}
        return {
            key: _label(next((written[spelling] for spelling in clause.spellings() if spelling in written), clause))
            for key, clause in self._clauses.items()
        }

    def warnings(self) -> list[str]:
        return self._warnings + likely_slips({label: self._clauses[key] for key, label in self.labels().items()})


def _parse(phrases: list[Phrase]) -> tuple[Expansion, list[Formula]]:
    expansion = Expansion(phrases)
    return expansion, readings(expansion.items, _meaning)


def _with_missing_comma(phrases: list[Phrase]) -> Iterator[tuple[Expansion, list[Formula]]]:
    """Each way to read "If it rains the street is wet"."""
    if phrases[0].kind not in ("IF", "UNLESS") or any(phrase.kind in ("COMMA", "THEN") for phrase in phrases):
        return
    for index, (kind, words, column) in enumerate(phrases):
        for cut in range(1, len(words) if kind == WORDS else 0):
            if words[cut] in w.DETERMINERS | w.SUBJECT_PRONOUNS or words[cut][0].isupper():
                halves = [
                    Phrase(WORDS, words[:cut], column),
                    Phrase("THEN", (), column),
                    Phrase(WORDS, words[cut:], column),
                ]
                try:
                    yield _parse([*phrases[:index], *halves, *phrases[index + 1 :]])
                except Unreadable:
                    continue


def _could_be_formula(clause: Clause) -> bool:
    return clause.is_guess or any(w.is_symbol(word) and word not in ("a", "I") for word in clause.subject + clause.rest)


def _about_truth(clause: Clause) -> Clause:
    """Makes "P is false" the denial of "P is true"."""
    if clause.verb in w.BE and lowered(clause.rest) == ("false",):
        return replace(clause, rest=("true",), negation="" if clause.negation else "not")
    return clause


def _meaning(item: Item) -> Formula:
    if not isinstance(item.content, Clause):
        assert item.content is not None
        return item.content
    clause = _about_truth(item.content)
    atom = variable(clause.spellings()[0])
    return Formula("not", atom) if clause.negation else atom


def _label(clause: Clause) -> str:
    first, *others = words = clause.positives()[0]
    if w.is_symbol(first) and lowered(words[1:]) == ("is", "true"):
        return first
    is_small_word = first.lower() in w.DETERMINERS | w.SUBJECT_PRONOUNS and first != "I"
    return " ".join((first.lower() if is_small_word and (first != "A" or clause.subject[1:]) else first, *others))
