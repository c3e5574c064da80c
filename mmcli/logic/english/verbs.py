"""The forms of verbs, so that "did not go" is known for the denial of "went"."""

import re
from pathlib import Path

_IRREGULAR_PRESENT = {"have": "has", "be": "is", "quiz": "quizzes"}


def _read_verbs() -> dict[str, list[str]]:
    verbs: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("verbs.txt").read_text("utf-8").splitlines():
        words = line.partition("#")[0].split()
        verbs |= {words[0]: words[1].split("/")} if len(words) == 2 else {word: [] for word in words}
    return verbs


VERBS = _read_verbs()  # each plain form, with its irregular past tenses


def present(verb: str) -> str:
    """The form that follows "she"."""
    if verb in _IRREGULAR_PRESENT:
        return _IRREGULAR_PRESENT[verb]
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if re.search("([sxz]|[cs]h|[^o]o)$", verb) else f"{verb}s"


def pasts(verb: str) -> list[str]:
    """Each possible spelling, the likeliest first."""
    if irregular := VERBS.get(verb):
        return irregular
    if re.search("[^aeiou]y$", verb):
        return [f"{verb[:-1]}ied"]
    if verb.endswith(("e", "ic")):
        return [f"{verb}d" if verb.endswith("e") else f"{verb}ked"]
    if re.fullmatch("(qu|[^aeiou])*[aeiou][^aeiouwxy]", verb):
        return [f"{verb}{verb[-1]}ed"]
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", verb):  # the stress decides: visited, admitted
        spellings = [f"{verb}ed", f"{verb}{verb[-1]}ed"]
        return spellings[::-1] if verb.endswith(("mit", "cur", "efer", "gret", "ol")) else spellings
    return [f"{verb}ed"]


PLAIN_OF_PRESENT = {present(verb): verb for verb in VERBS}
PLAIN_OF_PAST = {past: verb for verb in VERBS for past in pasts(verb)}


def plain_form(word: str) -> str:
    return PLAIN_OF_PRESENT.get(word) or PLAIN_OF_PAST.get(word, word)


def ends_in_s(word: str) -> bool:
    """As a plural or a verb does, and "bus" or "glass" does not."""
    return len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "'s"))


def looks_inflected(word: str) -> bool:
    return word in PLAIN_OF_PAST or word in PLAIN_OF_PRESENT or ends_in_s(word) or word.endswith("ed")


def stem(word: str) -> str:
    """Rough, and the same for "stop", "stops", "stopped" and "stopping"."""
    word = plain_form(word)
    if len(word) > 3 and word.isalpha():
        word = re.sub("(ing|ed|en|(?<!s)s)$", "", word)
    return re.sub(r"([a-z])\1$", r"\1", re.sub("(?<=..)i?[eiy]$", "", word))
