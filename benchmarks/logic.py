"""`mmcli query` beside sympy, and beside pyeda if it is installed."""

import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from random import Random

from measuring import Comparison, in_turns, run, tenfold

from mmcli.logic.formula import Formula, fold, variables
from mmcli.logic.mmnet.datasets import MANY, generate
from mmcli.logic.sampling import names_for, random_sentence

MMCLI = (sys.executable, "-m", "mmcli", "query")
SYMPY = """
import sys
from sympy import simplify_logic, sympify
for line in open(sys.argv[1]):
    print(simplify_logic(sympify(line), form="dnf", force=True))
"""
PYEDA = """
import sys
from pyeda.inter import expr
for line in open(sys.argv[1]):
    print(expr(line).complete_sum())
"""
PEER_SECONDS = 15  # sympy can take hours at 16 variables

_OPERATORS = {"not": "(~{})", "and": "({} & {})", "or": "({} | {})"}  # what all three tools read alike


def one_query(rounds: int = 9) -> Iterator[Comparison]:
    one_liner = "from sympy import simplify_logic; print(simplify_logic('(x1 | x2) & ~x1', form='dnf'))"
    ours, theirs = in_turns([*MMCLI, "(x1 or x2) and not x1"], [sys.executable, "-c", one_liner], rounds)
    yield Comparison("One query", ours, "sympy", theirs, goal=0.8, memory_goal=80)


def paper_pairs() -> Iterator[Comparison]:
    sentences = [Formula("and", row.first, row.second) for row in generate(MANY).rows]
    yield from _batch(f"The {len(sentences):,} pairs, checked", sentences, goal=1 / 3, rounds=7)


def more_lines(count: int = 2000) -> Iterator[Comparison]:
    def lines(random: Random, size: int) -> str:
        return "\n".join(str(random_sentence(random, names_for(5), 3, tuple(_OPERATORS))) for _ in range(size))

    small, large = tenfold([*MMCLI, "--batch"], lines, count)
    yield Comparison(f"A batch of {10 * count:,} lines", large, f"{count:,} lines", small, goal=12)


def random_sentences(sizes: Sequence[int] = (8, 12, 16), count: int = 20) -> Iterator[Comparison]:
    """Sentences of depth 6 or less that use exactly so many variables. All their models are listed and checked."""
    for size in sizes:
        random = Random(size)
        sentences: list[Formula] = []
        while len(sentences) < count:
            sentence = random_sentence(random, names_for(size), random.randint(4, 6), tuple(_OPERATORS))
            text = str(sentence)
            if len(variables(sentence)) == size and "true" not in text and "false" not in text:
                sentences.append(sentence)
        yield from _batch(f"{count} random sentences of {size} variables", sentences, goal=1)


def _batch(work: str, sentences: Sequence[Formula], goal: float, rounds: int = 1) -> Iterator[Comparison]:
    lines = [fold(each, lambda part, on: part.name or _OPERATORS[part.kind].format(*on)) for each in sentences]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sentences.txt")
        file.write_text("\n".join(lines))
        command = [*MMCLI, "--batch", str(file), "--limit", "100000"]
        ours, theirs = in_turns(command, [sys.executable, "-c", SYMPY, file], rounds, PEER_SECONDS)
        answers = [json.loads(line) for line in ours.output.splitlines()]
        if len(answers) != len(lines) or not all(answer["verified"] and answer["complete"] for answer in answers):
            raise RuntimeError(f"{work}: not every line got a whole, checked answer")
        yield Comparison(work, ours, "sympy", theirs, goal)
        if find_spec("pyeda"):
            yield Comparison(work, ours, "pyeda", run([sys.executable, "-c", PYEDA, file], PEER_SECONDS))
