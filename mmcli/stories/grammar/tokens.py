"""Splits a sentence into words, with times and asides of several words as one."""

import re
from dataclasses import dataclass

from mmcli.stories.grammar import lexicon as lx

_DAY, _PART = "|".join(lx.DAYS), "|".join(lx.DAY_PARTS)
_TIMES = (
    rf"(on )?({_DAY})( (in the |at )?({_PART}))?",
    rf"(this|at|^in the) ({_PART})",
    rf"in the ({_PART})(?=\W*$|,| (and|but|then|he|she|they)\b| (?-i:[A-Z]))",  # but not "in the morning room"
    "last night|tonight",
)
_ASIDES = (
    rf"(after|following) (that|this)(?=,| (?!{_PART}))",
    "(the )?(next|following) day|one day|at first|^first|later on|after a while|once (more|again)|as well",
    "(a (little )?while|an hour|a moment|moments|hours|minutes) later",
    "right (now|away)|at (the moment|present|last)|in (the end|total)|all the way",
    r"(home|upstairs|downstairs|outside)(?= (in)?to the\b)|with (him|her)(?= to\b|\?)",
    r"(of (all|them|them all|the (two|three|four|five))|(most )?likely( to be)?)(?=\??$)",
    "(kind|type|sort) of(?= animal)",
)
_WORDS = (
    r"(dr|mr|mrs|ms|st|prof|mt|sr|jr|capt)\.|[a-z]\.(?= ?\w)",
    r"any (more|longer)\b|(north|south)[- ](east|west)\b",
    r"\w+([-'’&.:/]\w+)*((?<=s)['’](?= \w))?",
)
_TOKEN = re.compile(
    rf"\b(?:(?P<TIME>(?<!the )({'|'.join(_TIMES)})\b(?!['’-]))|(?P<ASIDE>({'|'.join(_ASIDES)})\b)"
    rf"|(?P<NOUN>{'|'.join(_WORDS)}))|(?P<COMMA>[,;])",
    re.IGNORECASE,
)
_CONTRACTION = re.compile(r"(.+?)(n't|'s|'re|'m|'ll|'ve)")
_EXPANDED = {"n't": "not", "'s": "is", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have"}
_RESPELLED = {
    "wo": "will",
    "ca": "can",
    "any more": "anymore",
    "any longer": "anymore",
    "colour": "color",
    "whom": "who",
    "me": "i",
    "us": "we",
}
_COMPOUND_DIRECTION = re.compile("(north|south|upper|lower|top|bottom)[- ](east|west|left|right)")

_MINOR = lx.ARTICLES | lx.PREPOSITIONS | {"and", "or"}  # what title case leaves in lower case
_VERB_FORMS = lx.COPULAS | lx.HAVE | lx.LEMMAS.keys()


@dataclass(slots=True)
class Word:
    text: str  # as typed
    lower: str
    tag: str  # a terminal of grammar.lark, or ASIDE or COMMA, which are dropped
    capital: bool = False


_END = Word("", "", "END")


def split(sentence: str) -> list[Word]:
    sentence = " ".join(sentence.split())
    cased = not sentence.isupper() and not _is_title_case(sentence)
    words = []
    matches = list(_TOKEN.finditer(sentence))
    for index, match in enumerate(matches):
        text, kind = match[0], match.lastgroup or ""
        lower = text.lower().replace("’", "'")
        following = matches[index + 1][0].lower() if index + 1 < len(matches) else ""
        if kind == "TIME":
            lower = " ".join(time_marks(lower))
        elif _COMPOUND_DIRECTION.fullmatch(lower):
            lower = re.sub("[- ]", "" if lower.endswith("st") else " ", lower)
        elif (
            "'" in lower and (parts := _CONTRACTION.fullmatch(lower)) and _is_contraction(parts[1], parts[2], following)
        ):
            words.append(Word(text[: parts.end(1)], _RESPELLED.get(parts[1], parts[1]), kind, text[0].isupper()))
            text = lower = "has" if (parts[2], following) == ("'s", "got") else _EXPANDED[parts[2]]
        words.append(Word(text, _RESPELLED.get(lower, lower), kind, cased and text[0].isupper()))
    return words


def _is_title_case(sentence: str) -> bool:
    """Whether capitals say nothing of names, as in "Ida Went To The Den" and "Ida Went to the Den"."""
    if sentence.count(" ") < 3:
        return False
    if sentence.istitle():
        return True
    major = [word for word in sentence.split() if word not in _MINOR]
    # A question's verb may be its first word, and a later one a name: "Is Mary Rose in the Den?"
    has_verb = "?" not in sentence and any(word.lower() in _VERB_FORMS for word in major[1:])
    return has_verb and all(word[0].isupper() for word in major)


def _is_contraction(stem: str, ending: str, following: str) -> bool:
    if ending != "'s" or stem in lx.QUESTION_WORDS | lx.PRONOUNS or stem == "there":
        return True
    return following in ("in", "at", "not", "a", "an", "got")  # else a possessive


def time_marks(phrase: str) -> tuple[str, ...]:
    phrase = phrase.replace("tonight", "today night").replace("last", "yesterday").replace("this", "today")
    return tuple(word for word in phrase.split() if word in lx.DAYS or word in lx.DAY_PARTS)


def at(words: list[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else _END
