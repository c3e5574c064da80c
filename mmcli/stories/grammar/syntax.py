"""Parses a sentence into clauses of words and noun phrases. It knows nothing of the sentences around it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput
from lark.lexer import Lexer

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.tagging import tag
from mmcli.stories.grammar.tokens import Word

MAX_WORDS = 60  # a longer sentence is prose, and is left unread
_END: Any = Token("END", "")


class Phrase(NamedTuple):
    name: str  # as typed, without its determiner
    determiner: str = ""
    is_pronoun: bool = False


class Group(NamedTuple):
    """Noun phrases joined by "and" or "or"."""

    phrases: tuple[Phrase, ...]
    is_choice: bool = False


class Frame(NamedTuple):
    """One clause in its plainest word order."""

    parts: tuple[str | Group, ...]
    time: tuple[str, ...]
    verb: int  # the position in `parts` of the first verb, or -1
    auxiliary: str  # the first, as typed


class Sentence(NamedTuple):
    frames: tuple[Frame, ...]
    is_reversed: bool  # the last clause happened first: "because", "after"


class _TaggedLexer(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, words: list[Word]) -> Iterator[Token]:  # type: ignore[override]
        for index, word in enumerate(words):
            kind = word.tag
            if kind in ("AND", "OR") and 0 < index < len(words) - 1:
                joins = words[index - 1].tag in ("NOUN", "PRONOUN") and words[index + 1].tag in (
                    "DET",
                    "NOUN",
                    "PRONOUN",
                )
                if joins and all(earlier.lower != "between" for earlier in words[:index]):
                    kind = "BOTH" if kind == "AND" else "EITHER"
            yield Token(kind, word.text if kind in ("NOUN", "OF") else word.lower)


class _Builder(Transformer[Token, Sentence]):
    def phrase(self, tokens: list[Token]) -> Phrase:
        name = " ".join(token for token in tokens if token.type != "DET")
        return Phrase(name, str(tokens[0]) if tokens[0].type == "DET" else "", tokens[0].type == "PRONOUN")

    def group(self, items: list[Any]) -> Group:
        return Group(tuple(items[::2]), any(token.type == "EITHER" for token in items[1::2]))

    def clause(self, items: list[Any]) -> Frame:
        auxiliary = next((str(item) for item in items if _kind(item) == "AUX"), "")
        times = [item for item in items if _kind(item) == "TIME"]
        items = _plain_order([item for item in items if _kind(item) != "TIME"])
        verb = next((index for index, item in enumerate(items) if _kind(item) in ("AUX", "VERB")), -1)
        parts = tuple(part for item in items for part in _parts_of(item, items))
        return Frame(parts, tuple(word for time in times for word in time.split()), verb, auxiliary)

    def sentence(self, items: list[Any]) -> Sentence:
        links = [str(item) for item in items if not isinstance(item, Frame)]
        backward = ["before"] if not isinstance(items[0], Frame) else ["after", "because"]
        return Sentence(tuple(item for item in items if isinstance(item, Frame)), bool(links) and links[0] in backward)


def _kind(item: Token | Group) -> str:
    return "GROUP" if isinstance(item, Group) else item.type


def _plain_order(items: list[Any]) -> list[Any]:
    """Undoes what English varies freely: tenses, a particle's place, "to B from A", a repeated preposition."""
    if len(items) > 2 and "got" in items and any(item in lx.HAVE for item in items):  # "has got", but not "has got to"
        got = items.index("got")
        if got == len(items) - 1 or isinstance(items[got + 1], Group):
            items = [*items[:got], Token("VERB", "have"), *items[got + 1 :]]
    if len(items) > 4 and items[-4] == "to" and items[-2] == "from" and isinstance(items[-1], Group):
        items = [*items[:-4], *items[-2:], *items[-4:-2]]
    verbs = [index for index, item in enumerate(items) if _kind(item) in ("AUX", "VERB")]
    items = [item for index, item in enumerate(items) if not (index in verbs[:-1] and item in lx.DO | lx.HAVE)]
    for index in range(len(items) - 2, 0, -1):
        before, item, after = items[index - 1], items[index], items[index + 1] if items[index + 1 :] else _END
        if isinstance(before, Group) and item == "or" and after in items[:index] and _kind(after) == "WORD":
            if index + 2 < len(items) and isinstance(items[index + 2], Group):
                items[index - 1 : index + 3] = [Group(before.phrases + items[index + 2].phrases, True)]
        elif isinstance(item, Group) and _kind(before) == "VERB" and after in lx.PARTICLES:
            following = items[index + 2 : index + 3]
            if not following or (_kind(following[0]) == "WORD" and following[0] != "of"):
                items[index], items[index + 1] = after, item
    return items


def _parts_of(item: Token | Group, clause: list[Any]) -> tuple[str | Group, ...]:
    if isinstance(item, Group):
        return (item,)
    if item.type == "QUALITY":
        return (Group((Phrase(str(item)),)),)
    if item.type == "THERE":
        return "in" if any(word in lx.COPULAS for word in clause) else "to", Group((Phrase("there", "", True),))
    if item.type in ("AUX", "VERB"):
        return ("be" if item in lx.COPULAS else "do" if item in lx.DO else lx.LEMMAS.get(item, str(item)),)
    return tuple(lx.graded(str(item)))


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="sentence", parser="lalr", lexer=_TaggedLexer, transformer=_Builder())


@lru_cache(maxsize=20_000)
def parse_sentence(text: str, is_question: bool) -> Sentence | None:
    if text.count(" ") >= MAX_WORDS or len(text) > 20 * MAX_WORDS:
        return None
    try:
        return _parser().parse(tag(text, is_question))  # type: ignore[return-value]
    except UnexpectedInput:
        return None
