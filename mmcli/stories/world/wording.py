"""What each phrasing means. The simulator reads by this table and the generator writes by it; no network sees it."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.world.spatial_wording import Table, add_orderings, add_positions

_DROPPED = lx.DO | lx.ASIDES | {"the", "their"}


class Meaning(NamedTuple):
    kind: str
    detail: str = ""


@cache
def _tables() -> tuple[Table, Table]:
    document = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))

    def table(section: str) -> Table:
        return {
            Meaning(*name.split(".")): [re.sub(r"<(\w+)>", lambda m: f"({document['verbs'][m[1]]})", t) for t in group]
            for name, group in document[section].items()
        }

    statements, questions = table("statements"), table("questions")
    add_positions(statements, questions)
    add_orderings(statements, questions)
    return statements, questions


@cache
def templates(is_question: bool) -> dict[Meaning, list[str]]:
    """In the notation that wording.toml describes."""
    return {Meaning(*key): group for key, group in _tables()[is_question].items()}


@cache
def expand(template: str) -> tuple[str, ...]:
    """Every phrasing of a template."""
    return tuple(" ".join(phrasing.split()) for phrasing in _choices(template.lstrip("*!")))


def _choices(text: str) -> Iterator[str]:
    options: list[list[list[str]]] = [[]]  # for each option of this level, the spellings of each of its pieces
    depth = start = 0
    for match in re.finditer(r"[(|)]|$", text):
        if depth == 0:
            options[-1].append([text[start : match.start()]])
            start = match.end()
            if match[0] == "|":
                options.append([])
        depth += (match[0] == "(") - (match[0] == ")")
        if depth == 0 and match[0] == ")":
            options[-1].append([choice.strip() for choice in _choices(text[start : match.start()])])
            start = match.end()
    for pieces in options:
        yield from map("".join, product(*pieces))


def form_of(phrasing: str) -> tuple[str, tuple[str, ...]]:
    """The form that the grammar makes of a phrasing, and the role of each of its blanks."""
    words, roles = [], []
    phrasing = re.sub(r"(to \{\w+\}) (from \{\w+\})$", r"\2 \1", phrasing)
    for word in phrasing.replace("right now", "").replace(",", "").replace("whom", "who").split():
        bare = word.lstrip("~=")
        if word[0] == "{":
            roles.append(word[1:-1])
            words.append(f"_{len(roles)}")
        elif bare in lx.COPULAS:
            words.append("be")
        elif bare not in _DROPPED:
            words += [lx.LEMMAS.get(bare, bare)] if word[0] == "=" or bare == "lay" else lx.graded(bare)
    return " ".join(words), tuple(roles)


@cache
def meanings(is_question: bool) -> dict[str, tuple[Meaning, tuple[str, ...]]]:
    """By form. Each with the role of each of its blanks."""
    table: dict[str, tuple[Meaning, tuple[str, ...]]] = {}
    for meaning, group in templates(is_question).items():
        for template in group:
            for phrasing in expand(template):
                form, roles = form_of(phrasing)
                table.setdefault(form, (meaning, roles))
    return table
