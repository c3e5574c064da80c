"""Every limit on a query. docs/logic.md states them."""

from dataclasses import dataclass
from time import monotonic

from mmcli.errors import LimitError

LINE_CHARACTERS = 200_000
QUERY_CHARACTERS = 1_000_000
FILE_CHARACTERS = 8_000_000  # comments included
PREMISES = 50_000  # as text; DIMACS has its own limit
DIMACS_LITERALS = 500_000
VARIABLES = 10_000  # keeps a count under the 4,300 digits that Python's JSON reader accepts
ENGLISH_WORDS = 200
ENGLISH_CLAUSES = 20
ENGLISH_CONNECTIVES = 50
TABLE_VARIABLES = 12
TABLE_PREMISES = 100
EXPLAINED_SENTENCES = 200
EXPLAINED_CHARACTERS = 100_000
BDD_NODES = 1 << 22

DEFAULT_MODELS = 50
DEFAULT_SECONDS = 5.0


@dataclass(frozen=True)
class Budget:
    """What the recursive network may spend on one query. It counts work, not time, so every machine agrees."""

    models: int  # of any one sub-sentence
    steps: int  # a step pairs two models


CHECKED_BUDGET = Budget(models=5_000, steps=10_000_000)  # small, since the exact engine stands by
UNCHECKED_BUDGET = Budget(models=50_000, steps=200_000_000)


class OutOfBudget(LimitError):
    """One part of an answer took too much time or memory. The other parts still stand."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = monotonic() + seconds

    def check(self) -> None:
        if monotonic() > self._end:
            raise OutOfBudget(f"ran out of time ({self._seconds:g} s; --seconds allows more)")
