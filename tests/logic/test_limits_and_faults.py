import json
from itertools import combinations
from random import Random

import pytest

import mmcli as library
from mmcli.logic import limits
from mmcli.logic.exact import counting
from mmcli.logic.reading import read_problem
from mmcli.logic.sampling import names_for

FORMULAS = ["(p -> q) & [~q \\/ r] <=> ¬(s ⊕ café)", r'\neg x_{1} \lor "a b" v true nand \text{c}']
ENGLISH = [
    "If Ann's dog doesn't bark, then either Bob is tall or rich, or else there is no cake, but not both.",
    "Neither Ann nor the twins went to Paris; it is not the case that both they can't swim and it's cold.",
    "Ann will be at home or in Rome unless Mr. Smith has a key and does not sing, if and only if P is false.",
]
DIMACS = ["c 1 a\nc 2 [b]\np cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n"]
BATCH = ['{"premises": ["a or b", "not a"], "conclusion": "b"}\n1. a -> b # note\n']


def damaged(random, text):
    """Drops, repeats, moves or replaces a few characters or words."""
    pieces = list(text) if random.random() < 0.4 else [f"{word} " for word in text.split(" ")]
    if random.random() < 0.5:
        start = random.randrange(len(pieces))
        pieces = pieces[start : start + random.randint(2, 12)]
    for _ in range(random.randint(1, 3)):
        place = random.randrange(len(pieces) + 1)
        stray = random.choice([*"()[]{}\"'\\#.,-0\n\t\x1b\u202e²İ", "9" * 30])
        pieces[place : place + random.randint(0, 1)] = random.choice([[], [stray], [random.choice(pieces or [""])]])
    return "".join(pieces)


@pytest.mark.parametrize("samples", [FORMULAS, ENGLISH], ids=["formulas", "english"])
def test_a_damaged_sentence_gives_a_result_or_one_line(samples):
    random, answered = Random(0), 0
    for _ in range(1000):
        try:
            answered += library.query(damaged(random, random.choice(samples))).verified
        except library.MmcliError as error:
            assert str(error) and "\n" not in str(error)
    assert 0 < answered < 1000


@pytest.mark.parametrize(("option", "samples"), [("--file", DIMACS + ENGLISH), ("--batch", BATCH)])
def test_a_damaged_file_gives_a_result_or_one_line(mmcli, option, samples):
    random, codes = Random(0), set()
    for _ in range(60):
        result = mmcli("query", option, "-", stdin=damaged(random, random.choice(samples)))
        codes.add(result.exit_code)
        assert result.stdout or result.stderr.startswith("error: ")
        assert "\x1b" not in result.output
    assert {0, 2} <= codes <= {0, 2, 3}


@pytest.mark.parametrize("engine", ["neural", "exact"])
@pytest.mark.parametrize(
    "text", ["(" * 5000 + "a" + ")" * 5000, "~" * 5000 + "a", "a & (" * 3000 + "a" + ")" * 3000], ids=len
)
def test_deep_nesting_needs_no_recursion(engine, text):
    assert library.query(text, engine=engine).models == [{"a": True}]


def test_a_long_explanation_stops_and_says_so():
    result = library.query("~" * 3000 + "a", explain=True)
    assert result.warnings == [f"the explanation stops after {len(result.explanation)} sub-sentences"]


def test_a_long_chain_is_counted_exactly():
    assert library.query(" -> ".join(names_for(1500)), engine="exact", limit=1, seconds=60).worlds == 2**1500 - 1


@pytest.mark.parametrize(
    "premises",
    [
        ["a" * (limits.LINE_CHARACTERS + 1)],
        ["a" * limits.LINE_CHARACTERS] * 6,
        ["a"] * (limits.PREMISES + 1),
        ["|".join(names_for(limits.VARIABLES + 1))],
        ["It rains" + " and it rains" * limits.ENGLISH_CLAUSES + "."],
        ["The" + " very" * limits.ENGLISH_WORDS + " old dog barks."],
    ],
    ids=["line", "query", "premises", "variables", "clauses", "words"],
)
def test_input_past_a_limit_is_refused(premises):
    with pytest.raises(library.LimitError, match="limit"):
        read_problem(premises)


def test_a_dimacs_header_cannot_ask_for_endless_variables(mmcli):
    assert mmcli("query", stdin="p cnf 999999999999 1\n1 0\n").exit_code == 3


def test_a_count_that_runs_out_of_memory_still_gives_the_models(monkeypatch):
    monkeypatch.setattr(counting, "BDD_NODES", 1000)
    order = " or ".join(f"{letter}{number}" for letter in "ab" for number in range(14))
    result = library.query(order, [f"a{n} xor b{n}" for n in range(14)], engine="exact", limit=2, seconds=60)
    assert (result.worlds, len(result.models), "ran out of memory" in result.warnings[0]) == (None, 2, True)


def test_a_search_that_runs_out_of_time_claims_nothing(mmcli):
    pigeons, holes = range(15), range(14)
    lines = [" | ".join(f"p{pigeon}_{hole}" for hole in holes) for pigeon in pigeons]
    lines += [f"p{a}_{hole} nand p{b}_{hole}" for hole in holes for a, b in combinations(pigeons, 2)]
    result = mmcli("query", "--seconds", "0.1", "--conclude", "p0_0", "--json", stdin="\n".join(lines))
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["complete"], "ran out of time" in result.stderr) == (3, False, True)
    assert [answer[name] for name in ("consistent", "worlds", "conflict", "conclusion", "verified")] == [None] * 5
