"""Turns a sentence's runs of words into whole clauses, and brackets those that shared words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from mmcli.logic.english import words as w
from mmcli.logic.english.clause import Clause, Words, check_words, lowered, read_clause
from mmcli.logic.english.phrases import WORDS, Phrase, Unreadable
from mmcli.logic.english.sharing import completed, continued, stands_apart, with_subjects
from mmcli.logic.formula import CONSTANTS, Formula, variable

CLAUSE = "CLAUSE"

_PAIRS = {"EITHER": {"OR", "OR_ELSE"}, "NEITHER": {"NOR"}, "BOTH": {"AND"}, "NOT_BOTH": {"AND"}}
_JOINS = {"AND", "OR", "OR_ELSE", "NOR", "BUT", "COMMA"}
_ENDINGS = ("OR_BOTH", "BUT_NOT_BOTH")


class Item(NamedTuple):
    kind: str  # a connective's name, or CLAUSE
    column: int
    content: Clause | Formula | None = None  # a formula for a bare name, such as the p of "p unless q"


@contextmanager
def _at(phrase: Phrase) -> Iterator[None]:
    try:
        yield
    except Unreadable as problem:
        problem.column = problem.column or phrase.column
        raise


def _bare_name(words: Words) -> Formula | None:
    *negations, name = words
    if set(lowered(tuple(negations))) - {"not"} or not name.isidentifier() or name.lower() == "not":
        return None
    formula = Formula(name.lower()) if name.lower() in CONSTANTS else variable(name)
    for _ in negations:
        formula = Formula("not", formula)
    return formula


class Expansion:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.items: list[Item] = []
        self.warnings: list[str] = []
        self._phrases = phrases
        runs = [phrase for phrase in phrases if phrase.kind == WORDS]
        has_stem = any(self._kind(index + 1) in _PAIRS for index, phrase in enumerate(phrases) if phrase in runs)
        self.is_symbolic = not has_stem and all(_bare_name(run.words) for run in runs)
        index = 0
        while index < len(phrases):
            with _at(phrases[index]):
                index = self._take(index)

    def _kind(self, index: int) -> str:
        return self._phrases[index].kind if 0 <= index < len(self._phrases) else ""

    def _clause(self, index: int, plural: bool = False) -> Clause | None:
        phrase = self._phrases[index]
        with _at(phrase):
            if phrase.words[0] in w.AUXILIARIES | {"not", "no"} and self._kind(index - 1) in _JOINS:
                check_words(phrase.words[1:])
                return None
            return read_clause(phrase.words, plural=plural)

    def _take(self, index: int) -> int:
        """Adds the items that start at `index`, and returns where they end."""
        phrase = self._phrases[index]
        if phrase.kind != WORDS:
            self.items.append(Item(phrase.kind, phrase.column))
        elif self.is_symbolic:
            self.items.append(Item(CLAUSE, phrase.column, _bare_name(phrase.words)))
        elif self._kind(index + 1) in _PAIRS:
            return self._take_pair(index)
        elif clause := self._clause(index):
            return self._take_continuations(index, clause)
        else:
            return self._take_subjects(index)
        return index + 1

    def _next_run(self, index: int, joins: set[str]) -> int | None:
        """The run of words after `index`, if only one of `joins` lies between, perhaps after a comma."""
        join = index + 1 + (self._kind(index + 1) == "COMMA" and self._kind(index + 2) in joins)
        return join + 1 if self._kind(join) in joins and self._kind(join + 1) == WORDS else None

    def _parts_after(self, index: int, joins: set[str], head: Clause) -> list[int]:
        """The runs that go on from `index` and are no clauses themselves. A list cannot end on a comma."""
        parts: list[int] = []
        while (run := self._next_run(parts[-1] if parts else index, joins)) and self._kind(run + 1) not in _PAIRS:
            if (clause := self._clause(run)) and self._stands_apart(head, clause, run):
                break
            parts.append(run)
        commas = [self._kind(run - 1) == "COMMA" for run in parts]
        while commas and commas.pop():
            parts.pop()
        return parts

    def _stands_apart(self, head: Clause, clause: Clause, run: int) -> bool:
        verdict, phrase = stands_apart(head, clause), self._phrases[run]
        if verdict is None and self._kind(run - 1) != "COMMA":
            reason = f"cannot tell whether '{phrase}' is a clause of its own; start it with 'the', or with a name"
            raise Unreadable(reason, phrase.column)
        return verdict is not False

    def _take_pair(self, index: int) -> int:
        """As in "Ann is neither tall nor rich"."""
        start, joins = self._phrases[index].words, _PAIRS[self._kind(index + 1)] | {"COMMA"}
        first = index + 2
        head = completed(start, self._phrases[first].words) if self._kind(first) == WORDS else None
        if head is None or not (others := self._parts_after(first, joins, head)):
            marker = self._phrases[index + 1]
            raise Unreadable(f"cannot tell what '{marker}' joins; write each clause in full", marker.column)
        clauses = {run: completed(start, self._phrases[run].words) for run in (first, *others)}
        return self._add_group(index + 1, clauses)

    def _take_continuations(self, index: int, head: Clause) -> int:
        """As in "Ann is tall or rich"."""
        clauses = {index: head}
        parts = self._parts_after(index, _JOINS, head)
        if parts and self._next_run(parts[-1], {"AND", "OR"}) == parts[-1] + 2:
            last, following = self._phrases[parts[-1]], self._phrases[parts[-1] + 2]
            if w.is_name(last.words[0]) and w.is_name(following.words[0]):  # "Ann likes Bob and Cy or Di sings"
                raise Unreadable(f"cannot tell which clause '{last}' belongs to; add a comma", last.column)
        for run in parts:
            phrase = self._phrases[run]
            with _at(phrase):
                if "between" in head.rest:
                    raise Unreadable("this 'and' joins no clauses; give the statement a name, in a formula")
                head = clauses[run] = continued(head, phrase.words, self._kind(run - 1) == "BUT")
        return self._add_group(index, clauses)

    def _take_subjects(self, index: int) -> int:
        """As in "Ann or Bob is tall"; or else a lone symbol among clauses."""
        runs, phrase = [index], self._phrases[index]
        while (run := self._next_run(runs[-1], _JOINS - {"BUT"})) and self._kind(run + 1) not in _PAIRS:
            join = self._kind(run - 1)
            if clause := self._clause(run) or (self._clause(run, plural=True) if join != "COMMA" else None):
                if join == "COMMA":
                    break
                clauses = with_subjects([self._phrases[each].words for each in runs], clause, join == "AND")
                if self._parts_after(run, _JOINS, clause):
                    raise Unreadable("these clauses share both a subject and a verb; write each in full")
                if join == "AND" and self._kind(index - 1) not in _PAIRS:
                    self.warnings.append(f"'{phrase} ... and {self._phrases[run]}' is read as said of each separately")
                return self._add_group(index, dict(zip((*runs, run), clauses, strict=True)))
            runs.append(run)
        if (name := _bare_name(phrase.words)) and w.is_symbol(phrase.words[-1]):
            self.items.append(Item(CLAUSE, phrase.column, name))
            return index + 1
        raise Unreadable(f"cannot find a subject and its verb in '{phrase}'; write each clause in full")

    def _add_group(self, start: int, clauses: dict[int, Clause]) -> int:
        end, column = max(clauses) + 1, self._phrases[start].column
        if len(clauses) == 1:
            self.items.append(Item(CLAUSE, column, clauses[start]))
            return end
        ending = end + (self._kind(end) == "COMMA")
        end = ending + 1 if self._kind(ending) in _ENDINGS else end
        group = [Item(CLAUSE if at in clauses else self._kind(at), column, clauses.get(at)) for at in range(start, end)]
        # The "either" of "Either Ann or Bob is tall" is the group's own, unless its "or" comes later.
        joins = _PAIRS.get(self._kind(start - 1), set()) if start in clauses else set()
        kinds = {item.kind for item in group}
        if joins & kinds:
            group.insert(0, self.items.pop())
        self.items += [Item("OPEN", column), *group, Item("CLOSE", column)]
        return end
