"""Lists the answers to stories: the first few in full, and a benchmark's at one line each."""

import sys
from collections import defaultdict
from collections.abc import Sequence

from rich.console import Console

from mmcli.display.picture import show_picture
from mmcli.display.prose import counted, say
from mmcli.display.terminal import plain, warn
from mmcli.stories.result import Answer, Report, Tally
from mmcli.stories.story import Story

FULL_STORIES = 5
FULL_QUESTIONS = 30  # in a story

_SUPPORT_SHOWN = 8
_WARNINGS_SHOWN = 4  # on an answer in full
_STORY_WARNINGS_SHOWN = 20
_COMPACT_WARNINGS_SHOWN = 10  # in the whole listing
_LONGEST_QUOTE = 300


class Listing:
    def __init__(self, console: Console, model: str | None, explain: bool = False) -> None:
        self._console, self._model, self._explain = console, model, explain
        self._compact_warnings: set[str] = set()
        self._has_compact_lines = False
        self._is_fresh = True

    def draws(self, number: int, story: Story) -> bool:
        """Whether a story ends with its picture. Of a file that gives answers, only the first story does."""
        if self._explain:
            return not story.lines[-1].is_question
        return number == 1 or (number <= FULL_STORIES and all(line.expected is None for line in story.lines))

    def show(self, report: Report) -> None:
        in_full = self._explain or (report.picture is not None and len(report.answers) <= FULL_QUESTIONS)
        if report.number > 1 and (in_full or report.picture):
            self._gap()
            say(self._console, f"Story {report.number}", "bold")
        if in_full:
            self.show_answers(report)
        else:
            for answer in report.answers:
                self._show_compact(answer)
        if in_full or report.picture:
            show_warnings(report.warnings[:_STORY_WARNINGS_SHOWN], len(report.warnings))
        else:
            self._warn_once(report.warnings, f"story {report.number}")
        if report.picture:
            self._gap()
            show_picture(self._console, report.picture, self._model)

    def show_answers(self, report: Report, numbered: bool = True) -> None:
        facts = defaultdict(list)
        for line in report.story.lines:
            if not line.is_question:
                facts[line.number].append(line.text)
        for answer in report.answers:
            self._gap()
            say(self._console, _cut(answer.question), "bold", lead=f"{answer.line}. " * numbered)
            is_long = len(answer.answer) > self._console.width - 6
            words = answer.answer.replace(",", ", ") if is_long else answer.answer  # so that it wraps between items
            say(self._console, f"{words}{_expectation(answer)}  [{_speaker(answer)}]", lead="   -> ")
            for number in answer.support[-_SUPPORT_SHOWN:]:
                say(self._console, _cut(" ".join(facts[number])), "dim", lead=f"      {number}. ")
            if earlier := answer.support[:-_SUPPORT_SHOWN]:
                say(self._console, f"and {counted(len(earlier), 'earlier line')}", "dim", lead="      ")
            show_warnings(_most_telling(answer.warnings), len(answer.warnings))
            if answer.picture:
                self._gap()
                show_picture(self._console, answer.picture, self._model)

    def show_tally(self, tally: Tally) -> None:
        if self._has_compact_lines and tally.warned:
            self._gap()
            say(self._console, f"! marks {counted(tally.warned, 'answer')} with warnings; --json has them all.")
        if tally.misses:
            self._gap()
            say(self._console, "Misses", "bold")
            for answer in tally.misses:
                self._show_line(answer, "  ")
            if hidden := tally.scored - tally.right - len(tally.misses):
                say(self._console, f"and {hidden:,} more", lead="  ")
        if tally.scored or self._has_compact_lines:
            self._gap()
            for line in tally.summary(self._model):
                say(self._console, line)

    def _gap(self) -> None:
        if not self._is_fresh:
            print()
        self._is_fresh = False

    def _show_compact(self, answer: Answer) -> None:
        if not self._has_compact_lines:
            self._gap()
            say(self._console, "story:line, question -> answer (supporting lines)", "dim")
            self._has_compact_lines = True
        self._show_line(answer)
        self._warn_once(_most_telling(answer.warnings), f"story {answer.story}, line {answer.line}")

    def _show_line(self, answer: Answer, lead: str = "") -> None:
        support = [*["..."] * (len(answer.support) > _SUPPORT_SHOWN), *map(str, answer.support[-_SUPPORT_SHOWN:])]
        text = f"{lead}{answer.story}:{answer.line} {_cut(answer.question)} -> {answer.answer}"
        text += f" ({' '.join(support)})" * bool(support) + _expectation(answer)
        text += " [exact]" * (answer.engine == "exact" and self._model is not None) + " !" * bool(answer.warnings)
        print(plain(text))  # Rich would take longer than the answer did

    def _warn_once(self, warnings: Sequence[str], place: str) -> None:
        for warning in warnings:
            if warning not in self._compact_warnings and len(self._compact_warnings) < _COMPACT_WARNINGS_SHOWN:
                self._compact_warnings.add(warning)
                show_warnings([warning], 1, place)
                if len(self._compact_warnings) == _COMPACT_WARNINGS_SHOWN:
                    warn("further warnings are left out of this listing")


def show_warnings(shown: Sequence[str], in_all: int = 0, place: str = "") -> None:
    if shown:
        sys.stdout.flush()  # so that each stands under its answer where the two streams meet
    for warning in shown:
        warn(f"{place}: {warning}" if place else warning)
    if in_all > len(shown):
        warn(f"{in_all - len(shown):,} more are left out here")


def _most_telling(warnings: list[str]) -> list[str]:
    """Who spoke and any convention come first, and contradictions last. Book text fills the middle."""
    return warnings if len(warnings) <= _WARNINGS_SHOWN else warnings[:1] + warnings[1 - _WARNINGS_SHOWN :]


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} ..."


def _expectation(answer: Answer) -> str:
    return f", MISS: expected {_cut(answer.expected or '')}" if answer.correct is False else ""


def _speaker(answer: Answer) -> str:
    if answer.engine == "exact":
        return "exact engine"
    return f"network, {'verified' if answer.verified else 'unchecked'}"
