"""Tries each stated limit from both sides, with 2 GiB of memory: `python benchmarks/limits.py [WORD]...`.

Just past a limit, the command must exit with 3 and one line. At it, the command must end without a crash. With WORDs,
only the limits so named are tried. It exits with 1 if one fails, and needs Linux.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from math import isqrt
from pathlib import Path
from typing import NamedTuple

from mmcli.logic import limits as logic
from mmcli.stories import limits as story
from mmcli.stories.reading import limits as reading

MEMORY = 2 * 2**30
REFUSAL_SECONDS = 15  # of CPU time
MOST_SECONDS = 600

QUERY, BABI = ("query", "--json", "--file"), ("babi", "--json")
MOVE, WHERE = "Ida went to the hall.\n", "Where is Ida?\n"


class Limit(NamedTuple):
    name: str
    command: tuple[str, ...]
    write: Callable[[int], str]
    most: int  # the largest size that `write` may be given and stay within the limit


def _long_line(characters: int) -> str:
    return ("Ida" + " a" * ((characters - 4) // 2) + ".").ljust(characters) + "\n"


def _long_premises(characters: int) -> str:
    count, rest = divmod(characters, 100_000)
    return ("a or " * 19_999 + "cloud\n") * count + "a" * rest


def _clauses(count: int) -> str:
    pairs, rest = divmod(count, 2)
    return "Ida went to the hall and took the cup.\n" * pairs + MOVE * rest + WHERE


def _loops(count: int) -> str:
    """A street of 1,000 houses, and `count` facts that its order already implies."""
    street = "".join(f"The house{n} is north of the house{n + 1}.\n" for n in range(999))
    loops = "".join(f"The house{n} is north of the house{n + 2}.\n" for n in range(count))
    return street + loops + "Is the house0 north of the house9?"


def _carried(moves: int) -> str:
    takes = "".join(f"Ida took the cup{n}.\n" for n in range(1000))
    return takes + "".join(f"Ida went to the room{n % 7}.\n" for n in range(moves)) + WHERE


LIMITS = [
    Limit("logic: nested brackets", QUERY, lambda n: "(" * n + "a" + ")" * n, (logic.LINE_CHARACTERS - 1) // 2),
    Limit("logic: nested negations", QUERY, lambda n: "~" * n + "a", logic.LINE_CHARACTERS - 1),
    Limit("logic: nested conditionals", QUERY, lambda n: "a->" * n + "b", (logic.LINE_CHARACTERS - 1) // 3),
    Limit("logic: characters of a query", QUERY, _long_premises, logic.QUERY_CHARACTERS),
    Limit("logic: premises", QUERY, lambda n: "".join(f"a{k % 99} | b{k % 97}\n" for k in range(n)), logic.PREMISES),
    Limit("logic: variables", QUERY, lambda n: " xor ".join(f"v{k}" for k in range(n)), logic.VARIABLES),
    Limit("logic: DIMACS", QUERY, lambda n: f"p cnf 3 {n}\n" + "1 -2 3 0\n" * n, logic.DIMACS_LITERALS // 4),
    Limit("logic: a table", ("query", "--table", "--file"), lambda n: "|".join("abcdefghijklmn"[:n]), 12),
    Limit("story: a line", BABI, _long_line, reading.MAX_CHARACTERS),
    Limit("story: sentences", BABI, lambda n: MOVE * (n - 1) + WHERE, reading.MAX_SENTENCES),
    Limit("story: clauses", BABI, _clauses, story.CLAUSES),
    Limit("story: questions", BABI, lambda n: MOVE * n + WHERE * n, isqrt(story.PAIRS)),
    Limit("story: pictures", (*BABI, "--explain"), lambda n: MOVE * n + WHERE * n, isqrt(story.EXPLAINED_PAIRS)),
    Limit("story: loops", BABI, _loops, story.LOOP_WORK // 1000),
    Limit("story: carried things", BABI, _carried, story.CARRIED_MOVES // 1000),
    Limit("story: network alone", (*BABI, "--engine", "neural"), lambda n: MOVE * n + WHERE, story.NETWORK_CLAUSES),
]


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def _attempt(limit: Limit, size: int) -> tuple[int, float, str]:
    """The exit code, the CPU time, and what standard error holds besides warnings."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input.txt")
        file.write_text(limit.write(size))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [sys.executable, "-m", "mmcli", *limit.command, file]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=_cap)
    errors = [line for line in done.stderr.splitlines() if not line.startswith("warning: ")]
    return done.returncode, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, "\n".join(errors)


def main() -> int:
    failed = False
    for limit in LIMITS:
        if all(word in limit.name for word in sys.argv[1:]):
            code, seconds, errors = _attempt(limit, limit.most)
            holds = (code, errors) == (0, "")
            past_code, past_seconds, message = _attempt(limit, limit.most + 1)
            holds &= past_code == 3 and "limit" in message and "\n" not in message and past_seconds < REFUSAL_SECONDS
            print(f"{limit.name}: exit {code} in {seconds:.1f} s; past it, exit {past_code} in {past_seconds:.1f} s")
            if not holds:
                print(f"  FAILED: {errors[-500:]!r}, then {message[-500:]!r}")
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
