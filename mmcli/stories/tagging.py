"""Gives each word of a sentence its class. A word that is in no list is a noun, or by its position the verb."""

import re
from dataclasses import dataclass

from mmcli.stories import lexicon as lx

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "yesterday", "today", "tomorrow")
DAY_PARTS = ("morning", "noon", "afternoon", "evening", "night")

_PART = "|".join(DAY_PARTS)
_TOKEN = re.compile(
    rf"""(?P<TIME>(?<!the\ )\b(?:
            (?:on\ )?(?:{"|".join(DAYS)})(?:\ (?:in\ the\ |at\ )?(?:{_PART}))?
            |(?:this|in\ the|at)\ (?:{_PART})|last\ night|tonight)\b(?!['’-]))
       |(?P<ASIDE>\b(?:(?:after|following)\ (?:that|this)(?=,|\ (?!{_PART}))|the\ (?:next|following)\ day|next\ day
            |(?:a\ (?:little\ )?while|an\ hour|a\ moment|moments|hours|minutes)\ later|later\ on|after\ a\ while
            |once\ (?:more|again)|right\ (?:now|away)|at\ (?:the\ moment|present|last)|in\ (?:the\ end|total)
            |as\ well|one\ day|at\ first|^first|(?:home|upstairs|downstairs|outside)(?=\ (?:in)?to\ the\b)|of\ (?:all|them)(?:\ all)?(?=\?)
            |of\ the\ (?:two|three|four|five)(?=\?)|with\ (?:him|her)(?=\ to\b|\?)|(?:kind|type|sort)\ of(?=\ animal)|all\ the\ way|(?:most\ )?likely(?:\ to\ be)?(?=\W*$))\b)
       |(?P<NOUN>\b(?:(?:dr|mr|mrs|ms|st|prof|mt|sr|jr|capt)\.|[a-z]\.(?=\ ?\w)|any\ (?:more|longer)\b
            |(?:north|south)[-\ ](?:east|west)\b|\w+(?:[-'’&.:/]\w+)*(?:(?<=s)['’](?=\ \w))?))
       |(?P<COMMA>[,;])""",
    re.IGNORECASE | re.VERBOSE,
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
_AUXILIARIES = lx.COPULAS | lx.DO | lx.HAVE | lx.MODALS
_PARTICIPLES = frozenset(lx.GERUNDS | lx.PARTICIPLES)
_COMPOUND_DIRECTION = re.compile("(north|south|upper|lower|top|bottom)[- ](east|west|left|right)")
_LINKS = frozenset(["and", "but", "so", "because", "before", "after", "while", "when", "where", ",", ";"])
_NOUNS_IN_LY = frozenset(["family", "assembly", "supply", "butterfly", "dragonfly", "monopoly"])


@dataclass(slots=True)
class Word:
    text: str  # as typed
    lower: str
    tag: str  # a terminal of grammar.lark, or ASIDE or COMMA, which are dropped
    capital: bool = False


_END = Word("", "", "END")


def tag(sentence: str, is_question: bool) -> list[Word]:
    words = _split(sentence)
    for index in range(len(words)):
        if words[index].tag == "NOUN":
            words[index].tag = _closed_class(words, index, is_question)
    words = [word for word in words if word.tag != "ASIDE"]
    start = 0
    while start < len(words):
        start = _tag_clause(words, start, is_question and start == 0)
    for index in range(len(words)):
        if _joins(words, index):
            words[index].tag = "OF"
        elif words[index].tag == "COMMA" and _at(words, index - 1).tag == _at(words, index + 1).tag == "NOUN":
            words[index].tag = "WORD"  # dropping it would run two names into one
    return [word for word in words if word.tag != "COMMA"]


def _split(sentence: str) -> list[Word]:
    sentence = " ".join(sentence.split())
    cased = not sentence.isupper() and not (sentence.istitle() and sentence.count(" ") > 2)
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
            text = lower = _EXPANDED[parts[2]]
        words.append(Word(text, _RESPELLED.get(lower, lower), kind, cased and text[0].isupper()))
    return words


def _is_contraction(stem: str, ending: str, following: str) -> bool:
    if ending != "'s" or stem in lx.QUESTION_WORDS | lx.PRONOUNS or stem == "there":
        return True
    return following in ("in", "at", "not", "a", "an", "got")  # else a possessive


def time_marks(phrase: str) -> tuple[str, ...]:
    phrase = phrase.replace("tonight", "today night").replace("last", "yesterday").replace("this", "today")
    return tuple(word for word in phrase.split() if word in DAYS or word in DAY_PARTS)


def _at(words: list[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else _END


def _closed_class(words: list[Word], index: int, is_question: bool) -> str:
    before, word, after = _at(words, index - 1), words[index], _at(words, index + 1)
    lower = word.lower
    if _is_relation(words, index, is_question):
        if before.lower == "the":
            before.tag = "ASIDE"
        return "WORD"
    if before.tag == "DET" and lower not in lx.ARTICLES:
        return "NOUN"
    if word.capital and (index > 0 or (lower == "a" and after.lower in _AUXILIARIES)):
        opens = before.lower in (",", ";") or (lower == "the" and after.tag == "NOUN")
        if not (opens and lower in lx.DETERMINERS | lx.PRONOUNS):
            return "NOUN"
    if lower in ("will", "may") and ((index == 0 and not is_question) or before.lower in lx.COPULAS | {"to", "and"}):
        return "NOUN"
    if (
        lower == "there"
        and (before.lower in lx.LEMMAS or before.lower in lx.COPULAS)
        and after.lower in ("", "too", "as well")
    ):
        return "THERE" if before.lower not in lx.GERUNDS and not is_question else "ASIDE"
    if lower == "probably" and is_question:
        return "ASIDE"
    if lower in lx.ASIDES and not (lower == "next" and after.lower == "to"):
        if lower == "then" and before.tag in ("NOUN", "PRONOUN", "WORD") and _verb_seen(words[:index]):
            word.lower = "and"
            return "AND"
        return "ASIDE"
    if lower == "her" and (after.tag != "NOUN" or after.lower in lx.FUNCTION_WORDS | lx.DETERMINERS | lx.ASIDES):
        return "PRONOUN"
    if lower == "all" and before.tag in ("NOUN", "PRONOUN"):
        return "ASIDE"
    if after.tag == "END" and (lower == "outside" or (lower == "inside" and not is_question)):
        return "NOUN"
    for name, members in (("DET", lx.DETERMINERS), ("PRONOUN", lx.PRONOUNS), ("AUX", _AUXILIARIES)):
        if lower in members:
            return name
    if lower in ("and", "or"):
        return lower.upper()
    is_adverb = before.tag == "NOUN" and len(lower) > 6 and lower.endswith("ly") and lower not in _NOUNS_IN_LY
    return "WORD" if lower in lx.FUNCTION_WORDS or lower == "next" or is_adverb else "NOUN"


def _verb_seen(words: list[Word]) -> bool:
    return any(word.lower in lx.LEMMAS or word.tag == "AUX" for word in words[1:])


def _is_relation(words: list[Word], index: int, is_question: bool) -> bool:
    """Whether a word that could be a noun says how the entities are related, or what is asked."""
    before, word, after = _at(words, index - 1), words[index], _at(words, index + 1)
    lower, then = word.lower, _at(words, index + 2)
    if lower.partition(" ")[0] in lx.DIRECTIONS:
        if after.lower in lx.DIRECTIONS or after.lower in ("side", "and"):
            return then.lower in ("of", "to", "from")
        return after.lower in ("of", "than") or (after.lower == "from" and lower != "left")
    if word.capital and index > 0:
        return False
    if after.lower in ("than", "o'clock") or (lower, before.lower) in (("longer", "no"), ("position", "o'clock")):
        return True
    if before.lower in ("let", "lets") and (lower, after.lower) == ("go", "of"):
        return True
    if (lower, after.lower) in (("side", "of"), ("relation", "to")) and before.tag == "WORD":
        return True
    if lower == "agent":
        return after.capital and len(after.text) == 1
    if lower == "way" and before.tag == "DET" and not is_question:
        before.tag = "ASIDE"  # "made her way to"
        return True
    if after.lower in ("of", "on") and lower in lx.RELATIONAL and before.tag != "DET":
        return True
    if after.lower == "of" and lower not in lx.LEMMAS and (then.lower in lx.DETERMINERS or then.capital):
        return not word.capital  # "the mother of Ann", but "the box of nails" and "Bank of England"
    if not is_question:
        return False
    if lower in lx.ASKED_NOUNS and before.lower in ("what", "which", "many"):
        return True
    if lower in lx.ASKED_NOUNS and after.lower in ("of", "from") and (index, words[0].lower) == (3, "what"):
        return True  # "What is the way from ..."
    is_graded = lower.endswith(("er", "est")) and words[0].lower in ("who", "what", "which")
    if lower in ("most", "least") or (lower, before.lower) == ("one", "which"):
        return True
    if is_graded and lower.endswith("est") and before.lower in lx.COPULAS | {"the"}:
        return after.lower in ("", "of", "one", "person", "thing", "object")
    return is_graded and before.lower in lx.COPULAS and after.tag == "COMMA"


def _run_end(words: list[Word], start: int) -> int:
    """The end of the nouns from `start`, with those that "of" joins to them."""
    end = start
    while _at(words, end).tag == "NOUN" or (end > start and _joins(words, end)):
        end += 1
    return end


def _joins(words: list[Word], index: int) -> bool:
    around = _at(words, index - 1).tag, _at(words, index + 1).tag
    return _at(words, index).lower == "of" and around == ("NOUN", "NOUN")


def _tag_clause(words: list[Word], start: int, is_question: bool) -> int:
    """Tags the verbs of the clause that begins at `start` and the link that ends it. Returns where the next begins."""
    index = start
    if words[start].lower in ("after", "before", "when", "because") and not is_question and _opens(words, start + 1):
        words[start].tag = "LINK"
        index += 1
    index = _tag_question(words, index) if is_question else _tag_statement(words, index, has_subject=start == 0)
    while index < len(words):
        word = words[index]
        if word.lower in _LINKS and not is_question and not (word.capital and word.tag == "NOUN"):
            following = index + 1 + (_at(words, index + 1).lower in _LINKS)
            if _opens(words, following):
                word.tag = "COMMA"
                words[following - 1].tag = "LINK"
                return following
        if word.tag == "COMMA" and _lists(words, index):
            word.tag = "AND"
        if _is_purpose(words, index):
            words.insert(index, Word("", "to", "LINK"))
            words[index + 2].tag = "VERB"
            index += 2
        index += 1
    return index


def _is_purpose(words: list[Word], index: int) -> bool:
    """ "... the shop to buy milk" is a clause of its own, with no subject, as it need not have happened."""
    before, verb = _at(words, index - 1), _at(words, index + 1)
    follows_place = before.tag == "NOUN" and any(word.lower in ("to", "into") for word in words[:index])
    return (
        words[index].lower == "to"
        and follows_place
        and verb.tag == "NOUN"
        and verb.lower in lx.PAST
        and not verb.capital
    )


def _lists(words: list[Word], comma: int) -> bool:
    around = _at(words, comma - 1).tag == "NOUN" and _at(words, comma + 1).tag in ("NOUN", "DET")
    return around and any(word.tag in ("AND", "OR") for word in words[comma:])


def _opens(words: list[Word], index: int) -> bool:
    """Whether a clause, perhaps without its subject, begins here."""
    while _at(words, index).tag == "TIME":
        index += 1
    first, second = _at(words, index), _at(words, index + 1)
    if first.tag == "AUX" or first.lower in ("he", "she", "they") or _is_bare_verb(first, second):
        return True
    index += first.tag == "DET"
    end = _run_end(words, index + (first.tag == "PRONOUN"))
    if end == index:
        return False
    inflected = [i for i in range(index + 1, end) if not words[i].capital and _verb_rank(words[i].lower) > 1]
    return _at(words, end).tag == "AUX" or any(i + 1 < len(words) or words[index].capital for i in inflected)


def _is_bare_verb(word: Word, after: Word) -> bool:
    if word.tag != "NOUN" or word.capital or after.tag == "AUX" or after.lower in lx.PAST_FORMS:
        return False
    has_complement = after.tag in ("DET", "WORD", "PRONOUN")
    known = word.lower in lx.LEMMAS and (has_complement or word.lower not in lx.PAST)
    return known or (word.lower.endswith("ed") and has_complement)


def _verb_rank(word: str) -> int:
    """How surely a word is a finite verb: many nouns are spelled like a base form, and some like an -s form."""
    if word in lx.PAST_FORMS and word not in lx.PAST:
        return 4
    if word in lx.S_FORMS:
        return 3
    return 2 if len(word) > 4 and word.endswith("ed") else 1 if word in lx.PAST else 0


def _tag_statement(words: list[Word], index: int, has_subject: bool) -> int:
    """Finds the verb group after the subject. Returns the position after it."""
    while _at(words, index).tag in ("TIME", "COMMA"):
        index += 1
    if not has_subject and _is_bare_verb(_at(words, index), _at(words, index + 1)):
        words[index].tag = "VERB"
        return index + 1
    while index < len(words):
        word = words[index]
        if word.tag == "AUX":
            return _tag_after_auxiliary(words, index)
        if word.tag == "COMMA" and _lists(words, index):
            word.tag = "AND"
        if word.tag == "NOUN":
            end = _run_end(words, index)
            verb = _verb_in(words, index, end)
            if verb is not None:
                words[verb].tag = "VERB"
                return verb + 1
            index = end
        else:
            index += 1
    return index


def _verb_in(words: list[Word], start: int, end: int) -> int | None:
    """The verb in a run of open words that starts with the subject, if the subject does not fill the run."""
    before, after = _at(words, start - 1), _at(words, end)
    follows_subject = before.tag == "PRONOUN" or (
        before.tag in ("WORD", "TIME") and _at(words, start - 2).tag == "NOUN"
    )
    follows_subject |= before.lower == "longer"
    if follows_subject and not words[start].capital and (before.tag != "WORD" or before.lower not in lx.PREPOSITIONS):
        return start
    candidates = [i for i in range(start + 1, end) if not words[i].capital and words[i].lower[0].isalpha()]
    if after.tag == "AUX":  # "Ann said Bob is ...", but "the bus stops are ..."
        return next((i for i in candidates if words[i].lower in lx.LEMMAS and _at(words, i + 1).capital), None)
    if after.tag in ("AND", "OR", "COMMA"):  # perhaps only the first of several subjects
        candidates = [i for i in candidates if _verb_rank(words[i].lower) > 1]
    if not candidates:
        return None
    if before.tag == "DET":
        return max(reversed(candidates), key=lambda i: _verb_rank(words[i].lower))
    best = max(candidates, key=lambda i: _verb_rank(words[i].lower))
    return best if _verb_rank(words[best].lower) or words[start].capital else candidates[-1]


def _tag_after_auxiliary(words: list[Word], index: int) -> int:
    auxiliary = words[index].lower
    while _at(words, index).tag == "AUX" or _at(words, index).lower in ("not", "no", "longer", "never"):
        auxiliary = words[index].lower if words[index].tag == "AUX" else auxiliary
        index += 1
    word = _at(words, index)
    if word.tag == "NOUN" and not word.capital and _completes(auxiliary, word.lower, _at(words, index + 1)):
        word.tag = "VERB"
        index += 1
    return index


def _completes(auxiliary: str, word: str, after: Word) -> bool:
    if auxiliary in lx.DO | lx.MODALS:
        return True
    if word in lx.ADJECTIVES:
        return False
    return (
        word in lx.PARTICIPLES or word in lx.GERUNDS or (word.endswith(("ed", "ing")) and after.tag in ("DET", "WORD"))
    )


def _tag_question(words: list[Word], index: int) -> int:
    while _at(words, index).tag in ("WORD", "TIME", "COMMA"):
        index += 1
    if _at(words, index).tag == "NOUN" and _at(words, index + 1).tag == "AUX" and index > 0:
        words[index].tag = "WORD"  # "Which city is ..."
        index += 1
    first = _at(words, index)
    if first.tag == "NOUN" and index > 0:  # "Who gave ..."
        first.tag = "VERB"
        return index + 1
    if first.tag != "AUX":
        return _tag_statement(words, index, has_subject=True)
    if words[0].lower in ("who", "what") and _at(words, index + 1).lower in _PARTICIPLES:
        return _tag_after_auxiliary(words, index)  # "Who is carrying ..."
    index += 1
    if {words[0].lower, words[1].lower} & {"how", "way"} and _at(words, index).lower in ("i", "you", "we", "one"):
        words[index].tag, words[index].lower = "WORD", "you"
        return _tag_after_auxiliary_subject(words, index + 1)
    while True:
        if _at(words, index).tag == "PRONOUN":
            return _tag_after_auxiliary_subject(words, index + 1, first.lower)
        start = index + (_at(words, index).tag == "DET")
        index = _run_end(words, start)
        if _at(words, index).tag != "AND":
            break
        index += 1
    verb = _inverted_verb(words, start, index, first.lower)
    if _at(words, index).lower in ("before", "after"):
        if _at(words, index + 1).tag == "PRONOUN" and _at(words, index + 2).lower in lx.LEMMAS.keys() | lx.COPULAS:
            del words[index + 1]  # "before it reached ..." is "before reaching ..."
        if _at(words, index + 1).lower in lx.LEMMAS and _at(words, index + 2).tag in ("WORD", "DET"):
            words[index + 1].tag = "VERB"
    if verb is not None:
        words[verb].tag = "VERB"
    elif first.lower in lx.COPULAS and index - start > 1 and words[0] is first and _at(words, index).tag == "END":
        words[index - 1].tag = "QUALITY"  # "Is Ann hungry?"
    return index


def _tag_after_auxiliary_subject(words: list[Word], index: int, auxiliary: str = "do") -> int:
    word = _at(words, index)
    if word.tag == "NOUN" and _completes(auxiliary, word.lower, _at(words, index + 1)):
        word.tag = "VERB"
    return index


def _inverted_verb(words: list[Word], start: int, end: int, auxiliary: str) -> int | None:
    """The verb in the run of open words after a question's auxiliary."""
    candidates = [i for i in range(start + 1, end) if not words[i].capital]
    if not candidates or _at(words, end).tag == "AUX":
        return None
    if auxiliary in lx.DO | lx.MODALS:
        return next((i for i in reversed(candidates) if words[i].lower in lx.PAST), candidates[-1])
    has_article = _at(words, start - 1).tag == "DET"
    for i in candidates:
        word = words[i].lower
        inflected = word in lx.GERUNDS or (word in lx.PARTICIPLES and word not in lx.PAST)
        if (inflected or (word.endswith("ing") and not has_article)) and (i == end - 1 or not has_article):
            return None if word in lx.ADJECTIVES else i
    return None
