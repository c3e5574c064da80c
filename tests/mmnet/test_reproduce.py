from collections import Counter

from mmcli.checkpoint import load_checkpoint
from mmcli.training.sweeps.mmnet import describe, plan, tables
from mmcli.training.sweeps.runs import gather
from mmcli.training.sweeps.store import Result


def test_the_plan_has_the_papers_seeds_and_both_orders():
    seeds = Counter(run.cell for run in plan(None, quick=False))
    assert len(seeds) == 5 + 2 * 5
    assert all(count == (3 if cell.endswith("big") else 6) for cell, count in seeds.items())
    assert [run.cell for run in plan(None, quick=True)] == list(seeds)


def test_the_tables_show_stored_runs_beside_the_published_figures():
    runs, notes = plan(None, quick=False), describe(load_checkpoint("multi-combination"))
    cell, settings = "table 2, multi-combination, listed", {"order": "listed"}
    stored = [
        Result(cell, seed, "multi-combination", [], settings, "", "cpu", 9, {"test": accuracy}, {}, notes)
        for seed, accuracy in enumerate((1.0, 0.5))
    ]
    one, many, in_order, rows, inside = tables(gather(runs, stored))
    assert one.rows[0][:4] == ("lstm", "small", 100.0, None)
    assert many.rows[-1][:3] == ("multi-combination", 99.67, 75.0)
    assert in_order.rows[-1][:2] == ("multi-combination", None)
    assert rows.rows[-7][1] == "not x1"
    assert "Fnnnn 1" in rows.rows[-7]
    assert inside.rows[-1][:3] == ("multi-combination", "yes", 100.0)
