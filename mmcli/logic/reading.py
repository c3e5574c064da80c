"""Turns what a user wrote, in arguments or a file, into a problem."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from mmcli.errors import InputError, LimitError
from mmcli.files import name_of, read_lines
from mmcli.logic import limits
from mmcli.logic.dimacs import Cnf, is_dimacs, read_dimacs
from mmcli.logic.formula import Formula, renamed, spell, variables
from mmcli.logic.grammar import notation_warnings, parse
from mmcli.logic.problem import Problem

_COMMENT_OR_QUOTE = re.compile(r'("[^"]*")|^\s*#.*|(?<!\w)#(?!\d).*')  # not the # of "bus #5" or "C#"
_LIST_MARK = re.compile(r"\s*(?:[*•+]|\(\d+\)(?!\s+(?:and|or)\b)|\d+[.)]|(?i:p|premise ?)\d+[.:)])\s+(?=[^&|=<>^\s])")
_DASH_BULLET = re.compile(r"\s*[-–]\s+(?=\S)")
_LITERAL = re.compile("-?[1-9][0-9]{0,8}")
_HEADING = re.compile(r"[\w ]+:")
_THEREFORE = re.compile(r"\s*(?:∴|(?i:therefore|hence|thus|so)(?:,|\s+(?!(?i:and|or|xor|implies|iff)\b)(?=\w)))\s*")
_FORMULA_SIGN = re.compile(r'[&|~^<=>*+\\"\[\]{}¬\u2190-\u22ff\u27f0-\u27ff]|!\s*[\w(]|(?<!\w)-[\w(]')


class Sentence(NamedTuple):
    text: str
    place: str


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Puts `place` before the message of any failure inside."""
    try:
        yield
    except (InputError, LimitError) as error:
        if place:
            error.args = (f"{place}{',' if str(error).startswith('column ') else ':'} {error}",)
        raise


def without_comment(line: str) -> str:
    return _COMMENT_OR_QUOTE.sub(lambda match: match[1] or "", line).rstrip() if "#" in line else line.rstrip()


def read_problem(
    premises: Sequence[str], conclusion: str | None = None, assumptions: Sequence[str] = (), file: Path | None = None
) -> Problem:
    """A file's premises come first and assumptions last."""
    cnf, sentences = (Cnf(), []) if file is None else _read_file(file)
    sentences += [Sentence(text, f"premise {n}" if len(premises) > 1 else "") for n, text in enumerate(premises, 1)]
    stated = len(sentences)
    sentences += [Sentence(text, "assumption") for text in assumptions]
    if not sentences and not cnf.clauses and not cnf.names:
        raise InputError(f"{name_of(file)} holds no premises" if file else "there are no premises")
    if len(sentences) > limits.PREMISES:
        raise LimitError(f"{len(sentences):,} premises is past the limit of {limits.PREMISES:,}")
    texts = [sentence.text.strip() for sentence in sentences]
    if conclusion is not None:
        therefore = _THEREFORE.match(conclusion)
        sentences.append(Sentence(conclusion[therefore.end() :] if therefore else conclusion, "conclusion"))

    formulas, warnings = _read_sentences(sentences, cnf.names)
    read_premises = formulas[: len(texts)]
    names = list(dict.fromkeys(cnf.names + variables(*read_premises)))
    problem = Problem(
        cnf.clauses + read_premises,
        names,
        None if conclusion is None else formulas[-1],
        dict(enumerate(texts, len(cnf.clauses))),
        cnf.warnings + warnings,
    )
    if len(problem.all_variables) > limits.VARIABLES:
        raise LimitError(f"{len(problem.all_variables):,} variables is past the limit of {limits.VARIABLES:,}")
    problem.warnings.extend(_case_warnings(problem.all_variables[len(cnf.names) :]))
    if (additions := formulas[0 if cnf.names else stated :]) and (known := cnf.names or variables(*formulas[:stated])):
        unheard_of = set(variables(*additions)).difference(known)
        problem.warnings.extend(f"the premises say nothing of {spell(name)}" for name in sorted(unheard_of)[:5])
    return problem


