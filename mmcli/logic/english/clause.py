"""One clause: where its verb is, whether it is negative, and what it says once made positive."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from mmcli.logic.english import words as w
from mmcli.logic.english.phrases import Unreadable
from mmcli.logic.english.verbs import (
    PLAIN_OF_PAST,
    PLAIN_OF_PRESENT,
    VERBS,
    ends_in_s,
    looks_inflected,
    pasts,
    plain_form,
    present,
)

Words = tuple[str, ...]

_MISTYPED = {near for word in ("and", "or", "not", "nor", "iff", *w.FORMULA_WORDS) for near in w.near_spellings(word)}
_SMALL_WORDS = w.DETERMINERS | w.PREPOSITIONS | w.SUBJECT_PRONOUNS | w.NUMBERS | w.TIMES | {"not", "also", "too"}


def lowered(words: Words) -> Words:
    return tuple(word.lower() for word in words)


@dataclass(frozen=True)
class Clause:
    subject: Words
    verb: str  # the one that carries the tense, in lower case
    rest: Words  # without "not" or "no"
    negation: str = ""  # "not", "no", or empty
    is_guess: bool = False  # the verb is in no list, and was found by its ending or its place

    @property
    def takes_plain_verbs(self) -> bool:
        """Whether a second verb would follow as "sing" and not as "sings"."""
        if self.verb in PLAIN_OF_PAST or self.verb in w.PLAIN_MODALS | w.SCOPED_MODALS:
            return is_plural(self.subject)
        return self.verb not in ("is", "was") and not looks_inflected(self.verb)

    def positives(self) -> list[Words]:
        """The clause made positive, in each possible spelling."""
        verbs, rest = [self.verb], self.rest
        if self.verb in w.DO and rest and (self.negation == "not" or lowered(rest)[0] in VERBS):
            plain, rest = rest[0].lower(), rest[1:]
            verbs = {"do": [plain], "does": [present(plain)], "did": pasts(plain)}[self.verb]
        if lowered(rest[:1]) == ("any",):
            rest = rest[1:]
        return [(*self.subject, verb, *rest) for verb in verbs]

    def spellings(self) -> list[str]:
        """The first names the variable. An article after the verb is left out: "has no key" denies "has a key"."""
        spellings, article = [], len(self.subject) + 1 + (self.rest[:1] == ("be",))
        for words in map(lowered, self.positives()):
            has_article = len(words) > article + 1 and words[article] in w.INDEFINITE
            spellings.append(" ".join(words[:article] + words[article + has_article :]))
        return spellings


def is_plural(subject: Words) -> bool:
    head = next((before for before, word in pairwise(subject) if word in w.PREPOSITIONS), subject[-1]).lower()
    return head in w.IRREGULAR_PLURALS or ends_in_s(head)


def check_words(words: Words) -> None:
    """Refuses what has no place in propositional logic."""
    for index, word in enumerate(lowered(words)):
        before = lowered(words[:index])
        if word in w.FORMULA_WORDS:
            raise Unreadable(f"'{word}' belongs in a formula; in English, use if, and, or and not")
        if word in w.CONCLUDING or (word == "so" and index == 0):
            raise Unreadable(f"'{word}' draws a conclusion; give that with --conclude")
        is_plain_denial = word == "any" and "not" in before[-2:] and words[-1].lower() != "any"
        is_modifier = word in ("only", "most") and before[-1:] == ("the",)
        if (word in w.QUANTIFIERS and not is_plain_denial and not is_modifier) or (word == "no" and index == 0):
            raise Unreadable(f"'{word}' is a quantifier, and quantifiers are not part of propositional logic")
        if word in w.NOT_TRUTH_FUNCTIONS and not (word == "once" and index == len(words) - 1):
            raise Unreadable(f"'{word}' is not a connective of propositional logic; use if, and, or and not")
        if word == "of" and before[-1:] and before[-1] in w.NUMBERS:
            raise Unreadable(f"'{before[-1]} of' is a quantifier, and quantifiers are not part of propositional logic")
        if word in ("necessary", "sufficient") and {"for", "condition"} & set(words[index + 1 : index + 2]):
            raise Unreadable(f"write '{word}' conditions with 'if' or 'only if'")
        if word == "that" and 0 < index < len(words) - 2 and before[-1] not in w.PREPOSITIONS:
            raise Unreadable("'that' puts one clause inside another, which propositional logic cannot")


def read_clause(words: Words, *, plural: bool = False) -> Clause | None:
    """None if the words have no subject and verb. With `plural`, they end a longer subject."""
    check_words(words)
    for index, is_guess in _verb_places(words, plural):
        return make_clause(words[:index], words[index].lower(), words[index + 1 :], is_guess)
    return None


def make_clause(subject: Words, verb: str, rest: Words, is_guess: bool = False) -> Clause:
    text = " ".join((*subject, verb, *rest))
    subject = subject[:-1] if subject[1:] and subject[-1].lower() == "also" else subject
    rest = tuple(word for index, word in enumerate(rest, 1) if word != "also" and (word, index) != ("too", len(rest)))
    negation = next(
        (word for word in lowered(rest[:1]) if word == "no" or (word == "not" and verb in w.AUXILIARIES)), ""
    )
    if verb in w.PLAIN_MODALS and lowered(rest[:2]) == ("be", "no"):
        negation, rest = "no", (rest[0], *rest[2:])
    elif negation:
        rest = rest[1:]
    lower = lowered(rest)
    if not rest and (negation or verb in w.AUXILIARIES):
        raise Unreadable(f"'{text}' stops short; say the whole clause")
    if {"not", "no"} & {*lowered(subject), *lower} or (
        negation == "no" and lower[0] in ("one", "more", "less", "fewer")
    ):
        raise Unreadable(f"cannot tell what is denied in '{text}'; put one 'not' right after is, does, can or will")
    if _holds_a_clause(rest):
        raise Unreadable(f"'{text}' runs two clauses together; put a comma or a connective between them")
    if negation:
        _check_denial(text, subject, verb, lower)
    if verb in w.BE and text.islower() and all(map(w.is_symbol, subject + rest)):
        raise Unreadable(f"'{text}' is neither a formula nor English; for equivalence, write 'iff'")
    return Clause(subject, verb, rest, negation, is_guess)


def _holds_a_clause(words: Words) -> bool:
    for index, word in enumerate(lowered(words)):
        later = words[index + 1 :]
        has_verb = [each in PLAIN_OF_PRESENT or each in PLAIN_OF_PAST for each in later]
        if _is_auxiliary(words, index) and word not in ("have", "do", "had"):
            return True
        if later and (word in ("he", "she", "we", "they") or (word == "it" and later[0] in PLAIN_OF_PRESENT)):
            return True
        if word in w.SUBORDINATORS and any(has_verb[2:] if later and later[0] in w.DETERMINERS else has_verb[1:]):
            return True
    return False


def _check_denial(text: str, subject: Words, verb: str, rest: Words) -> None:
    """In each of these, the negative clause is not the plain opposite of the positive one."""
    if verb in w.SCOPED_MODALS:
        reason = f"'{verb} not' is not the opposite of '{verb}'"
    elif len(subject) > 1 and subject[0].lower() in w.INDEFINITE | w.NUMBERS:
        reason = f"'{subject[0].lower()}' may mean any or some"
    elif verb in w.DO and rest[0] not in VERBS and (rest[0] in w.SCOPED_ADVERBS or rest[0].endswith("ly")):
        reason = f"'not' may deny '{rest[0]}' or the verb"
    elif rest[0] == "longer" and rest[1:2] != ("than",):
        reason = "'no longer' speaks of two times"
    elif verb in w.DO and rest[0] not in VERBS and (rest[0] in PLAIN_OF_PAST or rest[0] in PLAIN_OF_PRESENT):
        raise Unreadable(f"expected a verb's plain form after '{verb} not' in '{text}'")
    else:
        return
    raise Unreadable(f"'{text}' cannot be read in one way: {reason}; try 'it is not the case that ...'")


def _is_auxiliary(words: Words, index: int) -> bool:
    before = words[index - 1].lower() if index else ""
    is_noun = before in w.DETERMINERS - w.DEMONSTRATIVES and words[index].lower() in ("can", "will", "must", "might")
    is_hour = before[:1].isdigit() and words[index] == "am"
    return words[index].lower() in w.AUXILIARIES and words[index] not in ("Will", "May") and not (is_noun or is_hour)


def _verb_places(words: Words, plural: bool) -> Iterator[tuple[int, bool]]:
    """Best first: an auxiliary, a listed verb that agrees with its subject, a word that looks like a verb."""
    places = [index for index in range(1, len(words)) if is_subject(words[:index])]
    yield from ((index, False) for index in places if _is_auxiliary(words, index))
    places = [index for index in places if words[index].islower() and words[index - 1].lower() not in w.NUMBERS]
    after_noun = [index for index in places if words[index - 1] not in w.ADJECTIVES]
    for index in after_noun:
        word, takes_plain = words[index], plural or is_plural(words[:index])
        if word in PLAIN_OF_PAST or word in PLAIN_OF_PRESENT or (word in VERBS and takes_plain):
            yield index, False
    for index in after_noun:
        word = words[index]
        if word.isalpha() and word[2:] and word not in _SMALL_WORDS and _MISTYPED.isdisjoint(w.near_spellings(word)):
            takes_plain = is_plural(words[:index]) and word not in w.ADJECTIVES and word[-3:] != "ing"
            if (looks_inflected(word) or takes_plain) and words[index - 1].lower() not in w.ADJECTIVES:
                yield index, True


def is_subject(words: Words) -> bool:
    lower = lowered(words)
    if lower[-1] in w.SUBJECT_PRONOUNS and (lower[0] in w.TIMES or lower[0] in w.PREPOSITIONS):  # "today it"
        return True
    if len(words) == 1:
        return lower[0] not in (w.DETERMINERS - w.DEMONSTRATIVES - {"a"}) | w.PREPOSITIONS | {"not"}
    if lower[-1] == "also":
        return is_subject(words[:-1])
    is_unfinished = lower[-1] in w.DETERMINERS | w.PREPOSITIONS and not w.is_name(words[-1])
    if is_unfinished or lower[-1].endswith(("'s", "'")) or lower[0] in w.SUBJECT_PRONOUNS | w.PREPOSITIONS:
        return False
    for before, word in pairwise(words):
        starts_phrase = word in w.DETERMINERS or word.lower() in w.SUBJECT_PRONOUNS
        follows_verb = before.islower() and (before in PLAIN_OF_PRESENT or before in PLAIN_OF_PAST)
        reports = follows_verb and plain_form(before) in w.REPORTING
        if (starts_phrase and before not in w.PREPOSITIONS) or (follows_verb and w.is_name(word)):
            return False
        if reports and word not in w.PREPOSITIONS:
            return False
    return True
