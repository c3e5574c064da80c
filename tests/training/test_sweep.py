import json
import os
import socket
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from mmcli.training import memn2n
from mmcli.training.sweeps import workers as sweep_workers
from mmcli.training.sweeps.workers import Workers, local_workers

RESULTS = Path("runs/neural-reasoner.quick.jsonl")


@pytest.fixture
def in_this_process(monkeypatch):
    """Saves starting torch again for each sweep."""
    monkeypatch.setattr(sweep_workers, "local_workers", lambda _: nullcontext(Workers(ThreadPoolExecutor, 1)))


@pytest.fixture
def reproduce(mmcli, babi):
    def run(*arguments, data=babi):
        return mmcli("reproduce", "neural-reasoner", "--quick", "--data", data, *arguments)

    return run


def stored():
    return [json.loads(line) for line in RESULTS.read_text().splitlines()]


def fail_task_17(monkeypatch, error):
    train = memn2n.train

    def failing(request, data, monitor):
        if request.tasks == (17,):
            raise error
        return train(request, data, monitor)

    monkeypatch.setattr(memn2n, "train", failing)


def test_quick_fills_every_cell(reproduce, in_this_process):
    result = reproduce("--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["quick"], report["failed"]) == (0, True, [])
    rows = [row for table in report["tables"] for row in table["rows"] if row.get("seeds") is not None]
    assert {row["seeds"] for row in rows} == {1}
    assert sum(len(table["rows"]) for table in report["tables"] if table["title"].startswith("Table 3")) == 36


def test_a_sweep_resumes_past_a_line_that_was_cut_short(reproduce, in_this_process):
    reproduce("--only", "memn2n, task 17")
    whole, cut = RESULTS.read_text().splitlines()
    RESULTS.write_text(f"{whole}\n{cut[:40]}")
    result = reproduce("--only", "memn2n, task 17")
    assert "line 2: not a whole result" in result.stderr
    assert "Resuming: 1 of 2 runs" in result.stderr
    assert "memn2n, task 17, 1k, seed 0:" not in result.stderr
    assert reproduce("--only", "memn2n, task 17", "--list").stdout.count("done") == 2


def test_a_result_made_with_other_settings_is_not_reused(reproduce, in_this_process):
    reproduce("--only", "memn2n, task 1")
    RESULTS.write_text(RESULTS.read_text().replace('"batch": 32', '"batch": 8'))
    assert reproduce("--only", "memn2n, task 1", "--list").stdout == "to do  memn2n, task 1, 1k, seed 0\n"


def test_a_failed_run_is_reported_and_the_rest_go_on(reproduce, in_this_process, monkeypatch):
    fail_task_17(monkeypatch, RuntimeError("out of memory"))
    result = reproduce("--only", "memn2n, 1k", "--json")
    assert result.exit_code == 1
    failure = {"run": "memn2n, task 17, 1k, seed 0", "error": "RuntimeError: out of memory"}
    assert json.loads(result.stdout)["failed"] == [failure]
    assert [record["tasks"] for record in stored()] == [[1], [19]]


def test_ctrl_c_keeps_the_finished_runs(reproduce, in_this_process, monkeypatch):
    fail_task_17(monkeypatch, KeyboardInterrupt())
    result = reproduce("--only", "memn2n, 1k")
    assert (result.exit_code, [record["tasks"] for record in stored()]) == (130, [[1]])
    assert f"finished runs are in {RESULTS}" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--only", "task 2"), "no run matches"),
        (("--json", "--markdown"), "choose one"),
        (("--device", "abacus"), "not available"),
        (("--data", "nowhere"), "tasks_1-20_v1-2.tar.gz"),
        (("--store", f"{os.devnull}/runs"), "cannot make the folder"),
    ],
)
def test_bad_usage_is_one_line(reproduce, in_this_process, arguments, message):
    result = reproduce(*arguments)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert message in result.stderr


def test_a_sub_folder_finds_its_neighbours_and_keep_saves_checkpoints(reproduce, in_this_process, babi):
    reproduce("--only", "memn2n, task 19", "--keep", "kept", data=babi / "en-10k")
    assert [record["data"].split(", ")[-2] for record in stored()] == ["en", "en-10k"]
    assert sorted(os.listdir("kept")) == [f"memn2n-task-19-{size}-seed-0.safetensors" for size in ("10k", "1k")]


def test_local_processes_go_on_after_one_dies():
    with local_workers(1) as workers:
        with pytest.raises(BrokenExecutor):
            workers.submit(os._exit, 1).result()
        assert workers.submit(os.getpid).result() != os.getpid()


def test_a_dask_worker_needs_neither_the_data_nor_the_store(reproduce, babi, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=1, local_directory=tmp_path, **options) as cluster:
        # The worker stays behind, where these relative paths lead nowhere.
        (tmp_path / "client").mkdir()
        monkeypatch.chdir(tmp_path / "client")
        Path("data").symlink_to(babi)
        result = reproduce("--only", "memn2n, task 17", "--scheduler", cluster.scheduler_address, data="data")
    assert (result.exit_code, len(stored())) == (0, 2)


def test_a_scheduler_that_does_not_answer_is_one_line(reproduce, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(sweep_workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = reproduce("--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert "cannot reach a Dask scheduler" in result.stderr
