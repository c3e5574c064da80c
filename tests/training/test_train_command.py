import json
import shlex
from contextlib import contextmanager
from pathlib import Path

import pytest

from mmcli.checkpoint import load_checkpoint
from mmcli.display import progress


@pytest.fixture
def train(mmcli, babi):
    def run(*arguments, model="memn2n", steps=3):
        return mmcli("train", "--model", model, "--data", babi, "--task", 1, "--set", f"steps={steps}", *arguments)

    return run


def test_it_ends_with_the_command_that_uses_the_checkpoint(train, mmcli, babi):
    result = train("--out", "my model.safetensors")
    assert shlex.split(result.stdout.splitlines()[-1])[:4] == ["mmcli", "babi", "--model", "my model.safetensors"]
    assert "Training memn2n" in result.stderr
    scored = json.loads(mmcli("eval", "--model", "my model.safetensors", "--data", babi, "--task", 1, "--json").stdout)
    assert f"test accuracy: {scored['accuracy']:.2%}" in result.stdout


@pytest.mark.parametrize("model", ["memn2n", "neural-reasoner"])
def test_a_seed_gives_one_file_and_nothing_is_overwritten_without_out(train, model):
    for seed in (0, 0, 1):
        train("--seed", seed, model=model)
    first, again, other = (Path(f"{model}{number}.safetensors") for number in ("", ".2", ".3"))
    assert first.read_bytes() == again.read_bytes()
    weights = [load_checkpoint(path).weights.values() for path in (first, other)]
    assert any((ours != theirs).any() for ours, theirs in zip(*weights, strict=True))


def test_a_file_named_like_a_shipped_checkpoint_is_given_as_a_path(train):
    assert "--model ./neural-reasoner-17 " in train("--out", "neural-reasoner-17").stdout


def test_the_papers_options_reach_the_checkpoint(train):
    options = {"layers": 3, "depth": 1, "facts": "updated", "pooling": "gating", "answerer": "match"}
    options |= {"auxiliary": "abstract", "alpha": 0.25, "recipe": "paper"}
    train(*(f"--{name}={value}" for name, value in options.items()), model="neural-reasoner")
    assert load_checkpoint("neural-reasoner.safetensors").settings.items() >= options.items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--out", "missing/model.safetensors"), "cannot write"),
        (("--out", "."), "it is a folder"),
        (("--set", "epochs"), "NAME=VALUE"),
        (("--set", "steps=4"), "given twice"),
        (("--set", "hops=many"), "hops must be a whole number"),
        (("--pooling", "max"), "no setting 'pooling'"),
        (("--task", 5), "task 5"),
        (("--device", "abacus"), "not available"),
        (("--model", "gpt"), "no model named"),
    ],
)
def test_bad_usage_is_one_line_before_any_training(train, arguments, message):
    result = train(*arguments)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert message in result.stderr
    assert not list(Path().iterdir())


def test_without_data_it_says_what_to_get(mmcli):
    result = mmcli("train", "--model", "neural-reasoner")
    assert result.exit_code == 2
    assert "tasks_1-20_v1-2.tar.gz" in result.stderr


@pytest.mark.parametrize("model", ["memn2n", "neural-reasoner"])
def test_ctrl_c_keeps_the_best_weights_and_says_where(train, monkeypatch, model):
    def interrupt(done, planned, note):
        if done == 12:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress, "progress", contextmanager(lambda title: iter([interrupt])))
    result = train("--out", "kept.safetensors", model=model, steps=1000)
    assert result.exit_code == 130
    assert "interrupted; the best weights so far are in kept.safetensors" in result.stderr
    assert load_checkpoint("kept.safetensors").training["interrupted"]


def test_the_time_left_follows_the_pace_so_far(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    with progress.progress("Training") as update:
        now[0] = 500.0
        update(5, 100, "")
        now[0] = 520.0
        update(25, 100, "validation 50%")
    assert capsys.readouterr().err == "Training: 5%\nTraining: 25%, validation 50%, about 75 s left\n"
