"""Answers stories: a network speaks, the simulator checks it, and each answer says who gave it."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mmcli.checkpoint import Checkpoint, load_checkpoint
from mmcli.engine import Engine
from mmcli.errors import InputError, LimitError, MmcliError
from mmcli.stories import limits
from mmcli.stories.formats import stories_in
from mmcli.stories.reasoner import MODEL, Reasoner
from mmcli.stories.result import Answer, Report
from mmcli.stories.scoring import same_answer
from mmcli.stories.spelling import UNKNOWN, quoted
from mmcli.stories.story import Line, Story
from mmcli.stories.telling import Inquiry, Telling

if TYPE_CHECKING:
    from mmcli.stories.words import WordReader

WORD_MODELS = ("neural-reasoner", "memn2n")
UNCHECKED = "this model learned a kind of story that the simulator does not know, so its answers are unchecked"

_BATCH_LINES = 1000  # stories wait for the network until they have so many
_MOST_FORMS = 20_000  # book text brings new ones without end

_shipped = cache(load_checkpoint)


def answer(text: str, *, engine: str = "auto", model: str | Path | None = None, explain: bool = False) -> list[Answer]:
    """What `mmcli babi` answers: one Answer for each question in `text`, which may be in any of its formats.

    Raises InputError for bad input, and LimitError past a stated limit.
    """
    reports = Answerer(engine, model, explain).reports(stories_in(text))
    return [each for report in reports for each in report.answers]


class _Guess(NamedTuple):
    """A network's answer."""

    answer: str
    warnings: list[str]


class _Waiting(NamedTuple):
    report: Report
    inquiries: list[Inquiry]


class Answerer:
    """Holds a network between stories, and numbers them from 1."""

    def __init__(self, engine: str = "auto", model: str | Path | Checkpoint | None = None, explain: bool = False):
        self._engine, self._explain = Engine(engine), explain
        self._reasoner: Reasoner | None = None
        self._word_reader: WordReader | None = None
        self._stories = 0
        self.model: str | None = None  # the name of the network that answers
        self.checks = self._engine is not Engine.NEURAL
        checkpoint = load_checkpoint(model) if isinstance(model, str | Path) else model
        if checkpoint and checkpoint.model not in (MODEL, *WORD_MODELS):
            raise InputError(f"{checkpoint.model} is not a model of stories; 'mmcli models' shows what each answers")
        if self._engine is Engine.EXACT:
            return
        self._checkpoint = checkpoint or _shipped(MODEL)
        self.model = self._checkpoint.model
        if self.model == MODEL:
            self._reasoner = Reasoner.of(self._checkpoint)
            self.checks &= self._reasoner.settings.checked
        else:
            from mmcli.stories import words  # here, because it imports torch

            self._word_reader = words.WordReader(self._checkpoint)

    def reports(
        self,
        stories: Iterable[Story],
        at_once: bool = False,
        draws: Callable[[int, Story], bool] = lambda number, story: False,
    ) -> Iterator[Report]:
        """With `at_once`, no story waits for the next. `draws` picks the stories that end with a picture."""
        waiting: list[_Waiting] = []
        lines = 0
        try:
            for story in stories:
                self._stories += 1
                waiting.append(self._read(story, draws(self._stories, story)))
                lines += len(story.lines)
                if at_once or lines >= _BATCH_LINES:
                    ready, waiting, lines = waiting, [], 0
                    yield from self._finish(ready)
        except MmcliError:
            yield from self._finish(waiting)  # the stories before a fault are still answered
            raise
        yield from self._finish(waiting)

    def _read(self, story: Story, draws: bool) -> _Waiting:
        telling = Telling(self._reasoner, self.checks, draws or self._explain)
        inquiries = []
        try:
            limits.check_questions(story, self._explain)
            if not self.checks and self._word_reader and not _fits_word_reader(story):
                raise LimitError(limits.PAST_THE_NETWORK)
            for line in story.lines:
                if line.is_question:
                    inquiries.append(telling.ask(line, self._explain))
                else:
                    telling.tell(line)
        except LimitError as error:
            raise LimitError(f"story {self._stories}: {error}") from None
        given = {warning for inquiry in inquiries if inquiry.verdict for warning in inquiry.verdict.warnings}
        warnings = [warning for warning in telling.contradictions() if warning not in given]
        if not inquiries:
            warnings = ["there is no question to answer", *warnings, *telling.doubts()]
        return _Waiting(Report(self._stories, story, [], warnings, telling.draw() if draws else None), inquiries)

    def _finish(self, waiting: list[_Waiting]) -> list[Report]:
        guesses = self._guesses(waiting)
        for report, inquiries in waiting:
            report.answers = [self._settle(report.number, inquiry, next(guesses)) for inquiry in inquiries]
            if _could_be_fact(title := report.story.doubtful_title):
                for each in report.answers:
                    each.warnings.append(f"{quoted(title)} was taken for a title; a full stop makes it a fact")
        if self._reasoner and len(self._reasoner.forms.table) > _MOST_FORMS:
            self._reasoner = Reasoner.of(self._checkpoint)
        return [report for report, _ in waiting]

    def _guesses(self, waiting: list[_Waiting]) -> Iterator[_Guess | None]:
        if self._word_reader:
            for report, inquiries in waiting:
                if _fits_word_reader(report.story):
                    yield from (_from_words(*guess) for guess in self._word_reader.answer(report.story))
                else:
                    yield from [None] * len(inquiries)
            return
        inquiries = [inquiry for each in waiting for inquiry in each.inquiries]
        reasoner = self._reasoner
        answers = iter(reasoner.answer([each.asked for each in inquiries if each.asked]) if reasoner else ())
        unchecked = [UNCHECKED] if reasoner and not reasoner.settings.checked else []
        for inquiry in inquiries:
            yield _Guess(next(answers), unchecked + inquiry.cautions) if inquiry.asked else None

    def _settle(self, story: int, inquiry: Inquiry, guess: _Guess | None) -> Answer:
        line, verdict = inquiry.line, inquiry.verdict
        result = Answer(story, line.number, line.text, UNKNOWN, line.expected, picture=inquiry.picture)
        if verdict is None:
            if self.checks:
                outcome = "the network's answer is an unchecked guess" if guess else "it has no answer"
                result.warnings.append(f"the question was not understood, so {outcome}: {quoted(line.text)}")
            if guess:
                result.answer, result.engine = guess.answer, "neural"
                result.warnings += guess.warnings
            return result
        result.answer, result.support, result.verified = verdict.answer, list(verdict.support), True
        if guess and same_answer(guess.answer, verdict.answer):
            result.engine = "neural"
        elif self.model:
            reason = (
                f"the network's answer {quoted(guess.answer)} failed the check" if guess else limits.PAST_THE_NETWORK
            )
            result.warnings.append(f"{reason}, so the exact engine answered")
        if guess:
            result.warnings += guess.warnings
        result.warnings += verdict.warnings
        return result


def _could_be_fact(title: str) -> bool:
    if not title:
        return False
    trial = Telling(None, checks=True)
    trial.tell(Line(1, title.lower()))
    return not trial.doubts()


def _fits_word_reader(story: Story) -> bool:
    positions = [index for index, line in enumerate(story.lines) if line.is_question]
    statements = [position - earlier_questions for earlier_questions, position in enumerate(positions)]
    return sum(statements) <= limits.NETWORK_WORK and max(statements, default=0) <= limits.NETWORK_CLAUSES


def _from_words(answer: str, warnings: list[str]) -> _Guess:
    return _Guess(answer, [textwrap.shorten(warning[:1000], 400, placeholder=" ...") for warning in warnings])
