import json
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save

from mmcli import checkpoint as module
from mmcli.checkpoint import load_checkpoint, save_checkpoint, shipped_names
from mmcli.errors import InputError, LimitError, MmcliError
from mmcli.training.registry import MODELS


def contents(checkpoint):
    return replace(checkpoint, weights={name: array.tolist() for name, array in checkpoint.weights.items()})


def test_a_checkpoint_comes_back_as_it_was_saved(checkpoint, saved):
    assert contents(load_checkpoint(saved)) == contents(checkpoint)


def test_saving_again_gives_the_same_bytes(saved, tmp_path):
    save_checkpoint(load_checkpoint(saved), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == saved.read_bytes()


def test_numbers_as_keys_do_not_spoil_the_checksum(checkpoint, saved):
    save_checkpoint(replace(checkpoint, training={"tasks": {2: 1.0, 10: 0.5}}), saved)
    assert load_checkpoint(saved).training == {"tasks": {"2": 1.0, "10": 0.5}}


def test_weights_that_could_not_be_loaded_do_not_replace_a_good_file(checkpoint, saved):
    with pytest.raises(InputError, match="was not written"):
        save_checkpoint(replace(checkpoint, weights={"bias": np.array([np.nan])}), saved)
    assert contents(load_checkpoint(saved)) == contents(checkpoint)


def test_a_file_cut_at_any_length_is_refused(saved):
    whole = saved.read_bytes()
    for length in range(len(whole)):
        saved.write_bytes(whole[:length])
        with pytest.raises(InputError, match="cut short"):
            load_checkpoint(saved)


def test_random_damage_is_refused_or_changes_nothing(checkpoint, saved):
    generator, whole, refused = random.Random(0), saved.read_bytes(), 0
    for _ in range(1500):
        damaged = bytearray(whole)
        for _ in range(generator.randint(1, 3)):
            damaged[generator.randrange(len(whole))] = generator.choice([generator.randrange(256), *b'019"[ '])
        saved.write_bytes(damaged)
        try:
            assert contents(load_checkpoint(saved)) == contents(checkpoint)
        except MmcliError as error:
            assert "\n" not in str(error)
            refused += 1
    assert refused > 1400


@pytest.mark.parametrize(("old", "new"), [(b"0.5", b"0.9"), (b'"bias"', b'"bies"'), (b"[3,2]", b"[2,3]")])
def test_an_altered_description_fails_the_checksum(saved, old, new):
    saved.write_bytes(saved.read_bytes().replace(old, new))
    with pytest.raises(InputError, match="checksum"):
        load_checkpoint(saved)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps({"weight": [1.0]}), "not a checkpoint"),
        (b"\xff" * 64, "not a checkpoint"),
        (save({"weight": np.ones(2, np.float32)}), "not an mmcli checkpoint"),
        (save({}, {"mmcli": "[" * 100_000}), "not a checkpoint"),
        (save({}, {"mmcli": '{"format": 2}'}), "has checkpoint format 2"),
        (save({"weight": np.ones(2)}, {"mmcli": '{"format": 1}'}), "32-bit floats"),
    ],
    ids=["pickle", "noise", "foreign", "nested", "newer", "doubles"],
)
def test_a_foreign_file_is_refused(saved, content, message):
    saved.write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_checkpoint(saved)


@pytest.mark.parametrize(
    "change", [{"seed": "7"}, {"vocabulary": {"words": [1]}}, {"accuracy": {"test": float("nan")}}, {"settings": None}]
)
def test_a_right_checksum_does_not_excuse_impossible_values(checkpoint, saved, change):
    description = {name: value for name, value in vars(checkpoint).items() if name != "weights"}
    description |= {"format": 1} | change
    saved.write_bytes(save({}, {"mmcli": json.dumps(description | {"checksum": module._checksum(description, {})})}))
    with pytest.raises(InputError, match="impossible values"):
        load_checkpoint(saved)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_HEADER_BYTES"])
def test_size_has_limits(saved, monkeypatch, limit):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(LimitError):
        load_checkpoint(saved)


def test_settings_cannot_ask_for_more_than_the_file_holds(checkpoint):
    checkpoint.require_shapes({"weight": (3, 2), "bias": (3,)})
    with pytest.raises(InputError, match="do not fit"):
        checkpoint.require_shapes({"weight": (10**6, 10**6), "bias": (3,)})


def test_every_shipped_checkpoint_loads_as_a_known_model():
    assert shipped_names()
    assert {load_checkpoint(name).model for name in shipped_names()} <= set(MODELS)
