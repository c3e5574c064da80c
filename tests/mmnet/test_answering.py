import json
import subprocess
import sys
from dataclasses import asdict, replace
from itertools import product

import numpy as np
import pytest

from mmcli.checkpoint import load_checkpoint
from mmcli.errors import InputError
from mmcli.logic.exact.engine import prime_implicants
from mmcli.logic.grammar import parse
from mmcli.logic.mmnet.datasets import shallow_sentences
from mmcli.logic.mmnet.explanation import count_exact_encodings
from mmcli.logic.mmnet.network import PaperNetwork
from mmcli.logic.mmnet.symbols import split

SENTENCES = shallow_sentences(["x1", "x2", "x3", "x4", "x5"])


def shipped(name="multi-combination"):
    return PaperNetwork(load_checkpoint(name))


def as_set(models):
    return {frozenset(model.items()) for model in models}


def wrong_pairs(network, pairs):
    return [pair for pair in pairs if as_set(network.models(pair)) != as_set(prime_implicants(*pair))]


def test_the_shipped_network_alone_is_right_on_all_3600_pairs():
    pairs = list(product(SENTENCES, repeat=2))
    assert (len(pairs), sum(not prime_implicants(*pair) for pair in pairs)) == (3600, 110)
    assert wrong_pairs(shipped(), pairs) == []


def test_the_answers_come_from_the_weights():
    checkpoint, generator = load_checkpoint("multi-combination"), np.random.default_rng(0)
    shuffled = {name: generator.permuted(array) for name, array in checkpoint.weights.items()}
    network = PaperNetwork(replace(checkpoint, weights=shuffled))
    assert len(wrong_pairs(network, zip(SENTENCES, reversed(SENTENCES), strict=True))) > 55
    assert count_exact_encodings(network, SENTENCES) < 3


@pytest.mark.parametrize(
    ("model", "inside"),
    [("single-no-scores", True), ("single", True), ("multi-direct", False), ("multi-combination", True)],
)
def test_eval_scores_a_shipped_network_and_its_encoder(mmcli, model, inside):
    score = json.loads(mmcli("eval", "--model", model, "--json").stdout)
    assert score["accuracy"] == load_checkpoint(model).accuracy["test"] > 0.99
    assert score["sub_sentences"] == 60
    assert score["sub_sentences_encoded_exactly"] in (range(55, 61) if inside else range(3))


@pytest.mark.parametrize(
    ("premises", "depth", "expected"),
    [
        (["a or b"], 1, ["a or b", "a or b"]),
        (["(a or b) and not a"], 1, ["a or b", "not a"]),
        (["a and b", "b and a"], 1, ["a and b", "b and a"]),
        (["a and b and c and d"], 1, ["a and b", "c and d"]),
        (["a", "b or c", "d"], 1, ["a and d", "b or c"]),
        (["not a", "not b", "not c", "not d"], 2, ["not a and not b", "not c and not d"]),
    ],
)
def test_premises_become_two_sub_sentences(premises, depth, expected):
    assert split([parse(text) for text in premises], depth) == tuple(map(parse, expected))


def test_other_names_take_the_places_that_are_free():
    premises = [parse("rain or x1"), parse("not x1")]
    assert shipped().explain(premises).variables == ["x1", "rain", None, None, None]
    assert shipped().models(premises) == [{"x1": False, "rain": True}]


@pytest.mark.parametrize(
    ("model", "sentence", "reason"),
    [
        ("multi-combination", "(a or b or c) and d", "needs depth 2"),
        ("multi-combination", "a -> b", "'implies'"),
        ("multi-combination", "a and b and c and d and e and f", "has 5 variables"),
        pytest.param("multi-combination", "not " * 5000 + "a", "at most 200 symbols", id="deep"),
        ("multi-direct", "a and not a", "contradiction"),
        ("single", "a or b", "one mental model, and this has 2"),
    ],
)
def test_a_named_model_says_why_it_cannot_take_an_input(mmcli, model, sentence, reason):
    result = mmcli("query", sentence, "--model", model, "--engine", "neural")
    assert result.exit_code == 3
    assert reason in result.stderr


def test_an_explanation_traces_each_model_to_a_kept_pairing():
    explanation = shipped().explain([parse("x1 or x2"), parse("not x1")])
    pairings = {pairing.rows: pairing for pairing in explanation.pairings}
    [output] = explanation.outputs
    assert output.values == [-1, 1, 0, 0, 0]
    assert output.sources
    assert all((pairings[rows].fate, pairings[rows].values) == ("kept", output.values) for rows in output.sources)
    assert "incompatible" in {pairing.fate for pairing in pairings.values()}
    assert json.loads(json.dumps(asdict(explanation)))["sub_sentences"][1]["sentence"] == "not x1"


def test_a_contradiction_keeps_no_pairing():
    explanation = shipped().explain([parse("x1 and x2"), parse("not x1")])
    assert explanation.outputs == []
    assert "kept" not in {pairing.fate for pairing in explanation.pairings}


def test_explain_fits_60_columns_and_shows_names_as_text(mmcli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    shown = mmcli("query", '("[red]\x1b" or wet) and not wet', "--explain").stdout
    assert all(text in shown for text in ("[red]", "incompatible", "The decoder's choices"))
    assert "\x1b" not in shown
    assert max(map(len, shown.splitlines())) <= 60


@pytest.mark.parametrize("change", [{"hidden": 2048}, {"rows": 10**9}, {"models": 10**9}, {"length": None}])
def test_stored_settings_must_fit_the_weights(change):
    checkpoint = load_checkpoint("multi-combination")
    with pytest.raises(InputError):
        PaperNetwork(replace(checkpoint, settings=checkpoint.settings | change))


def test_answering_and_scoring_do_not_import_torch():
    code = (
        "import sys, mmcli.cli.main as cli\n"
        "cli.app(['query', 'a or b', '--explain'], standalone_mode=False)\n"
        "cli.app(['eval', '--model', 'multi-combination'], standalone_mode=False)\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
