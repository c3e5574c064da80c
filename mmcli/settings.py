"""Checked changes to a model's settings, whether they come from the command line or from a checkpoint."""

from collections.abc import Mapping
from dataclasses import fields, replace
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from mmcli.errors import InputError

Settings = TypeVar("Settings", bound=Any)

LARGEST = 1_000_000
_BOOLEANS = {"true": True, "false": False}


def configure(defaults: Settings, changes: Mapping[str, object]) -> Settings:
    """A copy of the dataclass `defaults` with `changes`, each converted to its field's type.

    A field's metadata may give a `range` of (least, most). Without one, integers start at 1 and floats at 0.
    """
    known = {field.name: field for field in fields(defaults)}
    types = get_type_hints(type(defaults))
    converted = {}
    for name, value in changes.items():
        if name not in known:
            raise InputError(f"this model has no setting {name!r}; it has {', '.join(known)}")
        converted[name] = _convert(name, value, types[name], known[name].metadata.get("range"))
    return replace(defaults, **converted)


def _convert(name: str, value: object, kind: Any, bounds: tuple[float, float] | None) -> object:
    if NoneType in get_args(kind):
        if value is None:
            return None
        kind = next(option for option in get_args(kind) if option is not NoneType)
    text = str(value)
    if get_origin(kind) is Literal:
        if text not in get_args(kind):
            raise InputError(f"{name} must be one of {', '.join(get_args(kind))}, not {text!r}")
        return text
    if kind is bool:
        if text.lower() not in _BOOLEANS:
            raise InputError(f"{name} must be true or false, not {text!r}")
        return _BOOLEANS[text.lower()]
    if kind in (int, float):
        least, most = bounds or (1 if kind is int else 0, LARGEST)
        try:
            if least <= (number := kind(text)) <= most:
                return number
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise InputError(f"{name} must be {noun} from {least:,} to {most:,}, not {text!r}")
    return text
