import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from mmcli.errors import InputError, LimitError
from mmcli.nets.neural_reasoner import Settings, answer, decoder_shapes, reason, recovery_loss, shapes
from mmcli.stories.story import Line, Story
from mmcli.training.loop import Validation
from mmcli.training.neural_reasoner import early_stopping, load, settings_for, train
from mmcli.training.neural_reasoner_abstract import abstract_wording
from mmcli.training.registry import Request

SCALAR = Settings(layers=1, depth=1, code=1, hidden=1)
SMALL = Settings(code=4, hidden=5, embedding=3)
POOLINGS = ("max", "average", "gating", "recurrent")


def filled(wanted, values):
    return {name: torch.tensor(values.get(name, 0.0)).expand(shape) for name, shape in wanted.items()}


def random_weights(settings):
    torch.manual_seed(0)
    return {name: 0.5 * torch.randn(shape) for name, shape in shapes(settings, 3, 3).items()}


def reason_over_two_facts(settings, values):
    """The question is 0.5, and the facts are 1 and -1."""
    weights = filled(shapes(settings, 1, 1), values)
    facts = torch.tensor([[[1.0], [-1.0]]])
    return reason(weights, settings, torch.tensor([[0.5]]), facts, np.ones((1, 2), bool)).item()


def train_on(babi, **settings):
    request = Request("neural-reasoner", babi, (1,), settings={"code": 16, "hidden": 32, "batch": 32} | settings)
    return train(request, load(request), lambda *_: None)


@pytest.mark.parametrize(("pooling", "share"), [("max", 1), ("average", 0.5), ("gating", 1 / (1 + math.exp(-2)))])
def test_equation_7_and_pooling(pooling, share):
    values = {"dnn0.0.weight": 2.0, "dnn0.fact": 0.5, "dnn0.0.bias": -0.25, "gate0.fact": 50.0, "gate0.1.weight": 1.0}
    expected = share * math.tanh(1.25) + (1 - share) * math.tanh(0.25)
    assert reason_over_two_facts(replace(SCALAR, pooling=pooling), values) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("facts", "seen_by_layer_2"), [("fixed", 1), ("updated", math.tanh(0.5))])
def test_equation_6_hands_updated_facts_to_the_next_layer(facts, seen_by_layer_2):
    q = reason_over_two_facts(replace(SCALAR, layers=2, facts=facts), {"dnn0.fact": 0.5, "dnn1.fact": 1.0})
    assert q == pytest.approx(math.tanh(seen_by_layer_2), abs=1e-6)


@pytest.mark.parametrize("pooling", POOLINGS)
def test_padding_changes_nothing_and_only_recurrent_pooling_sees_order(pooling):
    settings = replace(SMALL, pooling=pooling, facts="updated")
    weights = random_weights(settings)
    q, f = torch.randn(2, 4), torch.randn(2, 4, 4)
    padded = reason(weights, settings, q, f, np.arange(4) < np.array([[2], [4]]))[:1]
    both = np.ones((1, 2), bool)
    torch.testing.assert_close(padded, reason(weights, settings, q[:1], f[:1, :2], both))
    swapped = reason(weights, settings, q[:1], f[:1, [1, 0]], both)
    assert torch.allclose(padded, swapped, atol=1e-5) == (pooling != "recurrent")


def test_g_match_gives_no_chance_to_what_the_story_does_not_name():
    settings = replace(SMALL, answerer="match")
    candidates = np.array([[False, True, True], [True, False, False]])
    chances = answer(random_weights(settings), settings, torch.randn(2, 5), candidates).softmax(1)
    assert (chances > 0).tolist() == candidates.tolist()


def test_recovery_counts_each_word_and_the_end_as_often_as_the_sentence_occurs():
    uniform = filled(decoder_shapes(SMALL, 7), {})
    targets, lengths = np.array([[1, 2, 3], [4, 0, 0]]), np.array([3, 1])
    loss = recovery_loss(uniform, torch.zeros(2, 4), targets, lengths, torch.tensor([1.0, 5.0]))
    assert loss.item() == pytest.approx((4 + 5 * 2) * math.log(7))


def test_abstract_forms_keep_their_variables_across_a_story():
    story = Story(
        (
            Line(1, "The triangle is above the pink rectangle."),
            Line(2, "The blue square is to the left of the triangle."),
            Line(3, "Is the pink rectangle to the right of the blue square?", is_question=True),
        )
    )
    variables = [[word for word in line if len(word) == 1] for line in abstract_wording(story)]
    assert variables == [["x", "y"], ["z", "x"], ["y", "z"]]
    assert "above" in abstract_wording(story)[0]


@pytest.mark.parametrize(
    ("changes", "recipe"),
    [({}, "fast"), ({"recipe": "paper"}, "paper"), ({"alpha": 0.3}, "paper"), ({"auxiliary": "none"}, "paper")],
)
def test_the_recipe_is_fast_unless_an_option_needs_the_papers(changes, recipe):
    assert settings_for(changes).recipe == recipe


@pytest.mark.parametrize("changes", [{"recipe": "fast", "alpha": 0.3}, {"auxiliary": "none", "alpha": 0.3}])
def test_an_option_that_would_do_nothing_is_refused(changes):
    with pytest.raises(InputError, match="alpha"):
        settings_for(changes)


def test_a_huge_network_is_refused_before_it_is_built(babi):
    with pytest.raises(LimitError, match="weights"):
        train_on(babi, layers=16, depth=16, hidden=1024)


def test_early_stopping_waits_out_a_start_at_chance():
    stop = early_stopping(patience=3)
    history = [0.09, 0.08, 0.08, 0.08, 0.08, 0.5, 0.9, 0.9, 0.8, 0.9]
    assert [stop(Validation(accuracy, 1.0)) for accuracy in history] == [False] * 9 + [True]


@pytest.mark.parametrize(
    "settings",
    [
        {"answerer": "match", "epochs": 25, "rate": 0.01},
        {"recipe": "paper", "epochs": 60, "epsilon": 1e-4, "layers": 1},
    ],
)
def test_each_recipe_learns_who_went_where(babi, settings):
    assert train_on(babi, **settings).accuracy["test"] >= 0.95  # guessing among the two places gives 0.5


def test_alpha_of_one_leaves_the_reasoning_layers_untrained(babi):
    short, longer = (train_on(babi, alpha=1, steps=steps).weights for steps in (1, 3))
    assert np.array_equal(short["dnn0.fact"], longer["dnn0.fact"])
    assert not np.array_equal(short["encoder.gates"], longer["encoder.gates"])
