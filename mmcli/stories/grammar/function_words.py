"""Picks out a sentence's function words. Many are also names or nouns ("Will", "the back yard"): context decides."""

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.tokens import Word, at

_AUXILIARIES = lx.COPULAS | lx.DO | lx.HAVE | lx.MODALS
_NOT_NOUNS = lx.PREPOSITIONS | lx.COPULAS | {"and", "or", "there"}
_NOUNS_IN_LY = frozenset(["family", "assembly", "supply", "butterfly", "dragonfly", "monopoly"])


def closed_class(words: list[Word], index: int, is_question: bool) -> str:
    before, word, after = at(words, index - 1), words[index], at(words, index + 1)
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
    if (lower in lx.MODALS or lower in ("a", "an")) and _is_name(words, index, is_question):
        return "NOUN"
    if lower == "there" and not is_question and after.lower in ("", "too", "as well") and _ends_verb(words, index - 1):
        return "THERE"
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


def _is_name(words: list[Word], index: int, is_question: bool) -> bool:
    """Whether a modal or "a" lacks what would have to follow it: "Will went", "the watering can", "room a"."""
    before, after, then = at(words, index - 1), at(words, index + 1), at(words, index + 2)
    if words[index].lower in lx.MODALS and is_question:
        return index > 0 and (before.tag != "WORD" or before.lower in lx.PREPOSITIONS)
    if after.lower in ("be", "have", "not") or (after.lower in lx.ASIDES and then.lower in lx.PAST):
        return False
    if after.tag != "NOUN" or after.lower in _NOT_NOUNS or (after.lower in lx.DIRECTIONS and then.lower == "of"):
        return after.lower not in lx.MODALS and (then.tag != "NOUN" or before.tag != "AUX")
    is_inflected = after.lower not in lx.PAST and (after.lower in lx.PAST_FORMS or after.lower in lx.S_FORMS)
    if words[index].lower in lx.MODALS:
        return is_inflected or index == 0 or after.lower in lx.ARTICLES
    return index == 0 and is_inflected and (then.lower in lx.PREPOSITIONS or then.lower in lx.ARTICLES)


def _ends_verb(words: list[Word], index: int) -> bool:
    """Whether this is a verb just after its subject: "Tom went there", but "took the saw there"."""
    word, before = at(words, index), at(words, index - 1)
    is_verb = (word.lower in lx.LEMMAS and word.lower not in lx.GERUNDS) or word.lower in lx.COPULAS
    return is_verb and (index == 1 or before.capital or before.tag in ("PRONOUN", "AND", "ASIDE"))


def _verb_seen(words: list[Word]) -> bool:
    return any(word.lower in lx.LEMMAS or word.tag == "AUX" for word in words[1:])


def _is_relation(words: list[Word], index: int, is_question: bool) -> bool:
    """Whether a word that could be a noun says how the entities are related, or what is asked."""
    before, word, after = at(words, index - 1), words[index], at(words, index + 1)
    lower, then = word.lower, at(words, index + 2)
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
