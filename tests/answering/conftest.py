import json
from dataclasses import replace

import numpy as np
import pytest

from mmcli.checkpoint import load_checkpoint, save_checkpoint


@pytest.fixture
def babi_json(mmcli):
    """The lines that `mmcli babi --json` prints for a text."""

    def run(text, *options):
        result = mmcli("babi", "--json", *options, stdin=text)
        assert result.exit_code == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def blank_model(tmp_path_factory):
    """A network whose weights are all zero: it answers "unknown" to everything, and sees no map."""
    shipped, path = load_checkpoint("story-reasoner"), tmp_path_factory.mktemp("blank") / "blank.safetensors"
    save_checkpoint(replace(shipped, weights={name: np.zeros_like(w) for name, w in shipped.weights.items()}), path)
    return path


@pytest.fixture(scope="session")
def unchecked_model(tmp_path_factory):
    shipped, path = load_checkpoint("story-reasoner"), tmp_path_factory.mktemp("own") / "own.safetensors"
    save_checkpoint(replace(shipped, settings=shipped.settings | {"checked": False}), path)
    return path
