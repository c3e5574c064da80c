import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import mmcli as library
from mmcli.checkpoint import load_checkpoint
from mmcli.logic.answering import Answerer
from mmcli.logic.exact.engine import prime_implicants
from mmcli.logic.formula import Formula, fold
from mmcli.logic.problem import Problem
from mmcli.logic.reading import read_problem
from mmcli.logic.sampling import names_for, random_sentence
from mmcli.training import recursive
from mmcli.training.registry import Request

REQUEST = Request("recursive", settings={"test_queries": 0})


@pytest.fixture(scope="module")
def examples():
    return recursive.load(REQUEST)


def swapped(formula):
    kinds = {"and": "or", "or": "and"}
    return fold(formula, lambda part, operands: Formula(kinds.get(part.kind, part.kind), *operands, name=part.name))


def test_it_is_trained_on_shallow_sentences_only(examples):
    assert {example.premises[0].depth for example in examples.train} == {0, 1, 2}


def test_swapping_the_labels_of_and_and_or_swaps_its_answers(examples):
    def mislabelled(split):
        return [example._replace(models=prime_implicants(swapped(example.premises[0]))) for example in split]

    data = recursive.Examples(mislabelled(examples.train), mislabelled(examples.validation), [])
    answerer = Answerer("neural", recursive.train(REQUEST, data, lambda *_: None), limit=10_000)
    assert answerer.answer(read_problem(["a and b"])).models == [{"a": True}, {"b": True}]
    random = Random(0)
    for _ in range(50):
        sentence = random_sentence(random, names_for(8), 5)
        assert answerer.answer(Problem.of(sentence)).models == prime_implicants(swapped(sentence))


def test_the_shipped_network_is_exact_on_the_largest_queries():
    random, answerer = Random(2), Answerer("neural", "recursive", limit=100_000)
    for _ in range(20):
        premises = [random_sentence(random, names_for(12), 6) for _ in range(5)]
        assert answerer.answer(Problem.of(*premises)).models == prime_implicants(*premises)


def test_numpy_and_torch_agree(examples):
    import torch

    weights = load_checkpoint("recursive").weights
    symbols, leaves, targets = recursive.as_arrays(examples.validation)
    on_numpy = recursive.forward(weights, symbols, leaves)
    tensors = {name: torch.tensor(array) for name, array in weights.items()}
    assert np.allclose(on_numpy, recursive.forward(tensors, torch.tensor(symbols), torch.tensor(leaves)), atol=1e-5)
    assert np.array_equal(on_numpy.round(), targets)


def test_alone_it_needs_neither_torch_nor_the_exact_engine():
    script = """
import sys
sys.modules.update(torch=None, pysat=None, oxidd=None)
from mmcli.logic import answering
answering.exact_reasoner = answering.column = None
wide = answering.query(" xor ".join("abc"), " & ".join("defghijklmno"), conclude="a", engine="neural", worlds=True)
clash = answering.query("a -> b", "c", "a", "not b", engine="neural", table=True, explain=True)
print(wide.worlds, wide.conclusion.verdict, clash.conflict)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed == "4 possible ['a -> b', 'a', 'not b']\n"


def test_past_its_budget_the_exact_engine_takes_over():
    parity = " xor ".join(names_for(30))
    result = library.query(parity, limit=3)
    assert (result.engine, result.worlds, list(map(len, result.models))) == ("exact", 2**29, [30] * 3)
    assert "budget of 5,000 models" in result.warnings[0]
    with pytest.raises(library.LimitError, match="budget of 50,000 models"):
        library.query(parity, engine="neural")


def test_eval_counts_a_refusal_as_a_miss(mmcli, tmp_path):
    (tmp_path / "queries.txt").write_text(f"a -> b\n{' xor '.join(names_for(30))}\n")
    score = json.loads(mmcli("eval", "--model", "recursive", "--data", "queries.txt", "--json").stdout)
    assert (score["accuracy"], score["count"], score["refused"]) == (0.5, 2, 1)
