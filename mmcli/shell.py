"""A conversation in which the user adds facts or premises, asks, and undoes. It sits above logic and stories."""

import re
from contextlib import suppress
from dataclasses import replace

from rich.console import Console

from mmcli.checkpoint import Checkpoint
from mmcli.display.logic import show_result
from mmcli.display.picture import show_picture
from mmcli.display.prose import say
from mmcli.display.story import Listing, show_warnings
from mmcli.errors import InputError, MmcliError
from mmcli.logic import answering as logic
from mmcli.logic.reading import read_problem
from mmcli.stories import answering as stories
from mmcli.stories.formats import stories_in
from mmcli.stories.result import Report
from mmcli.stories.story import Line, Story
from mmcli.stories.telling import Telling
from mmcli.training.registry import MODELS

STORY, LOGIC = "story", "logic"
HELP = {
    "SENTENCE": "add a fact or a premise",
    "QUESTION?": "ask about the story, or judge a conclusion",
    ":undo": "take back the latest line that added something",
    ":show": "draw the mental models",
    ":list": "list the facts or premises",
    ":clear": "start afresh",
    ":story, :logic": "read the lines as a story, or as logic",
    ":help, :quit": "the colon is optional; Ctrl-D quits too",
}

_COMMAND = re.compile(r"[:/]?(undo|show|list|clear|story|logic|help|quit|exit)|:.*", re.IGNORECASE)
_LOGIC_SIGN = re.compile(r"[&|~¬∧∨→↔⊕]|[-=]>|^\w+$|\b(?:and|or|not) *\(")
_CONCLUSION = re.compile(r"(?i:∴|therefore\b|hence\b)|.*\?$")
_AUXILIARIES = ("is", "are", "was", "were", "do", "does", "did", "has", "have", "will", "can")
_LONGEST_SUBJECT = 6  # words


class Shell:
    def __init__(self, console: Console, engine: str, checkpoint: Checkpoint | None = None) -> None:
        self._console, self._engine, self._checkpoint = console, engine, checkpoint
        self._entries: list[str] = []  # the lines that added something
        self._chosen: str | None = None  # by a command or by the model; otherwise the lines decide
        self._sides: dict[str, _StorySide | _LogicSide] = {}
        if checkpoint:
            is_logic = checkpoint.model in MODELS and MODELS[checkpoint.model].command == "query"
            self._chosen = LOGIC if is_logic else STORY
            self._side(self._chosen)  # so that a model that will not do is refused before the first prompt
        self.mode = self._chosen

    def enter(self, text: str) -> bool:
        """False once the user quits. A line that raises an error adds nothing."""
        text = text.strip()
        if command := _COMMAND.fullmatch(text):
            return self._obey((command[1] or text).lower())
        if text and not text.startswith("#"):
            mode = self.mode or _subject_of(text)
            added = self._side(mode or STORY).enter(self._entries, text)
            if added:
                self._entries.append(text)
                self.mode = mode
        return True

    def _side(self, mode: str) -> "_StorySide | _LogicSide":
        if mode not in self._sides:
            self._sides[mode] = (_LogicSide if mode == LOGIC else _StorySide)(
                self._console, self._engine, self._checkpoint
            )
        return self._sides[mode]

    def _obey(self, command: str) -> bool:
        match command:
            case "quit" | "exit":
                return False
            case "help":
                for usage, effect in HELP.items():
                    say(self._console, effect, lead=f"  {usage:<16}")
            case "undo" | "show" | "list" if not self._entries:
                say(self._console, "Nothing has been said yet.")
            case "undo":
                say(self._console, f"Took back: {self._entries.pop()}")
                self.mode = self._chosen or next(filter(None, map(_subject_of, self._entries)), None)
            case "show":
                self._side(self.mode or STORY).show(self._entries)
            case "list":
                for number, sentence in enumerate(self._side(self.mode or STORY).sentences(self._entries), 1):
                    say(self._console, sentence, lead=f"{number}. ")
            case "clear":
                self._entries.clear()
                self.mode = self._chosen
                say(self._console, "Cleared.")
            case "story" | "logic":
                self._side(command).sentences(self._entries)  # fails if that side cannot read the lines so far
                self.mode = self._chosen = command
                say(self._console, f"Reading {'a story' if command == STORY else 'logic'}.")
            case _:
                raise InputError(f"there is no command {command}; :help lists them")
        return True


