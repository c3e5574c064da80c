"""Times `mmcli query` beside sympy and pyeda: `python benchmarks/logic.py`.

Every time is the CPU time of a whole process, start-up and parsing included. It needs a Unix; pyeda is optional.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median

from mmcli.logic.datasets import MANY, generate
from mmcli.logic.formula import Formula, fold, variables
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


@dataclass(frozen=True)
class Run:
    seconds: float
    mebibytes: float
    finished: bool = True
    output: str = ""


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: Run
    peer: str
    theirs: Run
    goal: float | None = None  # the most that our time may be, as a share of the peer's
    memory_goal: float | None = None  # MiB

    @property
    def share(self) -> float:
        return self.ours.seconds / self.theirs.seconds

    @property
    def holds(self) -> bool:
        is_small = self.memory_goal is None or self.ours.mebibytes < self.memory_goal
        return is_small and (self.goal is None or self.share <= self.goal)

    def __str__(self) -> str:
        stopped = "" if self.theirs.finished else " and stopped unfinished"
        goal = "" if self.goal is None else f"; goal {self.goal:.2f}, {'met' if self.holds else 'MISSED'}"
        return (
            f"{self.work}: {self.ours.seconds:.2f} s, {self.ours.mebibytes:.0f} MiB; "
            f"{self.peer} {self.theirs.seconds:.2f} s{stopped}; share {self.share:.2f}{goal}"
        )


def run(command: Sequence[str | Path], cpu_seconds: int | None = None) -> Run:
    capped = ("sh", "-c", f'ulimit -t {cpu_seconds}; exec "$@"', "sh") if cpu_seconds else ()
    with subprocess.Popen([*capped, *command], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    was_stopped = bool(cpu_seconds) and os.WIFSIGNALED(status)
    if status and not was_stopped:
        raise RuntimeError(f"{command} failed")
    mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(usage.ru_utime + usage.ru_stime, mebibytes, not was_stopped, output)


def one_query(rounds: int = 9) -> Iterator[Comparison]:
    """Call it before the others: a child's peak memory starts from its parent's."""
    one_liner = "from sympy import simplify_logic; print(simplify_logic('(x1 | x2) & ~x1', form='dnf'))"
    pairs = [(run([*MMCLI, "(x1 or x2) and not x1"]), run([sys.executable, "-c", one_liner])) for _ in range(rounds)]
    ours, theirs = (
        Run(median(each.seconds for each in runs), max(each.mebibytes for each in runs))
        for runs in zip(*pairs, strict=True)
    )
    yield Comparison("One query", ours, "sympy", theirs, goal=0.8, memory_goal=80)


def paper_pairs() -> Iterator[Comparison]:
    sentences = [Formula("and", row.first, row.second) for row in generate(MANY).rows]
    yield from _batch(f"The {len(sentences):,} pairs, checked", sentences, goal=1 / 3)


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


def _batch(work: str, sentences: Sequence[Formula], goal: float) -> Iterator[Comparison]:
    lines = [fold(each, lambda part, on: part.name or _OPERATORS[part.kind].format(*on)) for each in sentences]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sentences.txt")
        file.write_text("\n".join(lines))
        ours = run([*MMCLI, "--batch", file, "--limit", "100000"])
        answers = [json.loads(line) for line in ours.output.splitlines()]
        if len(answers) != len(lines) or not all(answer["verified"] and answer["complete"] for answer in answers):
            raise RuntimeError(f"{work}: not every line got a whole, checked answer")
        yield Comparison(work, ours, "sympy", run([sys.executable, "-c", SYMPY, file], PEER_SECONDS), goal)
        if find_spec("pyeda"):
            yield Comparison(work, ours, "pyeda", run([sys.executable, "-c", PYEDA, file], PEER_SECONDS))


ROWS = (one_query, paper_pairs, random_sentences)


def main() -> int:
    missed = False
    for row in ROWS:
        for comparison in row():
            print(comparison, flush=True)
            missed |= not comparison.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
