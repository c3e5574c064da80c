import json
import random
from dataclasses import asdict
from pathlib import Path

import pytest

from mmcli.display.report import as_markdown
from mmcli.errors import InputError
from mmcli.training.sweeps import babi, neural_reasoner
from mmcli.training.sweeps.report import Table, figures
from mmcli.training.sweeps.runs import gather
from mmcli.training.sweeps.store import Result, append_result, read_results

DOCS = Path(__file__).parents[2] / "docs" / "results"


def result(accuracy, seed=0, seconds=1.0, tasks=None):
    training = {"tasks": tasks or {}}
    return Result("cell", seed, "memn2n", [], {}, "stories", "cpu", seconds, {"test": accuracy}, training, {})


def test_figures_are_mean_spread_seeds_and_time():
    runs = [result(0.9, 0, 10), result(0.94, 1, 20), result(0.98, 2, 60)]
    assert figures(runs) == pytest.approx((94, 4, 3, 30))


def test_markdown_marks_what_was_not_run_and_keeps_text_as_text():
    table = Table("T", ("model", "mean"), [("a|<b>\x1b", 99.5), ("c", figures([])[0])])
    lines = ["### T", "", "| model | mean |", "| --- | ---: |", "| a\\|\\<b>\ufffd | 99.50 |", "| c | not run |"]
    assert as_markdown([table]).splitlines() == lines


@pytest.mark.parametrize(("flat", "held"), [(False, ["yes"] * 6), (True, ["no", "no", "no", "yes", "no", "yes"])])
def test_the_observations_hold_of_the_published_table_and_not_of_a_flat_one(flat, held):
    results = gather(neural_reasoner.plan(None, False), [])
    for cell, figure in neural_reasoner.PUBLISHED.items():
        results[cell.name()] = [result(0.5 if flat else figure / 100)]
    [table] = [table for table in neural_reasoner.tables(results) if "5.4" in table.title]
    assert [row[-1] for row in table.rows] == held


def test_the_babi_table_gives_errors_by_task():
    results = gather(babi.plan(None, False), [])
    results["memn2n, 1k"] = [result(0.9, tasks={"1": 1.0, "2": 0.8}), result(0.8, 1, tasks={"1": 0.9, "2": 0.7})]
    table = babi.tables(results)[0]
    column = [row[table.columns.index("memn2n 1k")] for row in table.rows]
    assert column == pytest.approx([5, 25, *[None] * 18, 15, 1.5])


def test_the_results_page_shows_the_stored_results(mmcli):
    report = mmcli("reproduce", "neural-reasoner", "--store", DOCS, "--report", "--markdown")
    assert report.stderr == ""
    assert report.stdout in (DOCS / "neural-reasoner.md").read_text()


@pytest.mark.parametrize(("name", "word"), [("neural-reasoner", "MemNet-Step"), ("babi", "coreference")])
def test_tables_keep_their_words_whole_at_60_columns(mmcli, monkeypatch, name, word):
    monkeypatch.setenv("COLUMNS", "60")
    shown = mmcli("reproduce", name, "--store", DOCS, "--report").stdout
    assert max(map(len, shown.splitlines())) <= 60
    assert "…" not in shown
    assert word in shown


def test_a_results_file_from_a_later_format_is_refused(tmp_path):
    (tmp_path / "r.jsonl").write_text(json.dumps({"format": 2} | asdict(result(1.0))))
    with pytest.raises(InputError, match="format 2"):
        read_results(tmp_path / "r.jsonl", print)


def test_each_damaged_line_is_a_result_or_a_warning(tmp_path):
    path, rng = tmp_path / "r.jsonl", random.Random(0)
    append_result(path, result(0.5))
    line = path.read_text().strip()
    places = (rng.randrange(len(line)) for _ in range(300))
    path.write_text("\n".join(line[:at] + rng.choice('"{}[],:9e- ') + line[at + rng.randrange(3) :] for at in places))
    warnings = []
    results = read_results(path, warnings.append)
    assert len(results) + len(warnings) == 300
    assert results
    assert all(0 <= accuracy <= 1 for kept in results for accuracy in kept.accuracy.values())


@pytest.mark.parametrize("impossible", [result(1.5), result(0.5, seconds=float("nan")), result(0.5, tasks={"1": "a"})])
def test_impossible_figures_are_left_out(tmp_path, impossible):
    append_result(tmp_path / "r.jsonl", impossible)
    warnings = []
    assert (read_results(tmp_path / "r.jsonl", warnings.append), len(warnings)) == ([], 1)
