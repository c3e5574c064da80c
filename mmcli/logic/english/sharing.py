"""Spells out clauses that share words: "Ann is tall or rich", "Ann or Bob is tall"."""

import re
from dataclasses import replace

from mmcli.logic.english import words as w
from mmcli.logic.english.clause import Clause, Words, is_plural, is_subject, lowered, make_clause, read_clause
from mmcli.logic.english.phrases import Unreadable
from mmcli.logic.english.verbs import (
    PLAIN_OF_PAST,
    PLAIN_OF_PRESENT,
    VERBS,
    ends_in_s,
    looks_inflected,
    plain_form,
    present,
)

_NOUN_PHRASE = re.compile("D?w+|N+|Dw*N+|O")


def _shape(words: Words) -> str:
    """A letter for each word: Name, Determiner, Preposition, Object pronoun, or any other word."""

    def letter(word: str) -> str:
        if word.endswith("'s") or word in w.NUMBERS or (word in w.DETERMINERS and len(words) > 1):
            return "D"
        if w.is_name(word):
            return "N"
        return "P" if word in w.PREPOSITIONS and len(words) > 1 else "O" if word in w.OBJECT_PRONOUNS else "w"

    return "".join(map(letter, words))


def _unclear(part: Words, clause: Clause) -> Unreadable:
    whole = " ".join((*clause.subject, clause.verb, *clause.negation.split(), *clause.rest))
    return Unreadable(f"cannot tell what '{' '.join(part)}' shares with '{whole}'; write both clauses in full")


def stands_apart(head: Clause, after: Clause) -> bool | None:
    """Whether words that follow `head`, and could be the clause `after`, really are one. None if that is in doubt.

    "It rains and trains stop" looks just like "Ann eats and drinks water".
    """
    first = after.subject[0]
    if after.verb in w.AUXILIARIES or not first.islower() or first in w.DETERMINERS | w.SUBJECT_PRONOUNS:
        return True
    follows_auxiliary = head.verb in w.PLAIN_MODALS | w.SCOPED_MODALS | w.DO
    if first in PLAIN_OF_PAST or plain_form(first) in w.SELDOM_NOUNS:
        return False
    if (first in PLAIN_OF_PRESENT and not head.takes_plain_verbs) or (
        first in VERBS and (head.takes_plain_verbs or follows_auxiliary)
    ):
        return False if after.is_guess else None
    could_be_thing = bool(head.rest) and not after.rest and ends_in_s(after.verb)  # "milk and dog treats"
    is_doubtful_guess = after.is_guess and not (head.takes_plain_verbs and ends_in_s(first))
    return None if is_doubtful_guess or (could_be_thing and head.verb not in w.BE) else True


def continued(head: Clause, part: Words, contrasts: bool) -> Clause:
    """The clause that `part` stands for, after `head` and a connective. `contrasts` is for "but"."""
    if part[0] in w.AUXILIARIES or _starts_with_verb(head, part):
        return make_clause(head.subject, part[0], part[1:])
    if head.negation == "not" and not contrasts and part[0] != "not":
        raise Unreadable(
            f"cannot be read in one way: the 'not' may or may not cover '{' '.join(part)}'; "
            "use neither ... nor, or write both clauses in full"
        )
    negation = part[0] if part[0] in ("not", "no") and part[1:] else ""
    added = part[bool(negation) :]
    kept = _kept_before(head, added)
    leaves_scope_open = head.negation == "no" and not negation and not contrasts and _shape(added)[0] != "D"
    if kept is None or leaves_scope_open or _is_opaque((head.verb, *kept)) or w.COLLECTIVE.intersection(head.rest):
        raise _unclear(part, head)
    return replace(make_clause(head.subject, head.verb, kept + added), negation=negation)


def _is_opaque(shared: Words) -> bool:
    """Whether these words change what a connective after them means."""
    return any({word, plain_form(word)} & (w.OPAQUE | w.SCOPED_MODALS | {"not", "no", "between"}) for word in shared)


def _starts_with_verb(head: Clause, part: Words) -> bool:
    word = part[0]
    is_present = word in PLAIN_OF_PRESENT or (word in VERBS and head.takes_plain_verbs)
    if not head.rest:
        is_guess = looks_inflected(word) or (head.takes_plain_verbs and word not in w.ADJECTIVES)
        return is_present or (is_guess and _shape(part)[0] == "w" and word != "not")
    if head.verb in w.BE:  # a past form here may be a participle: "is shut and locked"
        return is_present and word not in w.ADJECTIVES and (len(part) > 1 or word in PLAIN_OF_PRESENT)
    if head.verb in w.PLAIN_MODALS | w.SCOPED_MODALS or (head.verb in w.DO and head.negation):
        return word in PLAIN_OF_PRESENT and len(part) > 1
    is_past = word in PLAIN_OF_PAST and head.verb in PLAIN_OF_PAST and head.verb not in w.HAVE
    stands_alone = plain_form(word) in w.SELDOM_NOUNS and not ends_in_s(head.rest[-1])  # "takes the bus or walks"
    return is_past or (is_present and (part[1] != "of" if part[1:] else stands_alone))


