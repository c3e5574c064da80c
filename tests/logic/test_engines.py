"""Every engine against brute force."""

import json
from dataclasses import replace
from random import Random

import pytest

import mmcli
from mmcli.checkpoint import load_checkpoint
from mmcli.logic.answering import Answerer
from mmcli.logic.exact import engine as exact
from mmcli.logic.formula import variables
from mmcli.logic.grammar import parse
from mmcli.logic.problem import Problem
from mmcli.logic.reading import read_problem
from mmcli.logic.sampling import names_for, random_premises, random_sentence


@pytest.fixture(params=["neural", "auto", "exact", "auto with solvers", "exact with solvers"])
def engine(request, monkeypatch):
    if request.param.endswith("solvers"):
        monkeypatch.setattr(exact, "TABLE_VARIABLES", -1)
    return request.param.split()[0]


def test_an_answer_equals_the_truth_table(engine, brute_force):
    random = Random(1)
    for _ in range(150):
        premises, conclusion = random_premises(random, 5, 4, 4), random_sentence(random, names_for(6), 2)
        result = mmcli.query(list(map(str, premises)), conclude=str(conclusion), engine=engine, worlds=True, limit=999)
        names = variables(*premises)
        worlds = brute_force.worlds(premises, names)
        assert result.engine == ("exact" if engine == "exact" else "neural")
        assert brute_force.as_set(result.models) == brute_force.models(premises, names)
        assert (result.complete, result.worlds, result.world_list) == (True, len(worlds), worlds)
        assert result.always.items() == (set.intersection(*(set(world.items()) for world in worlds or [{}])))

        wider = brute_force.worlds(premises, variables(*premises, conclusion))
        truths = frozenset(brute_force.holds(conclusion, world) for world in wider)
        verdicts = {(): "inconsistent", (True,): "necessary", (False,): "impossible", (False, True): "possible"}
        assert result.conclusion.verdict == verdicts[tuple(sorted(truths))]
        counterexamples = [world for world in wider if not brute_force.holds(conclusion, world)]
        assert result.conclusion.counterexample in (counterexamples or [None])

        assert (result.conflict is None) == bool(worlds)
        if not worlds:
            conflict = list(map(parse, result.conflict))
            assert set(conflict) <= set(premises) and not brute_force.worlds(conflict, names)
            assert all(brute_force.worlds(conflict[:i] + conflict[i + 1 :], names) for i in range(len(conflict)))


def test_the_truth_table_has_a_column_for_each_premise(engine, brute_force):
    premises = ["a -> b", "b xor c"]
    table = mmcli.query(premises, conclude="c or d", engine=engine, table=True).table
    assert [row.world for row in table] == brute_force.worlds([], list("abcd"))
    for row in table:
        truths = [brute_force.holds(parse(text), row.world) for text in [*premises, "c or d"]]
        assert [*row.premises, row.conclusion] == truths


@pytest.mark.parametrize(("limit", "complete"), [(0, False), (7, False), (8, True)])
def test_the_limit_cuts_the_list_but_not_the_count(engine, limit, complete):
    result = mmcli.query("(a | b) & (c | d) & (e | f)", engine=engine, limit=limit)
    assert (len(result.models), result.complete, result.worlds, result.warnings) == (limit, complete, 27, [])


def test_the_checker_takes_only_prime_implicants(engine):
    checker = exact.exact_reasoner(Problem.of(parse("(a & b) | (~a & c)"), parse("d | e")))
    trials = ["bcd", "abe", "abcd", "bd", "ab"]
    assert [checker.is_model(dict.fromkeys(names, True)) for names in trials] == [True, True, False, False, False]


def test_the_shared_cases(engine, shared_data, brute_force):
    for line in (shared_data / "logic" / "cases.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        result = mmcli.query(case["premises"], conclude=case["conclusion"], engine=engine)
        found = result.worlds, len(result.models), result.conclusion and result.conclusion.verdict
        assert found == (case["worlds"], len(case["models"]), case["verdict"]), case["id"]
        assert result.engine == ("exact" if engine == "exact" else "neural")
        if case["style"] == "symbolic":
            assert brute_force.as_set(result.models) == brute_force.as_set(case["models"])


@pytest.mark.parametrize("limit", [1, 50])
def test_a_wrong_network_is_overruled_and_the_output_says_so(limit):
    shipped = load_checkpoint("recursive")
    muddled = replace(shipped, weights=shipped.weights | {"embedding": shipped.weights["embedding"][::-1]})
    problem = read_problem(["(a xor b) or c"])
    alone, checked, truth = (Answerer(each, muddled, limit).answer(problem) for each in ("neural", "auto", "exact"))
    assert (alone.worlds != 6, alone.verified) == (True, None)
    assert (checked.models, checked.worlds, checked.engine) == (truth.models, 6, "exact")
    assert "failed the check" in checked.warnings[0]


def test_the_papers_network_answers_what_fits_it():
    assert mmcli.query("(rain or snow) and not rain").model == "multi-combination"
    assert mmcli.query("rain -> snow").model == "recursive"


def test_a_chosen_network_that_cannot_take_the_input_hands_over_or_refuses():
    result = mmcli.query("a -> b", model="multi-combination")
    assert (result.engine, result.worlds, "exact engine answered" in result.warnings[0]) == ("exact", 3, True)
    with pytest.raises(mmcli.LimitError):
        mmcli.query("a -> b", model="multi-combination", engine="neural")
