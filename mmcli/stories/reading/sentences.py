"""Splitting running text into sentences."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator

from mmcli.stories.reading.clues import SPAN, asks, has_verb, is_clause

_STOP = re.compile(r"""[.!?…।。？！؟]++["'”’)\]»]*+""")
_LAST_WORD = re.compile(r"(?<![\w'’])(?:[^\W\d_]\.)*[^\W\d_]+$")
_ONE_LETTER_NAME = re.compile(r"(?<![\w'’])[A-Z](?![\w'’])")
_RUN_IN_QUESTION = re.compile(r"(?!(?i:if|when|after|before|given|since|now|as|once)\b)(\w[^\"“]*)[,;] ([^,;]+)")
_TITLES = frozenset(
    {"mr", "mrs", "ms", "mx", "dr", "prof", "st", "mt", "sgt", "capt", "lt", "col", "gen", "rev", "fr", "mme"}
    | {"mlle", "messrs", "vs", "e.g", "i.e"}
)
_ABBREVIATIONS = frozenset({"jr", "sr", "etc", "inc", "ltd", "co", "ave", "rd", "dept", "approx", "ft"})
_BEFORE_A_NUMBER = frozenset({"no", "rm", "apt", "fig", "vol", "bldg"})

_PARAGRAPH_BREAK = re.compile(r"\n[ \t\r]*+\n")
# BABILong joins tokens, so a fact touches its neighbours: "to the garden.and so", "until theMary went".
_FACT = r"[A-Z][a-z]{1,20}(?: [a-z]{1,20}){1,6} the [a-z]{1,20}(?: there| to [A-Z][a-z]{1,20}| of the [a-z]{1,20})?\."
_BESIDE_A_FACT = re.compile(
    r"(?<=[a-z]{3}\.)(?=[a-z\d])"
    rf"|(?={_FACT})(?:(?<=[^\s\"'“‘(-])(?<!Mc)(?<!Mac)|(?<=\. )(?<![DM]r\. )(?<!Mrs\. )(?<!St\. ))"
)
_FINAL_FACT = re.compile(rf"(?<!\band )(?<!\bor )(?<= ){_FACT}$")


def tidy(text: str) -> str:
    """One space between words, and none of the invisible characters that come with pasted text."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u00ad]", "", text))
    return (" ".join(text.split()) if len(text) < 100_000 else re.sub(r"\s\s+|[^\S ]", " ", text)).strip()


def split_sentences(text: str) -> Iterator[str]:
    """The sentences of tidy text. A piece with no letter or digit is dropped."""
    start = 0
    for stop in _STOP.finditer(text):
        if stop.end() == len(text) or _ends_sentence(text, start, stop):
            yield from _sentence(text[start : stop.end()])
            start = stop.end()
    yield from _sentence(text[start:])


def split_item(text: str) -> Iterator[str]:
    """The sentences of one line of a story. StepGame's facts stay whole, though some take two sentences."""
    if len(text) < SPAN and "?" not in text and text.count(".") == 2:
        names = _ONE_LETTER_NAME.findall(text)
        if len(names) == 4 and len(set(names)) == 2 and text.startswith("The object"):
            return iter([text])
    return (part for sentence in split_sentences(text) for part in _facts_then_question(sentence))


def _facts_then_question(sentence: str) -> list[str]:
    """Parts "Tom went home, where is he?", so that its fact is not lost inside the question."""
    join = _RUN_IN_QUESTION.fullmatch(sentence) if sentence.endswith("?") and len(sentence) < SPAN else None
    if join and is_clause(join[1]) and not asks(join[1]) and asks(join[2][:-1]):
        return [*join[1].split("; "), join[2]]
    return [sentence]


def split_book(text: str) -> Iterator[str]:
    """The sentences of hard-wrapped book text with facts put into it."""
    held: deque[str] = deque()  # from the last sentence that is not a bare fact
    for paragraph in _pieces(_PARAGRAPH_BREAK, text):
        for piece in _pieces(_BESIDE_A_FACT, tidy(paragraph)):
            for sentence in split_sentences(piece.strip()):
                if not re.fullmatch(_FACT, sentence) or len(held) > SPAN:
                    yield from held
                    held.clear()
                held.append(sentence)
    # The book is cut off in mid-sentence, and the last facts may follow the cut.
    fact = _FINAL_FACT.search(held[0], max(0, len(held[0]) - SPAN)) if held else None
    if fact and held[0].count(" ", 0, fact.start()) > 3 and has_verb(" ".join(fact[0].split()[:2])):
        yield held.popleft()[: fact.start()].rstrip()
        yield fact[0]
    yield from held


def is_finished(text: str) -> bool:
    """Whether the text ends in a stop that is not an abbreviation's."""
    end = text[-24:].rstrip("\"'”’)]»")
    if not end.endswith("."):
        return _STOP.match(end[-1:]) is not None
    word = _LAST_WORD.search(end[:-1])
    return not (word and word[0].lower() in _TITLES)


def _pieces(separator: re.Pattern[str], text: str) -> Iterator[str]:
    start = 0
    for match in separator.finditer(text):
        yield text[start : match.start()]
        start = match.end()
    yield text[start:]


def _sentence(piece: str) -> Iterator[str]:
    piece = piece.strip()
    if piece.endswith(('."', ".'")) and piece.count(piece[-1]) == 1:
        piece = piece[:-1]  # the next sentence's opening mark, touching this one
    if any(map(str.isalnum, piece)):
        yield piece


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    mark, touching = stop[0], text[stop.end()] != " "
    after = text[stop.end() : stop.end() + SPAN].lstrip()
    if after[0] in ",;:":
        return False
    if mark[-1] in "\"'”’)]»" and not touching:
        return not after[0].islower()  # “Stop!” said Tom.
    if mark[0] not in ".…":
        return True

    before = text[max(start, stop.start() - SPAN) : stop.start()].lstrip()
    last = _LAST_WORD.search(before[-24:])
    word = last[0].lower() if last else ""
    if touching and after[0].isdigit():
        return len(word) > 3
    if word in _BEFORE_A_NUMBER and after[0].isdigit():
        return False
    if word in _TITLES:
        street = word in ("st", "dr") and before[: -len(word)].rstrip().rpartition(" ")[2].istitle()
        return street and _between_clauses(before, after)
    if len(word) == 1 and _ONE_LETTER_NAME.match(after) and after[1:2] == " ":
        return True  # "... left of H. W is above ..."
    initial = len(word) == 1 and not before[-2:-1].isdigit()
    doubtful = initial or "." in word or word in _ABBREVIATIONS or mark.startswith(("..", "…"))
    if doubtful or (touching and after[0].islower()):
        return (after[0].isupper() or before[:1].islower()) and _between_clauses(before, after)
    return True


def _between_clauses(before: str, after: str) -> bool:
    end = re.search(r"(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)[.!?]", after)
    return is_clause(before) and is_clause(after[: end.start()] if end else after)
