"""The simulator's front: it is told sentences, answers questions, and says what could make an answer wrong."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from mmcli.stories.clause import Clause
from mmcli.stories.grammar.lexicon import singular
from mmcli.stories.grammar.references import key_of
from mmcli.stories.spelling import UNKNOWN, merge_answers, quoted, spell_names
from mmcli.stories.story import Line
from mmcli.stories.world.finding import Conflict, Finding
from mmcli.stories.world.queries import find
from mmcli.stories.world.state import VAGUE, State
from mmcli.stories.world.wording import meanings

MAX_WARNINGS = 20  # of one kind, on one answer
_ANYONE = ""  # stands for every entity among the words of a doubt
_GROUPS = frozenset(["everyone", "everybody", "everything"])


class Verdict(NamedTuple):
    answer: str
    support: tuple[int, ...]
    warnings: tuple[str, ...]


class Doubt(NamedTuple):
    line: int
    message: str
    words: frozenset[str]


class Simulator:
    """One story. `names` is its parser's, and grows as the story is read."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        self.state = State()
        self.doubts: list[Doubt] = []  # sentences not understood, and those read by a guess
        self._texts: dict[int, str] = {}
        self._antecedents: dict[int, set[int]] = defaultdict(set)
        self._doubts_by_word: dict[str, list[Doubt]] = defaultdict(list)
        self._conflicts_by_entity: dict[str, list[Conflict]] = defaultdict(list)
        self._names_by_word: dict[str, dict[str, None]] = defaultdict(dict)

    def tell(self, line: Line, clauses: Sequence[Clause]) -> None:
        self._texts[line.number] = f"{self._texts.get(line.number, '')[:200]} {line.text}".lstrip()
        known_conflicts = len(self.state.conflicts)
        for key in {key for clause in clauses for key in clause.entities} - self.state.mentioned:
            for word in _words(key):
                self._names_by_word[word][key] = None
        if missed := [clause for clause in clauses if not self.state.apply(clause)]:
            keys = [key for clause in missed for key in clause.entities + clause.rivals]
            words = _words(" ".join(keys) if len(missed) < len(clauses) else " ".join([*keys, key_of(line.text)]))
            acts = any(clause.form in meanings(False) and not VAGUE.isdisjoint(clause.entities) for clause in missed)
            anyone = {_ANYONE} if acts or words & _GROUPS else set()
            self._doubt(line, f"line {line.number} was not understood: {quoted(line.text)}", words | anyone)
        for clause in clauses:
            if clause.antecedents:
                self._antecedents[line.number].update(clause.antecedents)
            if clause.guess and clause not in missed:
                words = _words(" ".join(clause.entities + clause.rivals))
                self._doubt(line, f"in line {line.number}, {clause.guess}: {quoted(line.text)}", words)
        for conflict in self.state.conflicts[known_conflicts:]:
            for entity in conflict.entities:
                self._conflicts_by_entity[entity].append(conflict)

    def label(self, clauses: Sequence[Clause]) -> Verdict | None:
        """The answer and its support, with no warnings. None if the question is not understood."""
        findings = self._findings(clauses)
        return self._verdict(findings) if findings else None

    def ask(self, clauses: Sequence[Clause]) -> Verdict | None:
        if not (findings := self._findings(clauses)):
            return None
        warnings = [clause.guess for clause in clauses] + [finding.convention for finding in findings]
        for clause, finding in zip(clauses, findings, strict=True):
            warnings += self._doubts_on(finding) + self._conflicts_on(finding) + self._near_names(clause, finding)
        return self._verdict(findings)._replace(warnings=tuple(filter(None, dict.fromkeys(warnings))))

    def contradictions(self) -> list[str]:
        return [self._describe(conflict) for conflict in self.state.conflicts]

    def _findings(self, clauses: Sequence[Clause]) -> list[Finding]:
        findings = [finding for clause in clauses if (finding := find(self.state, clause)) is not None]
        return findings if len(findings) == len(clauses) else []

    def _verdict(self, findings: list[Finding]) -> Verdict:
        answer = merge_answers([spell_names(finding.entities, self.names) or finding.word for finding in findings])
        support = {line for finding in findings for line in finding.support}
        support.update(*(self._antecedents.get(line, ()) for line in list(support)))
        return Verdict(answer, () if answer == UNKNOWN else tuple(sorted(support)), ())

    def _doubt(self, line: Line, message: str, words: set[str]) -> None:
        self.doubts.append(Doubt(line.number, message, frozenset(words)))
        for word in words:
            self._doubts_by_word[word].append(self.doubts[-1])

    def _doubts_on(self, finding: Finding) -> list[str]:
        doubts = set(self._doubts_by_word.get(_ANYONE, ()))
        for entity in set(filter(None, finding.about)) if self.doubts else ():
            words = _words(entity)
            rarest = min((self._doubts_by_word.get(word, []) for word in words), key=len, default=[])
            doubts.update(doubt for doubt in rarest if words <= doubt.words)
        return _capped([doubt.message for doubt in sorted(doubts) if doubt.line >= finding.since])

    def _conflicts_on(self, finding: Finding) -> list[str]:
        conflicts = {conflict for entity in finding.about for conflict in self._conflicts_by_entity.get(entity, ())}
        return _capped([self._describe(conflict) for conflict in sorted(conflicts) if conflict.line >= finding.since])

    def _describe(self, conflict: Conflict) -> str:
        earlier = sorted(set(conflict.earlier) - {conflict.line})
        quotes = " and ".join(f"line {number} ({quoted(self._texts[number])})" for number in earlier[:MAX_WARNINGS])
        return f"line {conflict.line} ({quoted(self._texts[conflict.line])}) contradicts {quotes or 'itself'}"

    def _near_names(self, clause: Clause, finding: Finding) -> list[str]:
        """Names that are kept apart, but that the writer may have meant as one: "Okafor" and "Dr. Okafor"."""
        kinds = [key for key in finding.about if key and singular(key) != key and singular(key) in self.state.mentioned]
        warnings = [f"one {singular(key)} is not taken to stand for all {key}" for key in kinds]
        for key in dict.fromkeys(clause.entities):
            sharing = [other for word in _words(key) for other in self._names_by_word.get(word, ()) if other != key]
            near = [other for other in sharing if other.endswith(f" {key}") or key.endswith(f" {other}")]
            if key not in self.state.mentioned:
                near += [other for other in sharing if other.startswith(f"{key} ") or key.startswith(f"{other} ")]
                if finding.word == UNKNOWN and not finding.entities and len(self.state.mentioned) < 1000:
                    near += get_close_matches(key, sorted(self.state.mentioned), n=1, cutoff=0.8)
            if near:
                warnings.append(f"{self.names[key]} and {self.names[min(near)]} are taken to be different")
        return warnings


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _capped(messages: list[str]) -> list[str]:
    hidden = len(messages) - MAX_WARNINGS
    return [f"{hidden:,} earlier warnings of the next kind are left out"] * (hidden > 0) + messages[-MAX_WARNINGS:]
