"""Random sentences, on which the recursive network is trained and tested."""

from collections.abc import Sequence
from random import Random

from mmcli.logic.formula import CONNECTIVES, CONSTANTS, Formula, variable

_CONSTANT_LEAVES = 0.03
_FULL_OPERANDS = 0.6


def names_for(count: int) -> list[str]:
    return [f"x{number}" for number in range(1, count + 1)]


def random_sentence(random: Random, names: Sequence[str], depth: int, kinds: Sequence[str] = CONNECTIVES) -> Formula:
    """Exactly `depth` deep. One operand carries the depth; the other is as deep, or of any lesser depth."""
    if depth == 0:
        is_constant = random.random() < _CONSTANT_LEAVES
        return Formula(random.choice(CONSTANTS)) if is_constant else variable(random.choice(names))
    kind = random.choice(kinds)
    depths = [depth - 1]
    if kind != "not":
        depths.append(depth - 1 if random.random() < _FULL_OPERANDS else random.randrange(depth))
        random.shuffle(depths)
    return Formula(kind, *(random_sentence(random, names, below, kinds) for below in depths))


def random_premises(random: Random, variables: int = 12, depth: int = 6, premises: int = 5) -> list[Formula]:
    """Each argument is an upper bound; the sizes of one query are drawn evenly below them."""
    names = names_for(random.randint(2, variables))
    deepest = random.randint(1, depth)
    return [random_sentence(random, names, deepest) for _ in range(random.randint(1, premises))]
