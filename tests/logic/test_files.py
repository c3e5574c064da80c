"""Premise files, DIMACS and batches."""

import json

import pytest

import mmcli as library
from mmcli.logic.mmnet.datasets import shallow_sentences

CNF = "c 1 [no_asm]\nc 2 true\nc 3 Fax\nc 4 Fax\np cnf 5 3\n1 2\n 0 -1 -2 0\n-3 4 0\n%\n0\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="input.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "a -> b\nnot b\n",
        "\ufeffa -> b\r\n\r\nnot b",
        "# a title\na -> b  # why\n\n  not b\n",
        "Premises:\n1. a -> b\n2) not b\n",
        "* a -> b\n• not b\n",
        "P1: a -> b\n(2) not b\n",
    ],
)
def test_a_file_reads_as_people_save_it(saved, text):
    assert library.query(file=saved(text)).reading == ["a -> b", "not b"]


def test_a_dash_is_a_bullet_before_english_and_ambiguous_before_a_formula(saved):
    assert library.query(file=saved("- Bus #5 is late.\n")).reading == ['"Bus #5 is late"']
    with pytest.raises(library.InputError, match="line 2, column 1: this dash could be a bullet"):
        library.query(file=saved("a\n- b or c\n"))


def test_dimacs_keeps_names_and_unused_variables(saved):
    result = library.query(file=saved(CNF))
    assert (result.variables, result.worlds, result.warnings) == (["[no_asm]", "true", "Fax", "Fax_4", "x5"], 12, [])


@pytest.mark.parametrize("assumption", ["[no_asm] and Fax", 'not "true" and Fax', "no_asm & Fax"])
def test_an_assumption_can_name_any_dimacs_variable(saved, assumption):
    result = library.query(file=saved(CNF), assume=assumption)
    assert result.always == {"[no_asm]": True, "true": False, "Fax": True, "Fax_4": True}


def test_an_assumption_can_be_a_dimacs_literal(saved):
    assert library.query(file=saved(CNF), assume=["1", "-4"]).reading[-2:] == ['"[no_asm]"', "not Fax_4"]


@pytest.mark.parametrize(("text", "worlds"), [("p cnf 3 0", 8), ("p cnf 0 0", 1), ("p cnf 20 1\n0", 0)])
def test_empty_dimacs(saved, text, worlds):
    assert library.query(file=saved(text)).worlds == worlds


def test_dimacs_that_is_cut_short_is_warned_of(saved):
    assert "promises 3 clauses and holds 1" in library.query(file=saved("p cnf 2 3\n1 2 0\n")).warnings[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p cnf 2 1\n1 -3 0", "line 2, column 3: the header declares 2 variables"),
        ("p cnf 2 1\n1 two 0", "line 2, column 3: expected a whole number"),
        ("p cnf 2\n1 0", "line 1: expected 'p cnf"),
        ("1 2 0", "lacks the DIMACS header"),
    ],
)
def test_bad_dimacs_names_its_place(saved, text, message):
    with pytest.raises(library.InputError, match=message):
        library.query(file=saved(text, "input.cnf"))


def test_the_shared_dimacs_files(shared_data):
    for name, count in json.loads((shared_data / "dimacs" / "counts.json").read_text()).items():
        result = library.query(file=shared_data / "dimacs" / name, engine="exact", seconds=60)
        assert (result.worlds, bool(result.models), result.warnings) == (count, count > 0, []), name


def test_a_batch_reports_a_bad_line_and_goes_on(mmcli, saved):
    lines = ["a or b", "", "# note", "a or", '{"id": 1, "premises": ["a", "a -> b"], "conclusion": "b"}', '{"x": [']
    result = mmcli("query", "--batch", saved("\n".join([*lines, '{"premises": ["a"], "conclude": "a"}', "It rains."])))
    first, bad, judged, broken, mistaken, last = map(json.loads, result.stdout.splitlines())
    assert (first["worlds"], judged["conclusion"]["verdict"], last["variables"]) == (3, "necessary", ["it rains"])
    assert bad == {"line": 4, "error": "column 5: expected a name, 'not' or '(' after 'or'"}
    assert (broken["line"], mistaken["line"], result.exit_code) == (6, 7, 2)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_not_taken_for_a_batch(mmcli, indent):
    result = mmcli("query", "--batch", "-", stdin=json.dumps([{"premises": ["a"]}], indent=indent))
    assert (result.exit_code, result.stdout, "one query a line" in result.stderr) == (2, "", True)


def test_a_batch_gives_what_single_queries_give(mmcli, saved):
    sides = shallow_sentences(["x3", "rain"])
    lines = [f"({first}) and ({second})" for first in sides for second in sides] + ["a -> b", "a"]
    printed = mmcli("query", "--batch", saved("\n".join(lines)), "--engine", "neural").stdout.splitlines()
    assert list(map(json.loads, printed)) == [library.query(line, engine="neural").to_dict() for line in lines]
