import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from mmcli.checkpoint import save_checkpoint, shipped_names
from mmcli.training import registry
from mmcli.training.registry import MODELS, Score


@pytest.fixture
def calls(monkeypatch):
    """Puts a fixed score behind `eval`, and records what it is asked."""
    asked = []

    def evaluate(checkpoint, data, tasks):
        asked.append((checkpoint.seed, data, tasks))
        return Score({"1": 0.99999, "[b]\x1b": 0.5}, 1200, {"hard_cases": 3})

    monkeypatch.setattr(registry, "trainer_for", lambda _: SimpleNamespace(evaluate=evaluate))
    return asked


def test_eval_prints_the_mean_over_tasks_as_json(mmcli, saved, calls):
    result = mmcli("eval", "--model", saved, "--data", "here", "--task", 2, "--task", 1, "--task", 2, "--json")
    assert calls == [(7, Path("here"), (2, 1))]
    assert json.loads(result.stdout) == {
        "model": str(saved),
        "accuracy": pytest.approx(0.749995),
        "count": 1200,
        "tasks": {"1": 0.99999, "[b]\x1b": 0.5},
        "hard_cases": 3,
    }


def test_the_table_never_rounds_up_to_perfect(mmcli, saved, calls):
    rows = [line.split() for line in mmcli("eval", "--model", saved).stdout.splitlines()]
    for row in (["1", "99.99%"], ["[b]\ufffd", "50.00%"], ["Mean", "75.00%"], ["hard", "cases:", "3"]):
        assert row in rows


def test_eval_scores_a_shipped_checkpoint(mmcli):
    score = json.loads(mmcli("eval", "--model", "multi-combination", "--json").stdout)
    assert (score["accuracy"], score["count"]) == (1, 349)


def test_a_checkpoint_cannot_name_a_module_to_import(mmcli, checkpoint, saved):
    save_checkpoint(replace(checkpoint, model="loop"), saved)
    result = mmcli("eval", "--model", saved)
    assert (result.exit_code, result.stdout) == (2, "") and "no model named 'loop'" in result.stderr


@pytest.mark.parametrize("command", [["eval", "--model"], ["models"]])
def test_a_damaged_or_missing_checkpoint_gets_one_line(mmcli, saved, command):
    saved.write_bytes(saved.read_bytes()[:-1])
    for name in (saved, "missing"):
        result = mmcli(*command, name)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_models_lists_what_ships_and_what_trains(mmcli, monkeypatch):
    listing = json.loads(mmcli("models", "--json").stdout)
    assert [entry["name"] for entry in listing["checkpoints"]] == shipped_names()
    assert [entry["name"] for entry in listing["trainable"]] == list(MODELS)
    monkeypatch.setenv("COLUMNS", "60")
    text = mmcli("models").stdout
    assert {*shipped_names(), *MODELS} <= set(text.split()) and max(map(len, text.splitlines())) <= 60


def test_models_describes_a_file(mmcli, checkpoint, saved):
    save_checkpoint(replace(checkpoint, data="[red]mine\x1b[2J"), saved)
    [entry] = json.loads(mmcli("models", saved, "--json").stdout)["checkpoints"]
    assert (entry["model"], entry["parameters"], entry["seed"], entry["vocabulary"]) == ("lstm", 9, 7, {"words": 2})
    text = mmcli("models", saved).stdout
    assert "[red]mine\ufffd[2J" in text and "hidden=3" in text and "test 50.00%" in text
