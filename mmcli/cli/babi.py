"""`mmcli babi`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mmcli.cli.completion import checkpoint_names
from mmcli.display.terminal import console, warn
from mmcli.engine import Engine
from mmcli.errors import FAILED, InputError
from mmcli.files import STANDARD_INPUT, name_of

if TYPE_CHECKING:
    from mmcli.stories.answering import Answerer
    from mmcli.stories.result import Report
    from mmcli.stories.story import Story

_STORY_WARNINGS_SHOWN = 20  # beside JSON


def babi(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Stories with questions, as text or JSON. Default: standard input."),
    ] = None,
    engine: Annotated[
        Engine, typer.Option(case_sensitive=False, help="auto: a network answers and the simulator checks it.")
    ] = Engine.AUTO,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            autocompletion=checkpoint_names,
            help="A model's name or a checkpoint. Default: story-reasoner.",
        ),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the mental model at every question.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if an answer differs from the file's.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each question.")] = False,
) -> None:
    """Answer the questions in short stories, and draw their mental models.

    If the file gives answers, the listing ends with a score.

    \b
    Examples:
      echo "Ann went to the hall. Where is Ann?" | mmcli babi
      mmcli babi qa2_two-supporting-facts_test.txt --check
      mmcli babi story.txt --explain
    """
    from mmcli.stories.answering import Answerer
    from mmcli.stories.result import Tally

    answerer, tally = Answerer(engine, model, explain), Tally()
    paths = files or [STANDARD_INPUT]
    if as_json:
        show, draws = _JsonLines().show, _never
    else:
        from mmcli.display.story import Listing

        listing = Listing(console(), answerer.model, explain)
        show, draws = listing.show, listing.draws
    for path in paths:
        for report in _reports(answerer, path, draws):
            show(report)
            for answer in report.answers:
                tally.add(answer)
    if not as_json:
        listing.show_tally(tally)
    elif tally.scored:
        print(*tally.summary(answerer.model), sep="\n", file=sys.stderr)
    if check and not tally.scored:
        warn("the input gives no answers, so --check had nothing to compare")
    raise typer.Exit(FAILED if check and tally.right < tally.scored else 0)


def _never(number: int, story: "Story") -> bool:
    return False


def _reports(answerer: "Answerer", path: Path, draws: Callable[[int, "Story"], bool]) -> Iterator["Report"]:
    from mmcli.stories.formats import read_stories

    if path == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        print("Type a story and its questions, then --- on a line of its own. Ctrl-D ends.", file=sys.stderr)
    is_piped, report = path == STANDARD_INPUT or not os.path.isfile(path), None
    for report in answerer.reports(read_stories(path), is_piped, draws):
        yield report
        if is_piped:
            sys.stdout.flush()  # a caller may wait for each story's answers
    if report is None:
        raise InputError(f"{name_of(path)} holds no story")


class _JsonLines:
    """What concerns a story, and no answer of it, goes to standard error."""

    def __init__(self) -> None:
        self._warned = 0

    def show(self, report: "Report") -> None:
        for answer in report.answers:
            print(json.dumps(answer.to_dict()))
        for warning in report.warnings:
            self._warned += 1
            if self._warned <= _STORY_WARNINGS_SHOWN:
                warn(f"story {report.number}: {warning}")
            elif self._warned == _STORY_WARNINGS_SHOWN + 1:
                warn("further warnings about whole stories are left out")