def _kept_before(head: Clause, added: Words) -> Words | None:
    """The words after the verb that `added` shares, or None if that is in doubt."""
    kept: Words = ()
    old, first, is_be = head.rest, added[0], head.verb in w.BE
    if not old:
        return None
    if head.verb in w.PLAIN_MODALS or (head.verb in w.DO and head.negation == "not"):
        if first in VERBS or first == "be":
            return () if len(added) > 1 or len(old) == 1 or first in w.SELDOM_NOUNS else None  # "will buy tea or water"
        if len(old) == 1:
            return () if _shape(added) == "w" else None
        kept, old, is_be = old[:1], old[1:], old[0] == "be"
    elif head.verb in w.HAVE and old[0] == "been" and old[1:]:
        kept, old, is_be = old[:1], old[1:], True

    is_verb_form = first in PLAIN_OF_PRESENT or (first in VERBS and head.takes_plain_verbs) or first in PLAIN_OF_PAST
    if is_be and first not in w.ADJECTIVES and (first in PLAIN_OF_PAST or first.endswith("ed")):
        is_participle = added[1:2] == ("by",) or (len(added) == 1 and first[-2:] == "ed" and head.verb[0] != "w")
        return kept if is_participle else None
    if is_verb_form and not is_be and first not in w.ADJECTIVES:  # "buys books or plants"
        return None
    if is_be and (old[0][-3:] == first[-3:] == "ing" or _is_quality(added)) and _stands_alone(old):
        return kept
    return _beside_like(kept, old, added, is_be)


def _is_quality(words: Words) -> bool:
    return words[-1] in w.ADJECTIVES and all(word in w.INTENSIFIERS for word in words[:-1])


def _stands_alone(words: Words) -> bool:
    """Unlike "very tall" or "a red", whose words may reach over the connective."""
    return w.INTENSIFIERS.isdisjoint(words) and not (_shape(words)[0] == "D" and words[-1] in w.ADJECTIVES)


def _beside_like(kept: Words, old: Words, added: Words, is_be: bool) -> Words | None:
    before, after = _shape(old), _shape(added)
    if not _stands_alone(old):
        return None
    if after[0] == "P":
        if before[0] == "P" or (is_be and before == "w"):
            return kept
        return kept + old[:1] if before[:2] == "wP" and old[1] == added[0] else None
    if place := re.match("w?P", before):  # "goes to Paris or Rome"
        is_alike = before[place.end() :] == after and after in ("N", "NN", "Dw", "w") and not (is_be and after == "w")
        return kept + old[: place.end()] if is_alike else None
    if not (_NOUN_PHRASE.fullmatch(before) and _NOUN_PHRASE.fullmatch(after)):
        return None
    if after[0] != "w":
        return kept if before[0] != "w" or before == "w" else None
    if after == "w":
        return kept if before in ("w", "N", "O") or (before == "Dw" and old[0] in w.INDEFINITE) else None
    return kept if before == after == "ww" and old[0] not in PLAIN_OF_PAST else None


def completed(start: Words, part: Words) -> Clause:
    """For "Ann is either tall or rich": `start` is "Ann is", and each part finishes it."""
    clause = read_clause(start + part)
    if clause is None:
        raise Unreadable(f"cannot find the verb in '{' '.join(start + part)}'")
    if _is_opaque(start[len(clause.subject) :]):
        raise Unreadable(f"cannot be read in one way after '{' '.join(start)}'; write each clause in full")
    return clause


def with_subjects(subjects: list[Words], last: Clause, jointly: bool) -> list[Clause]:
    """For "Ann or Bob is tall": `last` is "Bob is tall". `jointly` is for "and"."""
    for subject in subjects:
        if not _are_parallel(subject, last.subject):
            raise _unclear(subject, last)
    is_plural_noun = last.verb in w.BE and ends_in_s(last.rest[-1]) and last.rest[-1].islower() and len(last.rest) < 3
    is_one_thing = last.verb in ("is", "was", "has", "does") or last.verb in PLAIN_OF_PRESENT
    if jointly and (is_plural_noun or is_one_thing or w.COLLECTIVE.intersection((last.verb, *last.rest))):
        raise Unreadable("cannot tell whether this is said of each or of both together; write each clause in full")
    among_names = w.is_name(last.subject[-1])
    return [replace(last, subject=each, verb=_agreeing(last, each, among_names)) for each in (*subjects, last.subject)]


def _are_parallel(subject: Words, last: Words) -> bool:
    """Whether each is a whole subject, and no word of one reaches over to the other."""
    first_shape, last_shape = (_shape(lowered(words[:1]) + words[1:]) for words in (subject, last))
    is_bare = last_shape[0] == "w" and not w.is_name(last[-1])
    return not (
        not is_subject(subject)
        or last[0].lower() in ("it", "there")
        or "P" in first_shape + last_shape  # "the king of Spain or France"
        or (is_bare and first_shape[0] == "D" and last[0] not in w.SUBJECT_PRONOUNS)  # "the cat or dog"
        or (is_bare and len(last) > len(subject))  # "toy or model cars"
        or subject[-1] in w.ADJECTIVES  # "the red or the blue lamp"
        or (last[0].endswith("'s") and not subject[0].endswith("'s"))  # "Ann or Bob's dog"
        or (len(subject) == 1 and subject != ("I",) and w.is_symbol(subject[0]) and not w.is_symbol(last[0]))
    )


def _agreeing(clause: Clause, subject: Words, among_names: bool) -> str:
    verb, is_speaker = clause.verb, subject == ("I",)
    plural = is_plural(subject) and not (w.is_name(subject[-1]) and among_names)
    if verb in ("was", "were"):
        return "were" if plural and not is_speaker else "was"
    if verb in w.BE:
        return "am" if is_speaker else "are" if plural else "is"
    if verb in w.PLAIN_MODALS | w.SCOPED_MODALS or verb in PLAIN_OF_PAST or (clause.is_guess and verb[-2:] == "ed"):
        return verb
    plain = PLAIN_OF_PRESENT.get(verb) or (verb[:-1] if ends_in_s(verb) else verb)
    return plain if plural else verb if verb != plain else present(plain)
