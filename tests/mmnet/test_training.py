import json
from functools import cache

import numpy as np
import pytest
import torch

from mmcli.checkpoint import save_checkpoint
from mmcli.logic.grammar import parse
from mmcli.logic.mmnet.network import NETWORKS, PaperNetwork
from mmcli.training import mmnet
from mmcli.training.mmnet_examples import same_sets
from mmcli.training.registry import Request


def run(model, seed=0, **settings):
    request = Request(model, seed=seed, settings=settings)
    data = mmnet.load(request)
    return mmnet.train(request, data, lambda *_: None), data


@cache
def brief(model):
    return run(model, steps=4)


@pytest.mark.parametrize("model", NETWORKS)
def test_numpy_and_torch_give_the_same_outputs(model):
    checkpoint, data = brief(model)
    network, (pairs, labels) = PaperNetwork(checkpoint).network, data.splits["test"].batch(np.arange(50))
    arrays = {name: 3 * array for name, array in checkpoint.weights.items()}  # so that outputs do not round to 0
    tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
    errors = network.errors(arrays, pairs, labels)
    assert network.errors(tensors, pairs, labels).numpy() == pytest.approx(errors, rel=1e-3, abs=1e-5)
    assert np.array_equal(network.predict(tensors, pairs), network.predict(arrays, pairs))


@pytest.mark.parametrize("model", NETWORKS)
def test_an_answer_does_not_depend_on_the_rest_of_its_batch(model):
    checkpoint, data = brief(model)
    network, examples = PaperNetwork(checkpoint).network, data.splits["test"]
    together = network.errors(checkpoint.weights, *examples.batch(np.arange(20)))
    alone = [network.errors(checkpoint.weights, *examples.batch(np.array([row])))[0] for row in range(20)]
    assert together == pytest.approx(alone, abs=1e-5)


@pytest.mark.parametrize("model", NETWORKS)
def test_every_model_works_with_eval_and_query(mmcli, tmp_path, model):
    checkpoint, _ = brief(model)
    save_checkpoint(checkpoint, tmp_path / "new")
    assert json.loads(mmcli("eval", "--model", "new", "--json").stdout)["accuracy"] == checkpoint.accuracy["test"] < 0.5
    result = mmcli("query", "(a or b) and not a", "--model", "new", "--engine", "neural", "--explain")
    assert result.exit_code == 0
    assert f"Inside {model}" in result.stdout


@pytest.mark.parametrize("model", NETWORKS)
def test_only_the_symbol_readers_take_deeper_sentences(model):
    refusal = PaperNetwork(brief(model)[0]).refusal([parse("not (a or not (b and c))")])
    assert (refusal is None) == (model in ("lstm", "seq2seq-symbols"))


def test_a_tautology_is_refused():
    assert "tautology" in PaperNetwork(brief("lstm")[0]).refusal([parse("a or not a")])


def test_the_same_seed_gives_the_same_weights():
    first, again, other = (run("multi-combination", seed, steps=20)[0].weights for seed in (1, 1, 2))
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not any(np.array_equal(first[name], other[name]) for name in first)


def test_the_default_recipe_learns_the_whole_test_split():
    assert run("multi-combination", seed=1)[0].accuracy["test"] == 1


def test_sorted_order_sorts_each_label():
    def labels(order):
        examples = mmnet.load(Request("seq2seq", settings={"order": order})).splits["test"]
        return [label[label.any(-1)].tolist() for label in examples.batch(np.arange(len(examples)))[1]]

    listed = labels("listed")
    assert labels("sorted") == [sorted(label) for label in listed] != listed


@pytest.mark.parametrize(
    ("predicted", "right"),
    [
        ([[0, -1], [1, 0], [0, 0]], True),
        ([[1, 0], [0, 0], [0, 0]], False),
        ([[1, 0], [0, -1], [1, 1]], False),
        ([[1, 0], [0, 1], [0, 0]], False),
    ],
)
def test_only_the_whole_set_of_models_matches(predicted, right):
    assert same_sets(np.array([predicted]), np.array([[[1, 0], [0, -1]]])).tolist() == [right]


def test_a_generated_file_trains_a_network_of_its_own_size(mmcli):
    mmcli("generate", "many-to-many", "--variables", 6, "--depth", 2, "--rows", 200, "--out", "deep.jsonl")
    options = "--model", "multi-combination", "--data", "deep.jsonl"
    assert mmcli("train", *options, "--set", "steps=1", "--set", "batch=4", "--out", "new").exit_code == 0
    assert json.loads(mmcli("eval", "--model", "new", "--data", "deep.jsonl", "--json").stdout)["count"] == 20
    assert mmcli("query", "(a or b or c) and (d or e or f)", "--model", "new", "--engine", "neural").exit_code == 0
    assert "--data" in mmcli("eval", "--model", "new").stderr
    assert mmcli("eval", *options).exit_code == 3


def test_eval_reads_a_file_with_fewer_variables(mmcli, tmp_path):
    rows = [
        {"premises": ["x4 or x2", "not x2"], "models": [{"x2": False, "x4": True}]},
        {"premises": ["x4", "not x4"], "models": []},
        {"premises": ["x4", "x2"], "models": [{"x4": True}]},  # a wrong label
    ]
    (tmp_path / "few.jsonl").write_text("\n".join(map(json.dumps, rows)))
    score = json.loads(mmcli("eval", "--model", "multi-combination", "--data", "few.jsonl", "--json").stdout)
    assert (score["count"], score["accuracy"]) == (3, pytest.approx(2 / 3))


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--data", "many-to-many"], 3, "1,120 rows"),
        (["--data", "missing"], 2, "neither a file nor"),
        (["--task", 1], 2, "no tasks"),
        (["--set", "order=random"], 2, "listed, sorted"),
    ],
)
def test_train_refuses_before_it_starts(mmcli, options, code, message):
    result = mmcli("train", "--model", "single", *options)
    assert result.exit_code == code
    assert message in result.stderr
