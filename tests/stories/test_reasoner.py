import json
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import torch

from mmcli.checkpoint import load_checkpoint, locate
from mmcli.nets import numpy_ops, torch_ops
from mmcli.nets.story import timeline
from mmcli.nets.story.reasoner import Reading
from mmcli.stories.datasets import load_test
from mmcli.stories.formats import stories_in
from mmcli.stories.generator.strand import Size
from mmcli.stories.generator.weaving import SKILLS, generate
from mmcli.stories.reasoner import Reasoner
from mmcli.stories.scoring import same_answer


@pytest.fixture(scope="module")
def checkpoint():
    return load_checkpoint("story-reasoner")


@pytest.fixture(scope="module")
def reasoner(checkpoint):
    return Reasoner.of(checkpoint)


@pytest.fixture(scope="module")
def stories():
    return [generated.story for generated in islice(generate("tests", Size(), 4), 2 * len(SKILLS))]


def answers(reasoner, text):
    return reasoner.answer(reasoner.encode(next(stories_in(text))))


def accuracy(reasoner, stories):
    given = reasoner.answer([asked for story in stories for asked in reasoner.encode(story)])
    return np.mean(list(map(same_answer, given, (line.expected for story in stories for line in story.questions))))


def test_a_scan_carries_the_latest_write_forward_and_the_next_one_back():
    # One thread of three cells and one of a single cell, in levels: a0 b0 | a1 | a2. Cell a1 writes nothing.
    gate = np.array([[1, 1], [1, 1], [0, 0], [0.5, 0.5]])
    value = np.array([[2, 2], [7, 7], [9, 9], [6, 6]], float)
    assert numpy_ops.scan(gate, value, [2, 1, 1]).tolist() == [[0, 3], [0, 0], [2, 3], [2, 0]]


def test_the_gradient_of_a_scan_matches_finite_differences():
    torch.manual_seed(0)
    gate, value = (torch.rand(9, 4, dtype=torch.float64, requires_grad=True) for _ in range(2))
    assert torch.autograd.gradcheck(lambda *inputs: torch_ops.scan(*inputs, [4, 2, 2, 1]), (gate, value))


def test_numpy_and_torch_give_the_same_scores_and_answers(checkpoint, reasoner, stories):
    twin = Reasoner.of(replace(checkpoint, weights={name: torch.tensor(x) for name, x in checkpoint.weights.items()}))
    scores, spoken = [], []
    for side in (reasoner, twin):
        asked = [question for story in stories for question in side.encode(story)]
        reading = Reading(side.weights, side.forms.table, [clauses[0].example() for clauses, _ in asked])
        scores.append(timeline.follow(side.weights, reading.codes, reading.batch(np.arange(40)), side.settings.rounds))
        spoken.append(side.answer(asked))
    for ours, theirs in zip(*scores, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), atol=5e-3)
    assert spoken[0] == spoken[1]


def test_the_shipped_weights_are_what_answers(checkpoint, reasoner, stories):
    rng = np.random.default_rng(0)
    shuffled = {name: rng.permutation(x.ravel()).reshape(x.shape) for name, x in checkpoint.weights.items()}
    assert accuracy(reasoner, stories) > 0.98
    assert accuracy(Reasoner.of(replace(checkpoint, weights=shuffled)), stories) < 0.4
    assert locate("story-reasoner").stat().st_size < 2_000_000


def test_a_route_and_a_chain_of_300_steps(reasoner):
    rooms = " ".join(f"Room {n + 1} is {('north', 'east')[n % 2]} of room {n}." for n in range(300))
    assert answers(reasoner, f"{rooms} How do you go from room 0 to room 300?") == [",".join(["north,east"] * 150)]
    boxes = " ".join(f"Box {n} fits inside box {n + 1}." for n in range(300))
    asked = "Is box 300 bigger than box 0? Does box 200 fit in box 3? Which is the smallest?"
    assert answers(reasoner, f"{boxes} {asked}") == ["yes", "no", "Box 0"]


def test_a_list_and_a_count_of_a_hundred_things(reasoner):
    facts = [f"Ann took parcel {n}." for n in range(150)] + [f"Ann dropped parcel {n}." for n in range(0, 150, 3)]
    listed, counted = answers(reasoner, " ".join(facts) + " What is Ann carrying? How many objects is Ann carrying?")
    assert listed.split(",") == [f"parcel {n}" for n in range(150) if n % 3]
    assert counted == "100"


def test_the_map_gives_positions(reasoner):
    story = next(
        stories_in("The inn is north of the gym. Ann went to the inn. The lab is west of the inn. Where is Ann?")
    )
    (question,), _ = reasoner.encode(story)[0]
    assert reasoner.positions(question) == [{"inn": (0, 0), "gym": (0, -1), "lab": (-1, 0)}]


def test_the_shipped_network_on_babi(shared_data, mmcli):
    score = json.loads(
        mmcli("eval", "--model", "story-reasoner", "--data", shared_data / "babi" / "en", "--json").stdout
    )
    assert score["count"] == 20_000
    assert score["accuracy"] >= 0.998
    assert min(score["tasks"].values()) >= 0.99


def test_the_stepgame_checkpoint_at_ten_noisy_hops(shared_data):
    stories = load_test(shared_data / "stepgame" / "stepgame.tar.gz", (10,))["noise-10"]
    assert accuracy(Reasoner.of(load_checkpoint("stepgame")), stories) >= 0.995
