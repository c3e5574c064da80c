import json
import subprocess
import sys

import pytest

import mmcli as library


def test_json_holds_the_contracts_fields_and_equals_the_python_result(mmcli):
    printed = json.loads(mmcli("query", "(x1 or x2) and not x1", "--json").stdout)
    assert printed == library.query("(x1 or x2) and not x1").to_dict()
    assert printed == {
        "reading": ["(x1 or x2) and (not x1)"],
        "variables": ["x1", "x2"],
        "models": [{"x1": False, "x2": True}],
        "complete": True,
        "worlds": 1,
        "always": {"x1": False, "x2": True},
        "conflict": None,
        "conclusion": None,
        "engine": "neural",
        "verified": True,
        "warnings": [],
        "model": "multi-combination",
        "consistent": True,
    }


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["not (a and b) <-> not a or not b"], "A tautology"),
        (["a and not a"], "No models: a contradiction"),
        (["a", "c", "a -> b", "--assume", "~b"], "These cannot all hold:\n  a\n  a -> b\n  ~b\n"),
        (["a -> b", "a"], "In every model: a, b"),
        (["a -> b", "b", "--conclude", "a"], "Counterexample: not a, b"),
        (["a -> b", "a", "--conclude", "Therefore, b"], "Conclusion: necessary"),
        (["If it rains, Ann stays."], "│ it rains │ Ann stays │"),
        (["a xor not b", "--explain"], "├─ a: {a}\n└─ not b: {not b}\n   └─ b: {b}\n"),
        (["a xor not b", "--explain", "--engine", "exact"], "└─ not b: {not b}"),
        (["a", "a -> b", "--table"], "│ T │ F │ T  │ F  │  F  │"),
        (["a or b", "--worlds", "--limit", "2"], "2 worlds (--limit shows more)"),
        (["a -> b"], "Answered by the recursive network, verified."),
        (["a -> b", "--engine", "neural"], "Answered by the recursive network, unchecked."),
        (["a -> b", "--engine", "EXACT"], "Answered by the exact engine."),
    ],
)
def test_the_display(mmcli, arguments, shown):
    assert shown in mmcli("query", *arguments).stdout


@pytest.mark.parametrize("model", ["multi-combination", "recursive"])
def test_an_explanation_is_json_too(mmcli, model):
    assert json.loads(mmcli("query", "a or b", "--model", model, "--explain", "--json").stdout)["explanation"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["a", "not a"], 0),
        (["a", "not a", "--check"], 1),
        (["a or b", "--check"], 0),
        (["a or b", "--conclude", "a", "--check"], 1),
        (["a and b", "--conclude", "a", "--check"], 0),
        (["a", "--model", "nothing"], 2),
        (["a", "--file", "nothing"], 2),
        (["a", "--batch", "-"], 2),
        (["a", "--seconds", "0"], 2),
        ([" or ".join("abcdefghijklm"), "--table"], 3),
    ],
)
def test_exit_codes(mmcli, arguments, code):
    assert mmcli("query", *arguments).exit_code == code


def test_premises_come_from_standard_input(mmcli):
    assert json.loads(mmcli("query", "--json", "--assume", "not a", stdin="a or b # why\n").stdout)["worlds"] == 1


def test_a_fault_gets_one_line_and_a_caret(mmcli):
    result = mmcli("query", "a", "(rain and ) -> wet")
    lines = ["error: premise 2, column 11: expected a name, 'not' or '(' after 'and'", "  (rain and ) -> wet", "^"]
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.splitlines() == [*lines[:2], lines[2].rjust(13)]


def test_names_stay_text(mmcli):
    printed = mmcli("query", '"[/bold]" xor ":smile:" xor "\x1b[31m"', "--explain", "--table", "--worlds").stdout
    assert ("│ [/bold] │ :smile: │" in printed, "\x1b" in printed) == (True, False)


@pytest.mark.parametrize("count", [3, 9])
def test_nothing_is_lost_at_sixty_columns(mmcli, monkeypatch, count):
    monkeypatch.setenv("COLUMNS", "60")
    sentence = " or ".join(f"the warning lamp {number} is flashing" for number in range(count))
    printed = mmcli("query", sentence, "--explain", "--table", "--worlds", "--limit", "3").stdout
    assert (max(map(len, printed.splitlines())) <= 60, "…" in printed) == (True, False)


def test_a_small_query_loads_neither_torch_nor_a_solver():
    command = [sys.executable, "-X", "importtime", "-m", "mmcli", "query", "(x1 or x2) and not x1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert loaded & {"numpy", "torch", "pysat", "oxidd"} == {"numpy"}
