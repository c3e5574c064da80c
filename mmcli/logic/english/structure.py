"""Finds the one way in which a sentence's connectives join its clauses. `sentence.lark` defines the ways."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, product
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from mmcli.logic.english.expansion import CLAUSE, Item
from mmcli.logic.english.phrases import Unreadable
from mmcli.logic.formula import Formula, chain

_SHOWN = 2  # readings; more would tell the writer nothing new
_OPENERS = {"IF": "if ..., then ...", "EITHER": "either ... or ...", "NEITHER": "neither ... nor ..."}
_CONDITIONALS = ("IF", "ONLY_IF", "IFF", "UNLESS")


def _flat(connective: str, parts: Sequence[Formula]) -> Formula:
    """One grouping for all of "a and b and c", which has only one meaning."""
    operands, pending = [], list(parts)
    while pending:
        part = pending.pop()
        if part.kind == connective:
            pending += part.operands
        else:
            operands.append(part)
    return chain(connective, reversed(operands))


def _not(formula: Formula) -> Formula:
    return Formula("not", formula)


_MEANINGS: dict[str, Callable[..., Formula]] = {
    "every": lambda *parts: _flat("and", parts),
    "any": lambda *parts: _flat("or", parts),
    "none": lambda *parts: chain("and", map(_not, parts)),
    "not_every": lambda *parts: _not(_flat("and", parts)),
    "one": partial(Formula, "xor"),
    "denied": _not,
    "implies": partial(Formula, "implies"),
    "converse": lambda a, b: Formula("implies", b, a),
    "iff": partial(Formula, "iff"),
    "unless": lambda a, b: Formula("implies", _not(b), a),
    "unless_first": lambda a, b: Formula("implies", _not(a), b),
    "branches": lambda a, b, c: Formula("and", Formula("implies", a, b), Formula("implies", _not(a), c)),
}


class _Kinds(Lexer):
    def __init__(self, _: Any) -> None:
        pass

    def lex(self, kinds: str) -> Iterator[Token]:  # type: ignore[override]
        for index, kind in enumerate(kinds.split()):
            yield Token(kind if kind == CLAUSE else f"_{kind}", str(index))


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("sentence.lark").read_text("utf-8")
    return Lark(grammar, parser="earley", lexer=_Kinds, ambiguity="explicit", maybe_placeholders=False)


def readings(items: Sequence[Item], meaning: Callable[[Item], Formula]) -> list[Formula]:
    """One formula, or two if the sentence is ambiguous."""
    if len(items) == 1 and items[0].kind == CLAUSE:
        return [meaning(items[0])]
    try:
        tree = _parser().parse(" ".join(item.kind for item in items))
    except UnexpectedInput as error:
        token = getattr(error, "token", "")
        raise _explained(items, int(token) if token else None) from None
    found: dict[int, list[Formula]] = {}  # readings share their subtrees

    def read(node: Tree[Token] | Token) -> list[Formula]:
        if isinstance(node, Token):
            return [meaning(items[int(node)])]
        if id(node) not in found:
            choices = list(map(read, node.children))
            if node.data == "_ambig":
                formulas = [formula for choice in choices for formula in choice]
            else:
                formulas = [_MEANINGS[node.data](*parts) for parts in islice(product(*choices), _SHOWN)]
            found[id(node)] = list(dict.fromkeys(formulas))[:_SHOWN]
        return found[id(node)]

    return read(tree)


def _explained(items: Sequence[Item], index: int | None) -> Unreadable:
    kinds = [item.kind for item in items]
    if index is None:
        opener = next((_OPENERS[kind] for kind in kinds if kind in _OPENERS), None)
        if opener is None and kinds[-2:] == ["COMMA", CLAUSE]:
            return Unreadable("a comma alone does not say how clauses are joined; add 'and' or 'or'", items[-2].column)
        return Unreadable("the sentence stops short" + (f" of the form '{opener}'" if opener else ""))
    word, column = kinds[index].lower().replace("_", " "), items[index].column
    if kinds[index] in _CONDITIONALS and index and kinds[index - 1] in (CLAUSE, "CLOSE", "COMMA"):
        reason = f"cannot be read in one way: '{word}' may govern one clause or several; add a comma or brackets"
        return Unreadable(reason, column)
    return Unreadable("cannot tell how the clauses are joined here; use brackets, or shorter sentences", column)
