"""Checkpoints: a safetensors file whose one metadata entry is a JSON description with a checksum."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from mmcli.errors import InputError, LimitError
from mmcli.files import replacing

FORMAT = 1
SUFFIX = ".safetensors"
MAX_BYTES = 256 * 2**20
MAX_HEADER_BYTES = 16 * 2**20  # parsed, a header takes many times its size

_HERE = Path(__file__).parent
SHIPPED = _HERE / "weights" if (_HERE / "weights").is_dir() else _HERE.parent / "weights"  # a wheel, or a checkout

_KEY = "mmcli"
_FIELDS = {
    "model": str,
    "settings": dict,
    "vocabulary": dict,
    "seed": int,
    "data": str,
    "accuracy": dict,
    "training": dict,
}


@dataclass(frozen=True)
class Checkpoint:
    model: str
    settings: dict[str, Any]
    vocabulary: dict[str, list[str]]  # named lists, such as "words" and "answers"
    seed: int
    data: str  # what it was trained on, with credit
    accuracy: dict[str, float]  # the network alone, by split: "validation", "test"
    weights: dict[str, np.ndarray]
    training: dict[str, Any] = field(default_factory=dict)  # how the run went: steps, interrupted

    def words(self, name: str) -> list[str]:
        if name not in self.vocabulary:
            raise InputError(f"this {self.model} checkpoint lacks its list of {name}")
        return self.vocabulary[name]

    def require_shapes(self, expected: Mapping[str, tuple[int, ...]]) -> None:
        """Call before building a network, so that stored settings cannot ask for more than the file holds."""
        if {name: array.shape for name, array in self.weights.items()} != dict(expected):
            raise InputError(f"the weights of this {self.model} checkpoint do not fit its settings")


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob(f"*{SUFFIX}"))


def locate(model: str | Path) -> Path:
    """The file behind a shipped checkpoint's name, or behind a path."""
    if model in shipped_names():
        return SHIPPED / f"{model}{SUFFIX}"
    if not os.path.isfile(model):
        raise InputError(
            f"{model} is neither a file nor a shipped checkpoint ({', '.join(shipped_names())}); "
            "'mmcli train' makes others"
        )
    return Path(model)


def load_checkpoint(model: str | Path) -> Checkpoint:
    path = locate(model)
    try:
        _check_size(path)
        with safe_open(path, framework="numpy") as file:
            description = _read_description(path, file.metadata() or {})
            names = file.keys()
            if any(file.get_slice(name).get_dtype() != "F32" for name in names):
                raise InputError(f"{path} is damaged: its weights are not 32-bit floats")
            weights = {name: file.get_tensor(name) for name in names}
        if description.pop("checksum", None) != _checksum(description, weights):
            raise InputError(f"{path} is damaged: its checksum does not match")
    except (SafetensorError, ValueError, RecursionError):
        raise InputError(f"{path} is not a checkpoint, or is cut short or damaged") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    if not _is_well_formed(description, weights):
        raise InputError(f"{path} is damaged: its description or weights hold impossible values")
    return Checkpoint(weights=weights, **{name: description[name] for name in _FIELDS})


def save_checkpoint(checkpoint: Checkpoint, path: Path) -> None:
    # safetensors silently scrambles an array that is not contiguous.
    weights = {name: np.array(array, np.float32, order="C") for name, array in checkpoint.weights.items()}
    description = {"format": FORMAT} | {name: getattr(checkpoint, name) for name in _FIELDS}
    description = json.loads(json.dumps(description))  # the checksum is of what a reader will see: keys as text
    if not _is_well_formed(description, weights):
        raise InputError(f"{path} was not written: training gave impossible values; try a lower learning rate")
    description["checksum"] = _checksum(description, weights)
    with replacing(path) as stream:
        stream.write(save(weights, {_KEY: json.dumps(description, sort_keys=True)}))


def _check_size(path: Path) -> None:
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise LimitError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MiB for a checkpoint")
    with path.open("rb") as stream:
        header_size = int.from_bytes(stream.read(8), "little")
    if MAX_HEADER_BYTES < header_size < size:
        raise LimitError(f"{path} has a header larger than the limit of {MAX_HEADER_BYTES >> 20} MiB")


def _read_description(path: Path, metadata: Mapping[str, str]) -> dict[str, Any]:
    description = json.loads(metadata.get(_KEY, "null"))
    if not isinstance(description, dict):
        raise InputError(f"{path} is a safetensors file, but not an mmcli checkpoint")
    if description.get("format") != FORMAT:
        raise InputError(f"{path} has checkpoint format {description.get('format')}; this mmcli reads format {FORMAT}")
    return description


def _is_well_formed(description: Mapping[str, Any], weights: Mapping[str, np.ndarray]) -> bool:
    return (
        all(isinstance(description.get(name), kind) for name, kind in _FIELDS.items())
        and all(isinstance(figure, int | float) and 0 <= figure <= 1 for figure in description["accuracy"].values())
        and all(
            isinstance(words, list) and all(isinstance(word, str) for word in words)
            for words in description["vocabulary"].values()
        )
        and all(np.isfinite(array).all() for array in weights.values())
    )


def _checksum(description: Mapping[str, Any], weights: Mapping[str, np.ndarray]) -> str:
    digest = hashlib.sha256(json.dumps(description, sort_keys=True).encode())
    for name in sorted(weights):
        digest.update(f"{name}{weights[name].shape}".encode())
        digest.update(weights[name].tobytes())
    return digest.hexdigest()
