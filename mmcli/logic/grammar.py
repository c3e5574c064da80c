"""Formulas in any common notation. `formula.lark` defines the syntax."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from operator import add
from pathlib import Path

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from mmcli.errors import InputError
from mmcli.logic.formula import KEYWORDS, Formula, renamed, variable

_CLOSING = {"RPAR": ")", "RSQB": "]", "RBRACE": "}"}
_OPENING = ("LPAR", "LSQB", "LBRACE")
_TWO_PLACE = ("AND", "NAND", "XOR", "OR", "V", "NOR", "IMPLIES", "IMPLIED_BY", "IFF")
_SHORT_AND_PLAIN = re.compile(r"[\w ()~!&|^<=>-]{1,80}", re.ASCII)
_PLAIN_NAME = re.compile(rf"\b(?!(?:v|{'|'.join(KEYWORDS)})\b)([a-z]\w*)", re.ASCII | re.IGNORECASE)
_DOUBTFUL = re.compile(r"[vV^]|[!=]=")
_SQUEEZED_OR = re.compile(r"[A-Z](v[A-Z])+|[p-s](v[p-s])+|[a-d](v[b-d])+")


@v_args(inline=True)
class _Builder(Transformer[Token, Formula]):
    def binary(self, left: Formula, connective: Token, right: Formula) -> Formula:
        return Formula("or" if connective.type == "V" else connective.type.lower(), left, right)

    def converse(self, consequent: Formula, _: Token, antecedent: Formula) -> Formula:
        return Formula("implies", antecedent, consequent)

    def negated(self, _: Token, operand: Formula) -> Formula:
        return Formula("not", operand)

    def constant(self, token: Token) -> Formula:
        return Formula(token.type.lower())

    def name(self, token: str) -> Formula:
        return variable(token.replace("{", "").replace("}", ""))

    def quoted(self, token: Token) -> Formula:
        return variable(token[1:-1].replace('"', "'"))

    def latex_name(self, token: Token) -> Formula:
        return self.name(re.sub(r"^\\((text|math)\w*)?", "", token))


@cache
def _parser() -> Lark:
    # The basic lexer keeps words whole. Building while parsing needs no recursion.
    grammar = Path(__file__).with_name("formula.lark").read_text("utf-8")
    return Lark(grammar, start="formula", parser="lalr", lexer="basic", transformer=_Builder())


def parse(text: str) -> Formula:
    # A file's short lines mostly repeat a few patterns with other names, so each pattern is parsed once.
    if _SHORT_AND_PLAIN.fullmatch(text):
        pieces = _PLAIN_NAME.split(text)
        with suppress(InputError):
            pattern, placeholders = _parse_pattern(tuple(pieces[::2]))
            return renamed(pattern, dict(zip(placeholders, pieces[1::2], strict=True)))
    return _parse(text)


@lru_cache(1024)
def _parse_pattern(around_names: tuple[str, ...]) -> tuple[Formula, list[str]]:
    placeholders = [f"n{index}" for index in range(len(around_names) - 1)]
    return _parse("".join(map(add, around_names, [*placeholders, ""]))), placeholders


def _parse(text: str) -> Formula:
    text = unicodedata.normalize("NFC", text)
    try:
        return _parser().parse(text)  # type: ignore[return-value]
    except UnexpectedCharacters as error:
        position, problem = error.pos_in_stream or 0, _stray(text[error.pos_in_stream :])
    except UnexpectedToken as error:
        position = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
        problem = _misplaced(error, list(_parser().lex(text[:position])))
    raise InputError(f"column {position + 1}: {problem}", text, position + 1)


def _stray(rest: str) -> str:
    if rest[0] in "∀∃" or rest.startswith(("\\forall", "\\exists")):
        return "quantifiers are not part of propositional logic"
    if rest[0] in "∴⊢⊨":
        return "give the conclusion with --conclude"
    if rest[0] in ",;":
        return f"unexpected '{rest[0]}'; join the parts with 'and', or give them as separate premises"
    if rest[0] in '"“':
        return "this quote is empty or never closed"
    if match := re.match(r"\\[a-zA-Z]+|\d+", rest):
        return f"'{match[0]}' is neither a name nor a connective"
    return f"unexpected {rest[0]!r}; a name that is not one word goes in double quotes"


def _misplaced(error: UnexpectedToken, before: list[Token]) -> str:
    found = error.token
    if "NAME" in error.expected:
        return "expected a name, 'not' or '('" + (f" after '{before[-1]}'" if before else "")
    if found.type in ("IMPLIES", "IMPLIED_BY"):
        return "add brackets to show how these arrows group"
    if found.type == "$END" or found.type in _CLOSING:
        needed = [bracket for name, bracket in _CLOSING.items() if name in error.expected]
        return f"expected '{needed[0]}'" if needed else f"'{found}' closes no bracket"
    return f"expected a connective, such as 'and', between '{before[-1]}' and '{found}'"


def notation_warnings(texts: Sequence[str]) -> list[str]:
    """Where formulas that parse may not mean what their writer meant."""
    doubtful = [list(_parser().lex(unicodedata.normalize("NFC", text))) for text in texts if _DOUBTFUL.search(text)]
    tokens = [token for formula in doubtful for token in formula]
    warnings = [
        f"'{token}' is read as one name; for 'or', put spaces around the v"
        for token in dict.fromkeys(tokens)
        if token.type == "NAME" and _SQUEEZED_OR.fullmatch(token)
    ]
    if "^" in tokens and any(map(_has_v_for_or, doubtful)):
        warnings.append("'^' is read as xor, but beside 'v' it usually means and; write '&' for that")
    if any(map(_compares_without_brackets, doubtful)):
        warnings.append("'==' is read as iff and '!=' as xor, which bind more loosely than in C; check the reading")
    return warnings


def _has_v_for_or(tokens: list[Token]) -> bool:
    after_operand = False
    for token in tokens:
        if token.type == "V" and after_operand:
            return True
        after_operand = token.type == "V" or token.type not in (*_OPENING, *_TWO_PLACE, "NOT")
    return False


def _compares_without_brackets(tokens: list[Token]) -> bool:
    levels: list[list[Token]] = [[]]
    closed = []
    for token in tokens:
        if token.type in _OPENING:
            levels.append([])
        elif token.type in _CLOSING:
            closed.append(levels.pop())
        elif token.type in _TWO_PLACE:
            levels[-1].append(token)
    return any(len(level) > 1 and not {"==", "!=", "===", "!=="}.isdisjoint(level) for level in closed + levels)
