"""`mmcli babi` beside torch, and beside itself on a tenth of the input."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from measuring import Comparison, in_turns, tenfold

MMCLI = (sys.executable, "-m", "mmcli", "babi")
# The same reading, checking and output, but with the weights as tensors, so that the network runs in torch.
TORCH = """
import dataclasses, json, pathlib, sys, torch
from mmcli.checkpoint import load_checkpoint
from mmcli.stories.answering import Answerer
from mmcli.stories.formats import read_stories
torch.set_num_threads(1)
torch.set_grad_enabled(False)
checkpoint = load_checkpoint("story-reasoner")
tensors = {name: torch.tensor(array) for name, array in checkpoint.weights.items()}
answerer = Answerer(model=dataclasses.replace(checkpoint, weights=tensors))
for name in sys.argv[1:]:
    for report in answerer.reports(read_stories(pathlib.Path(name))):
        for answer in report.answers:
            print(json.dumps(answer.to_dict()))
"""
SHORT_STORY = """Ida went to the kitchen. She picked up the kettle. Tom went to the garden.
Ida walked to the study. Where is the kettle?"""

_PEOPLE = ("Ida", "Tom", "Noor", "Felix", "Aiko", "Omar")
_PLACES = ("kitchen", "garden", "study", "cellar", "attic", "porch")


def one_story(rounds: int = 5) -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "story.txt")
        file.write_text(SHORT_STORY)
        ours, theirs = in_turns([*MMCLI, file], [sys.executable, "-c", "import torch"], rounds)
    yield Comparison("One short story, with its picture", ours, "import torch", theirs, goal=0.25, memory_goal=100)


def babi_test_files(folder: Path, rounds: int = 5) -> Iterator[Comparison]:
    if not (files := sorted(folder.glob("qa*_test.txt"))):
        raise RuntimeError(f"{folder} holds no qa*_test.txt")
    ours, theirs = in_turns([*MMCLI, "--json", *files], [sys.executable, "-c", TORCH, *files], rounds)
    questions = ours.output.count("\n")
    if questions != theirs.output.count("\n"):
        raise RuntimeError("the two runs did not answer the same questions")
    yield Comparison(f"bAbI's {questions:,} test questions, checked", ours, "torch", theirs, goal=1)


def more_stories(count: int = 500) -> Iterator[Comparison]:
    small, large = tenfold(
        [*MMCLI, "--json"], lambda random, size: "---\n".join(_story(random, 10) for _ in range(size)), count
    )
    flat = 1.1 * small.mebibytes
    yield Comparison(f"{10 * count:,} stories", large, f"{count:,} stories", small, goal=12, memory_goal=flat)


def longer_story(length: int = 5000) -> Iterator[Comparison]:
    small, large = tenfold([*MMCLI, "--json"], _story, length)
    yield Comparison(f"One story of {10 * length:,} lines", large, f"{length:,} lines", small, goal=12)


def many_questions(count: int = 200) -> Iterator[Comparison]:
    """A question after every ten lines. Once the network's budget is spent, the simulator answers."""
    small, large = tenfold(
        [*MMCLI, "--json"], lambda random, size: "".join(_story(random, 10) for _ in range(size)), count
    )
    neural = large.output.count('"engine": "neural"')
    work = f"One story with {10 * count:,} questions, {neural:,} of them answered by the network"
    yield Comparison(work, large, f"{count:,} questions", small, goal=12)


def _story(random: Random, length: int) -> str:
    facts = "".join(f"{random.choice(_PEOPLE)} went to the {random.choice(_PLACES)}.\n" for _ in range(length))
    return f"{facts}Where is {random.choice(_PEOPLE)}?\n"
