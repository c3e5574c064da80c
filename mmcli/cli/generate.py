"""`mmcli generate`."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from mmcli.display.terminal import plain
from mmcli.errors import InputError
from mmcli.files import check_writable, replacing


class StoryFormat(StrEnum):
    BABI = "babi"
    JSONL = "jsonl"


def _count(help_text: str) -> Any:
    return typer.Option(metavar="N", min=1, help=help_text)


def generate(
    dataset: Annotated[
        str,
        typer.Argument(metavar="DATASET", help="stories, many-to-single-small, many-to-single-big or many-to-many."),
    ],
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="The same seed gives the same file.")] = 0,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    depth: Annotated[
        int | None, _count("Of a sub-sentence (default 1; big set 2), or the steps in a story's map or ordering (4).")
    ] = None,
    variables: Annotated[int | None, _count("Logic: how many variables there are. Default: 5.")] = None,
    rows: Annotated[int | None, _count("Logic: at most this many rows. Default: 276,178.")] = None,
    count: Annotated[int | None, _count("Stories: how many. Default: 100.")] = None,
    length: Annotated[int | None, _count("Stories: about how many statements each has. Default: 20.")] = None,
    cast: Annotated[int | None, _count("Stories: how many people move about. Default: 4.")] = None,
    questions: Annotated[int | None, _count("Stories: how many questions each has. Default: 3.")] = None,
    skill: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Stories: ask only about this, such as 'path' or '19'.")
    ] = None,
    story_format: Annotated[
        StoryFormat | None, typer.Option("--format", help="Stories: default jsonl if FILE ends so, else babi.")
    ] = None,
) -> None:
    """Write a data set that 'train --data' and 'eval --data' read.

    Stories mix skills, and come with answers and supporting lines. The mmNet paper's data sets are JSON Lines, split
    80/10/10.

    \b
    Examples:
      mmcli generate stories --count 500 --length 40 --out fresh.jsonl
      mmcli generate many-to-many --out pairs.jsonl
      mmcli generate many-to-many --variables 6 --depth 2 \\
        --rows 50000 --out deep.jsonl
    """
    if out:
        check_writable(out)
    if dataset == "stories":
        from mmcli.stories.generator.output import story_lines
        from mmcli.stories.generator.strand import Size

        _refuse(dataset, variables=variables, rows=rows)
        size, count = Size(length or Size.length, cast or Size.cast, depth or Size.depth), count or 100
        as_json = story_format == StoryFormat.JSONL or (not story_format and str(out).endswith(".jsonl"))
        lines, written = story_lines(seed, count, size, questions or 3, skill or [], as_json), f"{count:,} stories"
    else:
        from mmcli.logic.mmnet import datasets
        from mmcli.logic.mmnet.files import dataset_lines

        _refuse(dataset, count=count, length=length, cast=cast, questions=questions, skill=skill, format=story_format)
        generated = datasets.generate(dataset, variables or 5, depth, rows, seed)
        lines, written = dataset_lines(generated), f"{len(generated.rows):,} rows"
    _write(lines, out)
    if out:
        print(plain(f"Wrote {written} to {out}"), file=sys.stderr)


def _refuse(dataset: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value]:
        raise InputError(f"--{given[0]} does not apply to {dataset}")


def _write(lines: Iterable[str], out: Path | None) -> None:
    if out is None:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        return
    with replacing(out) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)
