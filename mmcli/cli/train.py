"""`mmcli train`."""

import os
import shlex
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mmcli.cli.completion import model_names
from mmcli.display.terminal import plain, warn
from mmcli.errors import INTERRUPTED, InputError

if TYPE_CHECKING:
    from mmcli.checkpoint import Checkpoint


_EXAMPLE_INPUT = {"query": '"(x1 or x2) and not x1"', "babi": "< story.txt"}


def _reasoner_option(text: str, metavar: str) -> Any:
    return typer.Option(help=f"neural-reasoner: {text}", metavar=metavar)


def train(
    model: Annotated[
        str,
        typer.Option(metavar="NAME", autocompletion=model_names, help="The model to train; 'mmcli models' lists them."),
    ],
    data: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Training data: a file, a folder or bAbI's archive.")
    ] = None,
    task: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A task of the data; may be repeated. Default: all.")
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="The same seed gives the same weights.")
    ] = 0,
    device: Annotated[str, typer.Option(metavar="D", help="cpu, or a GPU such as cuda (untested).")] = "cpu",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where the checkpoint goes. Default: a new file here.")
    ] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Any setting of the model; may be repeated.")
    ] = None,
    entities: Annotated[
        str | None, typer.Option(metavar="REGEX", help="story-reasoner: what an entity looks like in your stories.")
    ] = None,
    recipe: Annotated[str | None, _reasoner_option("how to train. Default: fast.", "paper|fast")] = None,
    layers: Annotated[int | None, _reasoner_option("reasoning layers. Default: 2.", "N")] = None,
    depth: Annotated[int | None, _reasoner_option("depth of each layer's DNN. Default: 2.", "N")] = None,
    facts: Annotated[str | None, _reasoner_option("whether layers update facts (eq. 6).", "fixed|updated")] = None,
    pooling: Annotated[str | None, _reasoner_option("Default: max.", "max|average|gating|recurrent")] = None,
    answerer: Annotated[
        str | None, _reasoner_option("fixed classes, or g_match over the story's words.", "softmax|match")
    ] = None,
    auxiliary: Annotated[
        str | None, _reasoner_option("what to recover. Default: original.", "none|original|abstract")
    ] = None,
    alpha: Annotated[float | None, _reasoner_option("weight of recovery (eq. 10). Default: 0.5.", "X")] = None,
) -> None:
    """Train a model and write its checkpoint. Ctrl-C keeps the best weights so far.

    \b
    Examples:
      mmcli train --model multi-combination
      mmcli train --model neural-reasoner --task 19 \\
        --data tasks_1-20_v1-2/en-10k --layers 3 --depth 3
    """
    from mmcli.checkpoint import save_checkpoint
    from mmcli.display.progress import progress
    from mmcli.files import check_writable
    from mmcli.training.registry import Request, trainer_for

    flags = {
        "entities": entities,
        "recipe": recipe,
        "layers": layers,
        "depth": depth,
        "facts": facts,
        "pooling": pooling,
        "answerer": answerer,
        "auxiliary": auxiliary,
        "alpha": alpha,
    }
    settings = _settings(changes or [], {name: value for name, value in flags.items() if value is not None})
    trainer = trainer_for(model)
    out = out or _unused_name(model)
    check_writable(out)
    if data is not None and os.path.exists(data) and os.path.exists(out) and out.samefile(data):
        raise InputError(f"cannot write {out}: it is the training data")

    request = Request(model, data, tuple(dict.fromkeys(task or ())), seed, device, settings)
    examples = trainer.load(request)
    with progress(f"Training {model}") as monitor:
        checkpoint = trainer.train(request, examples, monitor)
    save_checkpoint(checkpoint, out)
    _report(checkpoint, out)
    if checkpoint.training.get("interrupted"):
        raise typer.Exit(INTERRUPTED)


def _settings(changes: list[str], flags: dict[str, Any]) -> dict[str, object]:
    settings = dict(flags)
    for change in changes:
        name, equals, value = change.partition("=")
        name = name.strip().replace("-", "_")
        if not (name and equals):
            raise InputError(f"--set takes NAME=VALUE, such as epochs=20, not {change!r}")
        if name in settings:
            raise InputError(f"the setting {name!r} is given twice")
        settings[name] = value.strip()
    return settings


def _unused_name(model: str) -> Path:
    """Without --out nothing is overwritten, wherever the command is run."""
    from mmcli.checkpoint import SUFFIX

    names = (f"{model}{SUFFIX}" if number == 1 else f"{model}.{number}{SUFFIX}" for number in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def _report(checkpoint: "Checkpoint", out: Path) -> None:
    from mmcli.checkpoint import shipped_names
    from mmcli.training.registry import MODELS

    if checkpoint.training.get("interrupted"):
        warn(f"training was interrupted; the best weights so far are in {out}")
    for split, accuracy in checkpoint.accuracy.items():
        print(f"{split} accuracy: {accuracy:.2%}")
    # A bare name would be taken for the shipped checkpoint's.
    path = f"./{out}" if str(out) in shipped_names() else str(out)
    command = MODELS[checkpoint.model].command
    print(plain(f"Saved {out}. To use it:"))
    print(plain(f"  mmcli {command} --model {shlex.quote(path)} {_EXAMPLE_INPUT[command]}"))
