"""Gives each word of a sentence its class. A word that is in no list is a noun, or by its position the verb."""

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.function_words import closed_class
from mmcli.stories.grammar.tokens import Word, at, split

_PARTICIPLES = frozenset(lx.GERUNDS | lx.PARTICIPLES)
_LINKS = frozenset(["and", "but", "so", "because", "before", "after", "while", "when", "where", ",", ";"])


def tag(sentence: str, is_question: bool) -> list[Word]:
    words = split(sentence)
    for index in range(len(words)):
        if words[index].tag == "NOUN":
            words[index].tag = closed_class(words, index, is_question)
    words = [word for word in words if word.tag != "ASIDE"]
    start = 0
    while start < len(words):
        start = _tag_clause(words, start, is_question and start == 0)
    for index in range(len(words)):
        if _joins(words, index):
            words[index].tag = "OF"
        elif words[index].tag == "COMMA" and at(words, index - 1).tag == at(words, index + 1).tag == "NOUN":
            words[index].tag = "WORD"  # dropping it would run two names into one
    return [word for word in words if word.tag != "COMMA"]


def _run_end(words: list[Word], start: int) -> int:
    """The end of the nouns from `start`, with those that "of" joins to them."""
    end = start
    while at(words, end).tag == "NOUN" or (end > start and _joins(words, end)):
        end += 1
    return end


def _joins(words: list[Word], index: int) -> bool:
    around = at(words, index - 1).tag, at(words, index + 1).tag
    return at(words, index).lower == "of" and around == ("NOUN", "NOUN")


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
            following = index + 1 + (at(words, index + 1).lower in _LINKS)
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
    before, verb = at(words, index - 1), at(words, index + 1)
    follows_place = before.tag == "NOUN" and any(word.lower in ("to", "into") for word in words[:index])
    return (
        words[index].lower == "to"
        and follows_place
        and verb.tag == "NOUN"
        and verb.lower in lx.PAST
        and not verb.capital
    )


def _lists(words: list[Word], comma: int) -> bool:
    around = at(words, comma - 1).tag == "NOUN" and at(words, comma + 1).tag in ("NOUN", "DET")
    return around and any(word.tag in ("AND", "OR") for word in words[comma:])


def _opens(words: list[Word], index: int) -> bool:
    """Whether a clause, perhaps without its subject, begins here."""
    while at(words, index).tag == "TIME":
        index += 1
    first, second = at(words, index), at(words, index + 1)
    if first.tag == "AUX" or first.lower in ("he", "she", "they") or _is_bare_verb(first, second):
        return True
    index += first.tag == "DET"
    end = _run_end(words, index + (first.tag == "PRONOUN"))
    if end == index:
        return False
    inflected = [i for i in range(index + 1, end) if not words[i].capital and _verb_rank(words[i].lower) > 1]
    return at(words, end).tag == "AUX" or any(i + 1 < len(words) or words[index].capital for i in inflected)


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
    while at(words, index).tag in ("TIME", "COMMA"):
        index += 1
    if not has_subject and _is_bare_verb(at(words, index), at(words, index + 1)):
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
    before, after = at(words, start - 1), at(words, end)
    follows_subject = before.tag == "PRONOUN" or (before.tag in ("WORD", "TIME") and at(words, start - 2).tag == "NOUN")
    follows_subject |= before.lower == "longer"
    if follows_subject and not words[start].capital and (before.tag != "WORD" or before.lower not in lx.PREPOSITIONS):
        return start
    candidates = [i for i in range(start + 1, end) if not words[i].capital and words[i].lower[0].isalpha()]
    if after.tag == "AUX":  # "Ann said Bob is ...", but "the bus stops are ..."
        return next((i for i in candidates if words[i].lower in lx.LEMMAS and at(words, i + 1).capital), None)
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
    while at(words, index).tag == "AUX" or at(words, index).lower in ("not", "no", "longer", "never"):
        auxiliary = words[index].lower if words[index].tag == "AUX" else auxiliary
        index += 1
    word = at(words, index)
    if word.tag == "NOUN" and not word.capital and _completes(auxiliary, word.lower, at(words, index + 1)):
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
    while at(words, index).tag in ("WORD", "TIME", "COMMA"):
        index += 1
    if at(words, index).tag == "NOUN" and at(words, index + 1).tag == "AUX" and index > 0:
        words[index].tag = "WORD"  # "Which city is ..."
        index += 1
    first = at(words, index)
    if first.tag == "NOUN" and index > 0:  # "Who gave ..."
        first.tag = "VERB"
        return index + 1
    if first.tag != "AUX":
        return _tag_statement(words, index, has_subject=True)
    if words[0].lower in ("who", "what") and at(words, index + 1).lower in _PARTICIPLES:
        return _tag_after_auxiliary(words, index)  # "Who is carrying ..."
    index += 1
    if {words[0].lower, at(words, 1).lower} & {"how", "way"} and at(words, index).lower in ("i", "you", "we", "one"):
        words[index].tag, words[index].lower = "WORD", "you"
        return _tag_after_auxiliary_subject(words, index + 1)
    while True:
        if at(words, index).tag == "PRONOUN":
            return _tag_after_auxiliary_subject(words, index + 1, first.lower)
        start = index + (at(words, index).tag == "DET")
        index = _run_end(words, start)
        if at(words, index).tag != "AND":
            break
        index += 1
    verb = _inverted_verb(words, start, index, first.lower)
    if at(words, index).lower in ("before", "after"):
        if at(words, index + 1).tag == "PRONOUN" and at(words, index + 2).lower in lx.LEMMAS.keys() | lx.COPULAS:
            del words[index + 1]  # "before it reached ..." is "before reaching ..."
        if at(words, index + 1).lower in lx.LEMMAS and at(words, index + 2).tag in ("WORD", "DET"):
            words[index + 1].tag = "VERB"
    if verb is not None:
        words[verb].tag = "VERB"
    elif first.lower in lx.COPULAS and index - start > 1 and words[0] is first and at(words, index).tag == "END":
        words[index - 1].tag = "QUALITY"  # "Is Ann hungry?"
    return index


def _tag_after_auxiliary_subject(words: list[Word], index: int, auxiliary: str = "do") -> int:
    word = at(words, index)
    if word.tag == "NOUN" and _completes(auxiliary, word.lower, at(words, index + 1)):
        word.tag = "VERB"
    return index


def _inverted_verb(words: list[Word], start: int, end: int, auxiliary: str) -> int | None:
    """The verb in the run of open words after a question's auxiliary."""
    candidates = [i for i in range(start + 1, end) if not words[i].capital]
    if not candidates or at(words, end).tag == "AUX":
        return None
    if auxiliary in lx.DO | lx.MODALS:
        return next((i for i in reversed(candidates) if words[i].lower in lx.PAST), candidates[-1])
    has_article = at(words, start - 1).tag == "DET"
    for i in candidates:
        word = words[i].lower
        inflected = word in lx.GERUNDS or (word in lx.PARTICIPLES and word not in lx.PAST)
        if (inflected or (word.endswith("ing") and not has_article)) and (i == end - 1 or not has_article):
            return None if word in lx.ADJECTIVES else i
    return None
