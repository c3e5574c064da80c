"""`mmcli eval`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from mmcli.cli.completion import checkpoint_names


def evaluate(
    model: Annotated[
        str,
        typer.Option(
            metavar="M", autocompletion=checkpoint_names, help="A shipped checkpoint's name, or a checkpoint file."
        ),
    ],
    data: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A file, a folder or an archive with answers. Story models need it."),
    ] = None,
    task: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A task of the data; may be repeated. Default: all.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score a network alone, by exact match, on test data.

    \b
    Examples:
      mmcli eval --model multi-combination
      mmcli eval --model story-reasoner --task 19 \\
        --data tasks_1-20_v1-2.tar.gz
    """
    from mmcli.checkpoint import load_checkpoint
    from mmcli.training.registry import trainer_for

    checkpoint = load_checkpoint(model)
    score = trainer_for(checkpoint.model).evaluate(checkpoint, data, tuple(dict.fromkeys(task or ())))
    if as_json:
        fields = {"model": model, "accuracy": score.accuracy, "count": score.count, "tasks": score.tasks}
        print(json.dumps(fields | {name: value for name, value in score.details.items() if name not in fields}))
    else:
        from mmcli.display.scores import show_score

        show_score(model, score)