def _subject_of(text: str) -> str | None:
    """None if the line could open either: "It is raining." """
    if _LOGIC_SIGN.search(text):
        return LOGIC
    telling = Telling(None, checks=True)
    for line in _lines_of(text):
        known = len(telling.doubts())
        if line.is_question:
            if telling.ask(line).verdict:
                return STORY
        else:
            telling.tell(line)
            if len(telling.doubts()) == known:
                return STORY
    try:
        return None if read_problem([text.removesuffix("?")]).premises[0].name else LOGIC
    except MmcliError:
        return None


def _lines_of(text: str) -> list[Line]:
    """A file's reader would drop a line without a known verb as a title."""
    return [line for story in stories_in(text) for line in story.lines] or [Line(1, text)]


def _as_statement(question: str, premises: list[str]) -> str:
    """Turns "Is the street wet?" into the first "the street is wet" that the premises speak of."""
    verb, *words = question.removesuffix("?").split() or [""]
    if verb.lower() in _AUXILIARIES:
        readable = []
        for cut in range(1, min(len(words), _LONGEST_SUBJECT) + 1):
            statement = " ".join([*words[:cut], verb.lower(), *words[cut:]])
            with suppress(InputError):
                problem = read_problem(premises, statement)
                if problem.all_variables == problem.variables:
                    return statement
                readable.append(statement)
        if readable:
            return readable[0]
    return question.removesuffix("?")


class _LogicSide:
    def __init__(self, console: Console, engine: str, checkpoint: Checkpoint | None) -> None:
        self._console, self._answerer = console, logic.Answerer(engine, checkpoint)

    def enter(self, entries: list[str], text: str) -> bool:
        is_premise = not _CONCLUSION.match(text)
        if is_premise:
            self.show([*entries, text])
        else:
            premises = entries or ["true"]
            self.show(premises, _as_statement(text, premises))
        return is_premise

    def show(self, entries: list[str], conclusion: str | None = None) -> None:
        result = self._answerer.answer(read_problem(entries, conclusion))
        show_warnings(result.warnings)
        show_result(self._console, result)

    def sentences(self, entries: list[str]) -> list[str]:
        """Raises InputError if one is no premise."""
        if entries:
            read_problem(entries)
        return entries


class _StorySide:
    def __init__(self, console: Console, engine: str, checkpoint: Checkpoint | None) -> None:
        self._console, self._answerer = console, stories.Answerer(engine, checkpoint)
        self._forget()

    def _forget(self) -> None:
        self._entries: list[str] = []
        self._facts: list[Line] = []
        self._telling = Telling(None, self._answerer.checks)  # it hears each fact once, to warn of it at once

    def _catch_up(self, entries: list[str]) -> None:
        if entries != self._entries:
            self._forget()
            for line in (line for entry in entries for line in _lines_of(entry) if not line.is_question):
                self._add(line)
            self._entries = list(entries)

    def _add(self, line: Line) -> list[str]:
        """What is to be said against it."""
        doubts, contradictions = len(self._telling.doubts()), len(self._telling.contradictions())
        self._facts.append(replace(line, number=len(self._facts) + 1))
        self._telling.tell(self._facts[-1])
        return self._telling.doubts()[doubts:] + self._telling.contradictions()[contradictions:]

    def enter(self, entries: list[str], text: str) -> bool:
        self._catch_up(entries)
        lines = _lines_of(text)
        adds = not all(line.is_question for line in lines)
        if adds:
            self._entries.append(text)
        for line in lines:
            if line.is_question:
                report = self._report(replace(line, number=len(self._facts) + 1))
                Listing(self._console, self._answerer.model).show_answers(report, numbered=False)
            else:
                warnings = self._add(line)
                say(self._console, line.text, "dim", lead=f"{len(self._facts)}. ")
                show_warnings(warnings)
        return adds

    def show(self, entries: list[str]) -> None:
        self._catch_up(entries)
        if picture := self._report().picture:
            show_picture(self._console, picture, self._answerer.model)

    def sentences(self, entries: list[str]) -> list[str]:
        self._catch_up(entries)
        return [fact.text for fact in self._facts]

    def _report(self, *questions: Line) -> Report:
        return next(self._answerer.reports([Story((*self._facts, *questions))], draws=lambda *_: not questions))
