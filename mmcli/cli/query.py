"""`mmcli query`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mmcli.cli.completion import checkpoint_names
from mmcli.display.terminal import console, warn
from mmcli.engine import Engine
from mmcli.errors import FAILED, InputError, LimitError, MmcliError
from mmcli.files import STANDARD_INPUT
from mmcli.logic.limits import DEFAULT_MODELS, DEFAULT_SECONDS

if TYPE_CHECKING:
    from mmcli.logic.answering import Answerer
    from mmcli.logic.result import Result


def query(
    sentences: Annotated[
        list[str] | None,
        typer.Argument(metavar="SENTENCE", help="Premises, as formulas or in English. Default: standard input."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="F", help="Premises, one a line, or DIMACS CNF; - is standard input.")
    ] = None,
    conclude: Annotated[
        str | None, typer.Option(metavar="S", help="Judge whether S is necessary, possible or impossible.")
    ] = None,
    assume: Annotated[list[str] | None, typer.Option(metavar="S", help="Add a what-if; may be repeated.")] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="F", help="Answer each line of F as its own query, in JSON.")
    ] = None,
    engine: Annotated[
        Engine, typer.Option(case_sensitive=False, help="auto: a network answers and the exact engine checks it.")
    ] = Engine.AUTO,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            autocompletion=checkpoint_names,
            help="A model's name or a checkpoint. Default: multi-combination, else recursive.",
        ),
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The most models or worlds to list.")] = DEFAULT_MODELS,
    seconds: Annotated[
        float, typer.Option(metavar="X", help="Time for each search or count of the exact engine.")
    ] = DEFAULT_SECONDS,
    worlds: Annotated[bool, typer.Option("--worlds", help="List full assignments too.")] = False,
    table: Annotated[bool, typer.Option("--table", help="Print the truth table, a column for each premise.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the models of each sub-sentence.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Exit 1 if the premises conflict or the conclusion is not necessary.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show the mental models of logic sentences, and judge a conclusion.

    \b
    Examples:
      mmcli query "(x1 or x2) and not x1"
      mmcli query "If it rains, the street is wet." \\
        "It does not rain." --conclude "The street is wet."
      mmcli query --file features.cnf --assume Fax
    """
    from mmcli.logic.answering import Answerer
    from mmcli.logic.reading import read_problem

    answerer, extras = Answerer(engine, model, limit, seconds), {"worlds": worlds, "table": table, "explain": explain}
    if batch is not None:
        if sentences or file or assume or conclude is not None:
            raise InputError("--batch takes all its premises and conclusions from its file")
        raise typer.Exit(_answer_batch(batch, answerer, extras, check))

    if file is None and sentences in (None, [], ["-"]):
        if sys.stdin is None or (not sentences and sys.stdin.isatty()):
            raise InputError('give a sentence, as in: mmcli query "(x1 or x2) and not x1"')
        file, sentences = STANDARD_INPUT, []
    result = answerer.answer(read_problem(sentences or [], conclude, assume or [], file), **extras)
    for warning in result.warnings:
        warn(warning)
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        from mmcli.display.logic import show_result

        show_result(console(), result)
    raise typer.Exit(_exit_code(result, check))


def _exit_code(result: "Result", check: bool) -> int:
    if not result.settled:
        return LimitError.exit_code
    return FAILED if check and not result.passes_check else 0


def _answer_batch(path: Path, answerer: "Answerer", extras: dict[str, bool], check: bool) -> int:
    from mmcli.logic.batch import read_batch

    codes, unanswered = set(), 0
    for lot in read_batch(path):
        answerer.look_ahead([problem for problem in lot.values() if not isinstance(problem, MmcliError)])
        for number, problem in lot.items():
            try:
                if isinstance(problem, MmcliError):
                    raise problem
                result = answerer.answer(problem, **extras)
                output = result.to_dict()
                codes.add(_exit_code(result, check))
            except MmcliError as error:
                output = {"line": number, "error": str(error)}
                codes.add(error.exit_code)
                unanswered += 1
            sys.stdout.write(json.dumps(output) + "\n")
        sys.stdout.flush()
    if unanswered:
        warn(f'{unanswered:,} of the lines got no answer; each has an "error" in the output')
    return InputError.exit_code if InputError.exit_code in codes else max(codes)
