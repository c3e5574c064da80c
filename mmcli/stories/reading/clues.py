"""Cheap clues to whether some English words are a whole sentence, for where punctuation does not say.

They decide only where a sentence ends and whether it asks. Numbered or punctuated text in any language needs none.
"""

import re

SPAN = 200  # a clue never needs more characters than this, which keeps reading linear

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_AUXILIARIES = _set("am is are was were has have had does do did can could will would should must")
_VERBS = _AUXILIARIES | _set(
    "ate became began bought brought came caught chose drank drew drove fell felt fled flew forgot found gave got "
    "grew heard held hid hung kept knew laid lay led left lent lost made met paid put ran rang rode said sat saw "
    "sent set slept sold stole stood swam thought threw told took went woke won wore wrote "
    "fear fit go get give lie live move own take walk goes comes arrives leaves returns sleeps"
)
_DETERMINERS = _set("the a an his her their my our your its this that some each every")
_PREPOSITIONS = _set("to of into onto from with than at for in on inside under above below by near behind")
_CONJUNCTIONS = _set("and or but because nor")
_LINKS = _PREPOSITIONS | _CONJUNCTIONS
_NEVER_LAST = _CONJUNCTIONS | _set("the an their my our your its every either dr mr mrs ms prof")
_SELDOM_LAST = _AUXILIARIES | _PREPOSITIONS | _set("a his not then gave handed passed lent sent")

_ASKING = re.compile(
    r"""(?!so\ (?:did|does|is|was|has)\ \S+$)(?:(?:so|and|now|then),?\ )?(?:
        (?:where|when|why|how)(?:['’]?s|\ (?:is|are|was|were|has|have|had|do|does|did|will|would|can|could|should))
        | how\ (?:many|much|to) | (?:what|who)(?:['’]?s)?(?!\ an?\b) | which(?!\ (?:is|was)\ \w+\.) | whose | whom
        | (?:is|are|was|were|does|did|has)(?:n['’]t)? | (?:do|can|could)\ (?:you|i|we|they|the)
        | (?:will|would|can|could)(?=\ \w+\ (?:go|be|fit|have|get)\b)(?!\ (?:will|can|may|must|did|does|to)\b)
    )\ \S""",
    re.IGNORECASE | re.VERBOSE,
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def asks(sentence: str) -> bool:
    """A question in quotation marks is a character's, and does not count."""
    if sentence.rstrip("!. ").endswith(("?", "？", "؟")):
        return True
    return not sentence.endswith("!") and _ASKING.match(sentence) is not None


def has_verb(text: str) -> bool:
    """Whether a word after the first looks like a verb."""
    words = words_of(text[:SPAN])
    for index in range(1, len(words)):
        word, before = words[index], words[index - 1]
        if before in _DETERMINERS or before in _PREPOSITIONS or before.endswith(("'s", "’s")):
            continue
        if word in _VERBS or word.endswith(("n't", "n’t")) or (word.endswith("ed") and len(word) > 4):
            return True
        after = words[index + 1] if index + 1 < len(words) else ""
        if after and word.endswith("s") and not word.endswith(("ss", "'s", "’s", "us")) and after not in _CONJUNCTIONS:
            return True
        if index == 1 and after in ("to", "into", "the") and word.isalpha() and word not in _LINKS:
            return True  # "Tom waded into ..."
    return False


def is_name_like(text: str) -> bool:
    """Whether words with no known verb start as a title does: "The lost key", "Packing up", "Trip to Rome"."""
    words = words_of(text)
    if len(words) <= 2 or words[0] in _DETERMINERS or words[0].endswith(("ing", "'s", "’s")):
        return True
    return words[1] in _LINKS


def is_clause(text: str) -> bool:
    words = words_of(text[:SPAN])
    if len(words) < 2 or (words[0] in _CONJUNCTIONS and text[0].islower() and not _ASKING.match(text)):
        return False
    return _ASKING.match(text) is not None or has_verb(text)


def must_continue(left: str, right: str) -> bool:
    """Whether the words on the two sides of a line break cannot be two sentences."""
    before, after = words_of(left), words_of(right)
    if not before or not after:
        return False
    if left.endswith(",") or before[-1] in _NEVER_LAST:
        return not (left.endswith(",") and is_clause(left) and is_clause(right))
    if before[-1] in _SELDOM_LAST and not left.endswith(" A"):
        # "what is Rusty afraid of", "the fog rolled in", "b is left of a"
        may_end = asks(left) or before[-1] not in ("to", "of", "into", "from", "than", "gave")
        return not (may_end and is_clause(left) and is_clause(right))
    return after[0] in _LINKS and right[0].islower() and not is_clause(right)
