"""`mmcli models`."""

import json
from typing import Annotated, Any

import typer

from mmcli.cli.completion import checkpoint_names


def models(
    checkpoints: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[M]...",
            autocompletion=checkpoint_names,
            help="Checkpoints to describe in full: files, or shipped names.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """List the shipped checkpoints and the models that can be trained, or describe checkpoints.

    \b
    Examples:
      mmcli models
      mmcli models multi-combination my-model.safetensors
    """
    from mmcli.checkpoint import shipped_names
    from mmcli.training.registry import MODELS

    described = [_describe(name) for name in checkpoints or shipped_names()]
    trainable = [{"name": name, "command": row.command, "summary": row.summary} for name, row in MODELS.items()]
    if as_json:
        print(json.dumps({"checkpoints": described} | ({} if checkpoints else {"trainable": trainable})))
        return
    from mmcli.display.checkpoints import show_catalogue, show_checkpoints

    if checkpoints:
        show_checkpoints(described, in_full=True)
    else:
        show_catalogue(described, trainable)


def _describe(name: str) -> dict[str, Any]:
    from mmcli.checkpoint import load_checkpoint, locate
    from mmcli.training.registry import MODELS

    checkpoint = load_checkpoint(name)
    return {
        "name": name,
        "model": checkpoint.model,
        "command": MODELS[checkpoint.model].command if checkpoint.model in MODELS else None,
        "parameters": sum(array.size for array in checkpoint.weights.values()),
        "bytes": locate(name).stat().st_size,
        "seed": checkpoint.seed,
        "data": checkpoint.data,
        "accuracy": checkpoint.accuracy,
        "settings": checkpoint.settings,
        "vocabulary": {kind: len(words) for kind, words in checkpoint.vocabulary.items()},
        "training": checkpoint.training,
    }
