"""Accuracy by depth, network alone: `python benchmarks/logic_depth.py [CHECKPOINT...]`.

The recursive network is scored on the largest queries that it is claimed for, and then beside each given baseline.
"""

import sys
from collections.abc import Sequence
from random import Random

from mmcli import LimitError
from mmcli.logic.answering import Answerer
from mmcli.logic.formula import Formula
from mmcli.logic.problem import Problem
from mmcli.logic.sampling import names_for, random_sentence

LARGEST_QUERIES = 500
PAIRS = 500
ALL_MODELS = 1_000_000


def outcomes(model: str, queries: Sequence[list[Formula]]) -> list[bool | None]:
    """Whether each whole set of models is right; None where the network refuses."""
    neural, exact = Answerer("neural", model, ALL_MODELS), Answerer("exact", limit=ALL_MODELS)
    found: list[bool | None] = []
    for premises in queries:
        problem = Problem.of(*premises)
        try:
            found.append(neural.answer(problem).models == exact.answer(problem).models)
        except LimitError:
            found.append(None)
    return found


def pairs_of_depth(depth: int) -> list[list[Formula]]:
    """In the paper's language: five variables, not, and, or."""
    random = Random(depth)
    pairs: list[list[Formula]] = []
    while len(pairs) < PAIRS:
        pair = [random_sentence(random, names_for(5), depth, ("not", "and", "or")) for _ in range(2)]
        if "true" not in str(pair) and "false" not in str(pair):
            pairs.append(pair)
    return pairs


def main(baselines: Sequence[str]) -> None:
    random = Random(0)
    largest = [[random_sentence(random, names_for(12), 6) for _ in range(5)] for _ in range(LARGEST_QUERIES)]
    print(f"12 variables, depth 6, 5 premises: {outcomes('recursive', largest).count(True)} of {len(largest)} right")
    for depth in range(1, 5):
        pairs = pairs_of_depth(depth)
        for model in ("recursive", *baselines):
            found = outcomes(model, pairs)
            print(f"depth {depth}, {model}: {found.count(True)} right of {PAIRS - found.count(None)} read")


if __name__ == "__main__":
    main(sys.argv[1:])
