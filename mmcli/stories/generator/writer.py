"""Puts what happens into English, and has the simulator read each sentence as it is written."""

import random
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from mmcli.stories.clause import Clause
from mmcli.stories.generator.cast import Noun
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.parser import StoryParser
from mmcli.stories.grammar.tokens import time_marks
from mmcli.stories.spelling import UNKNOWN
from mmcli.stories.story import Line
from mmcli.stories.world.simulator import Simulator
from mmcli.stories.world.wording import Meaning, expand, form_of, templates

_OPENERS = ("Then", "After that", "Later", "Afterwards", "Next", "Eventually", "Soon")
_TIMELESS = ("kind", "attitude", "step", "more")
_JOINABLE = ("move", "take", "drop", "give", "bring", "exit", "idle")
_POSSESSIVES = {"he": "his", "she": "her"}
_IDIOMATIC = (
    (re.compile(r"\ba (?=[aeiou])"), "an "),
    (re.compile(r"\bby (?=lunch|dinner)"), "for "),
    (re.compile(r"\bfor (?=bus|train|taxi)"), "by "),
    (re.compile(r"\b(in|inside) home\b"), "at home"),
    (re.compile(r"\b(in|at|inside) (?=upstairs|downstairs|outside)"), ""),
)
_ACTIVE_SUBJECT = re.compile(r"\{\w+\} ~(?!be |do )")


class Message(NamedTuple):
    """Something to say or to ask, before it has words."""

    meaning: Meaning
    roles: Mapping[str, Noun]
    time: str = ""  # "on Monday"


def say(kind: str, detail: str = "", /, time: str = "", **roles: Noun) -> Message:
    return Message(Meaning(kind, detail), roles, time)


@cache
def _wordings(meaning: Meaning, roles: frozenset[str], is_question: bool, is_plain: bool) -> list[list[str]]:
    """For each template that may be written, its phrasings that name exactly these roles."""
    group = [template for template in templates(is_question)[meaning] if not template.startswith("!")]
    fitting = {
        template: [phrasing for phrasing in expand(template) if set(re.findall(r"\{(\w+)", phrasing)) == roles]
        for template in group
    }
    plain = [phrasings for template, phrasings in fitting.items() if phrasings and template.startswith("*")]
    return plain if plain and is_plain else list(filter(None, fitting.values()))


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._parser = StoryParser()
        self.names = self._parser.names
        self.simulator = Simulator(self.names)
        self.lines: list[Line] = []
        self.clauses: list[list[Clause]] = []  # of each line
        self._is_plain = rng.random() < 0.15
        self._is_past = rng.random() < 0.75
        self._protagonist: Noun | None = None  # the only person in the last statement

    def state(self, message: Message, sequel: Message | None = None) -> None:
        """Writes one sentence, with `sequel` as its second clause where English allows, or else as the next."""
        phrasing = self._phrasing(message, is_question=False)
        subject = message.roles.get(phrasing[1 : phrasing.find("}")]) if phrasing[0] == "{" else None
        people = [noun for noun in message.roles.values() if noun.pronoun != "it"]
        roles = dict(message.roles)
        opener = ""
        if subject and subject == self._protagonist and not message.time and self._rng.random() < 0.5:
            roles = {
                role: noun._replace(name=noun.pronoun) if noun is subject else noun for role, noun in roles.items()
            }
            is_event = message.meaning.kind in _JOINABLE
            opener = self._rng.choice(_OPENERS) if is_event and self._rng.random() < 0.6 else ""
        text = fill(phrasing, roles, self._is_past and message.meaning.kind not in _TIMELESS)
        if sequel is not None:
            second = self._phrasing(sequel, is_question=False)
            role = second[1 : second.find("}")]
            if _ACTIVE_SUBJECT.match(phrasing) and _ACTIVE_SUBJECT.match(second) and sequel.roles[role] == subject:
                link = self._rng.choice(("and", "and", "and then"))
                text += f" {link}{fill(second, sequel.roles, self._is_past).removeprefix(sequel.roles[role].text)}"
                people += [noun for noun in sequel.roles.values() if noun.pronoun != "it"]
                sequel = None
        self._write(self._timed(f"{opener} {text}".lstrip(), message.time) + ".")
        is_sole = subject is not None and set(people) == {subject} and not subject.article
        self._protagonist = (
            subject if is_sole and message.meaning.kind not in ("idle", "attitude", "predicate") else None
        )
        if sequel is not None:
            self.state(sequel)

    def set_scene(self, sentence: str) -> None:
        self._write(sentence)
        self._protagonist = None

    def is_open(self, question: Message) -> bool:
        """Whether the story so far leaves this question unanswered. Much quicker than asking it."""
        form, roles = form_of(_wordings(question.meaning, frozenset(question.roles), True, True)[0][0])
        keys = tuple(
            lx.plural(question.roles[role].key) if role == "kind" else question.roles[role].key for role in roles
        )
        verdict = self.simulator.label([Clause(form, keys, time_marks(question.time.lower()))])
        return verdict is None or verdict.answer == UNKNOWN

    def ask(self, message: Message) -> Line:
        text = f"{fill(self._phrasing(message, is_question=True), message.roles, False)} {message.time}".rstrip()
        question = Line(len(self.lines) + 1, text[0].upper() + text[1:] + "?", is_question=True)
        clauses = self._parser.parse(question)
        verdict = self.simulator.label(clauses)
        assert verdict is not None, f"the simulator cannot read the generator's question: {question.text}"
        self.lines.append(Line(question.number, question.text, True, verdict.answer, verdict.support))
        self.clauses.append(clauses)
        return self.lines[-1]

    def _write(self, text: str) -> None:
        self.lines.append(Line(len(self.lines) + 1, text[0].upper() + text[1:]))
        self.clauses.append(self._parser.parse(self.lines[-1]))
        self.simulator.tell(self.lines[-1], self.clauses[-1])

    def _phrasing(self, message: Message, is_question: bool) -> str:
        is_plain = self._is_plain or self._rng.random() < 0.1
        wordings = _wordings(message.meaning, frozenset(message.roles), is_question, is_plain)
        return self._rng.choice(self._rng.choice(wordings))

    def _timed(self, text: str, time: str) -> str:
        if not time:
            return text
        return f"{time} {text}" if self._rng.random() < 0.5 else f"{text} {time}"


def fill(phrasing: str, roles: Mapping[str, Noun], is_past: bool) -> str:
    """The English for a phrasing, with its verbs agreeing with the first entity that it names."""
    first = re.search(r"\{(\w+)", phrasing)
    is_plural = first is not None and roles[first[1]].is_plural

    def spell(match: re.Match[str]) -> str:
        if match[1] is not None:
            return roles[match[1]].text
        verb = match[2]
        if verb == "be":
            return (("is", "are"), ("was", "were"))[is_past][is_plural]
        if is_past:
            return "did" if verb == "do" else lx.PAST[verb]
        return verb if is_plural else "does" if verb == "do" else lx.third_person(verb)

    text = re.sub(r"\{(\w+)\}|~(\w+)", spell, phrasing).replace("=", "")
    if first is not None and roles[first[1]].pronoun in _POSSESSIVES:
        text = text.replace(" their ", f" {_POSSESSIVES[roles[first[1]].pronoun]} ")
    for pattern, replacement in _IDIOMATIC:
        text = pattern.sub(replacement, text)
    return text
