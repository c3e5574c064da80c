"""The listings of `mmcli models`."""

import shutil
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from mmcli.display.scores import percent
from mmcli.display.terminal import plain

Entry = Mapping[str, Any]


def show_catalogue(shipped: Sequence[Entry], trainable: Sequence[Entry]) -> None:
    print("Shipped checkpoints, for --model NAME\n")
    show_checkpoints(shipped, in_full=False)
    for command in dict.fromkeys(model["command"] for model in trainable):
        print(f"\nTo train with 'mmcli train', for 'mmcli {command}'")
        _show_fields({model["name"]: model["summary"] for model in trainable if model["command"] == command})


def show_checkpoints(entries: Sequence[Entry], in_full: bool) -> None:
    for index, entry in enumerate(entries):
        use = f"for 'mmcli {entry['command']}'" if entry["command"] else "which this mmcli does not have"
        fields = {
            "model": f"{entry['model']}, {use}",
            "size": f"{entry['parameters']:,} parameters, {entry['bytes'] / 1000:,.0f} kB",
            "data": entry["data"],
            "seed": str(entry["seed"]),
            "accuracy": ", ".join(f"{split} {percent(figure)}" for split, figure in entry["accuracy"].items()),
        }
        if in_full:
            for name in ("settings", "vocabulary", "training"):
                fields[name] = ", ".join(f"{key}={value}" for key, value in entry[name].items())
        print("\n" * (index > 0) + plain(entry["name"]))
        _show_fields(fields)


def _show_fields(fields: Mapping[str, str]) -> None:
    indent = max(map(len, fields)) + 4
    width = max(shutil.get_terminal_size().columns, indent + 20)
    for name, text in fields.items():
        if text:
            label = f"  {name}".ljust(indent)
            print(textwrap.fill(plain(text), width, initial_indent=label, subsequent_indent=" " * indent))
