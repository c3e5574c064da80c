import numpy as np
import pytest

from mmcli.checkpoint import Checkpoint, save_checkpoint


@pytest.fixture
def checkpoint():
    weights = {"weight": np.arange(6, dtype=np.float32).reshape(2, 3).T, "bias": np.ones(3, np.float32)}
    return Checkpoint("lstm", {"hidden": 3}, {"words": ["a", "ë"]}, 7, "toy data", {"test": 0.5}, weights, {"steps": 9})


@pytest.fixture
def saved(checkpoint, tmp_path):
    save_checkpoint(checkpoint, tmp_path / "toy.safetensors")
    return tmp_path / "toy.safetensors"
