"""`mmcli generate`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from mmcli.display.terminal import plain


def generate(
    dataset: Annotated[
        str, typer.Argument(metavar="DATASET", help="many-to-single-small, many-to-single-big or many-to-many.")
    ],
    variables: Annotated[int, typer.Option(metavar="N", min=1, help="How many variables there are.")] = 5,
    depth: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Of a sub-sentence. Default: 2 for the big set, else 1.")
    ] = None,
    rows: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="At most this many rows. Default: 276,178.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="The same seed gives the same file.")] = 0,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
) -> None:
    """Write a data set that 'train --data' and 'eval --data' read.

    The mmNet paper's data sets are JSON Lines, split 80/10/10.

    \b
    Examples:
      mmcli generate many-to-many --out pairs.jsonl
      mmcli generate many-to-many --variables 6 --depth 2 \\
        --rows 50000 --out deep.jsonl
    """
    from mmcli.files import check_writable
    from mmcli.logic import datasets
    from mmcli.logic.mmnet_files import dataset_lines

    if out:
        check_writable(out)
    generated = datasets.generate(dataset, variables, depth, rows, seed)
    _write(dataset_lines(generated), out)
    if out:
        print(plain(f"Wrote {len(generated.rows):,} rows to {out}"), file=sys.stderr)


def _write(lines: Iterable[str], out: Path | None) -> None:
    from mmcli.files import replacing

    if out is None:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        return
    with replacing(out) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)