def _read_file(path: Path) -> tuple[Cnf, list[Sentence]]:
    lines, size = [], 0
    for line in read_lines(path, limits.LINE_CHARACTERS):
        lines.append(line)
        if (size := size + len(line) + 1) > limits.FILE_CHARACTERS:
            raise LimitError(f"{name_of(path)} is longer than the limit of {limits.FILE_CHARACTERS:,} characters")
    if is_dimacs(path, lines):
        return read_dimacs(name_of(path), lines), []
    return Cnf(), list(_premise_lines(name_of(path), lines))


def _premise_lines(name: str, lines: Iterable[str]) -> Iterator[Sentence]:
    for number, line in enumerate(map(without_comment, lines), 1):
        if line and not _HEADING.fullmatch(line):
            place = f"{name}, line {number}"
            with placed(place):
                yield Sentence(without_list_mark(line), place)


def without_list_mark(line: str) -> str:
    """Blanks a bullet or a number, so that columns stay where they were."""
    dash = _DASH_BULLET.match(line)
    if dash and _is_formula(line):
        column = len(line) - len(line.lstrip()) + 1
        raise InputError(f"column {column}: this dash could be a bullet or 'not'; use '*' or '~'", line, column)
    mark = dash or _LIST_MARK.match(line)
    return " " * mark.end() + line[mark.end() :] if mark else line


def _read_sentences(sentences: Sequence[Sentence], declared: Sequence[str]) -> tuple[list[Formula], list[str]]:
    if sum(len(sentence.text) for sentence in sentences) > limits.QUERY_CHARACTERS:
        raise LimitError(f"the query is longer than the limit of {limits.QUERY_CHARACTERS:,} characters")
    formulas, symbolic, english = [], [], None
    for text, place in sentences:
        with placed(place):
            if len(text) > limits.LINE_CHARACTERS:
                raise LimitError(f"the sentence is longer than the limit of {limits.LINE_CHARACTERS:,} characters")
            try:
                formulas.append(parse(text := _as_formula(text, declared)))
                symbolic.append(text)
            except InputError as formula_error:
                if _FORMULA_SIGN.search(text) and not (text[0].isupper() and text.endswith(".")):
                    raise
                from mmcli.logic.english.reader import EnglishReader  # here, so that formulas do not wait for it

                english = english or EnglishReader()
                formulas.append(english.read(text, formula_error))

    # In a formula, a declared name such as [no_cabac] reads as no_cabac in brackets.
    taken = set(declared)
    aliases = {name[1:-1]: name for name in declared if name[0] + name[-1] == "[]" and name[1:-1] not in taken}
    warnings = notation_warnings(symbolic)
    if english:
        aliases |= english.labels()
        warnings += english.warnings()
    if aliases:
        formulas = [renamed(formula, aliases) for formula in formulas]
    return formulas, warnings


def _as_formula(text: str, declared: Sequence[str]) -> str:
    """Drops a formula's full stop. A variable of a DIMACS file may stand alone, by its name or as 7 or -7."""
    bare = text.strip()
    if declared and bare in declared:
        return spell(bare)
    if declared and _LITERAL.fullmatch(bare) and abs(int(bare)) <= len(declared):
        return "not " * bare.startswith("-") + spell(declared[abs(int(bare)) - 1])
    shorter = text.rstrip().removesuffix(".")
    return shorter if bare.endswith(".") and _is_formula(shorter) else text


def _is_formula(text: str) -> bool:
    try:
        parse(text)
    except InputError:
        return False
    return True


def _case_warnings(names: list[str]) -> list[str]:
    first: dict[str, str] = {}
    return [
        f"{spell(twin)} and {spell(name)} differ only in letter case, and are read as two variables"
        for name in names
        if (twin := first.setdefault(name.casefold(), name)) != name
    ][:5]
