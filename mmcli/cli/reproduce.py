"""`mmcli reproduce`."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mmcli.cli.completion import experiment_names
from mmcli.display.terminal import plain, warn
from mmcli.errors import FAILED, INTERRUPTED, InputError

if TYPE_CHECKING:
    from mmcli.training.sweeps.runs import Run


def reproduce(
    name: Annotated[
        str, typer.Argument(metavar="NAME", autocompletion=experiment_names, help="mmnet, neural-reasoner or babi.")
    ],
    data: Annotated[
        Path | None, typer.Option(metavar="PATH", help="bAbI's archive or folder; mmnet needs none.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Train only the runs so named, such as '1k, seed 0'; may be repeated."),
    ] = None,
    list_runs: Annotated[bool, typer.Option("--list", help="Name each run and its state; train nothing.")] = False,
    report: Annotated[bool, typer.Option("--report", help="Show the stored results; train nothing.")] = False,
    quick: Annotated[bool, typer.Option("--quick", help="Run every cell briefly, to check that it works.")] = False,
    store: Annotated[Path, typer.Option(metavar="FOLDER", help="Where results are stored, and resumed from.")] = Path(
        "runs"
    ),
    keep: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save each run's checkpoint here.")] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1024, help="Runs at once. Default: one a core or worker.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Train on this Dask cluster.")] = None,
    device: Annotated[str, typer.Option(metavar="D", help="cpu, or a GPU such as cuda (untested).")] = "cpu",
    json: Annotated[bool, typer.Option("--json", help="Print the tables as one JSON object.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the tables as Markdown.")] = False,
) -> None:
    """Train a paper's networks and rebuild its tables beside the published figures.

    Each finished run is stored at once, and the same command resumes an interrupted sweep.

    \b
    Examples:
      mmcli reproduce mmnet --quick
      mmcli reproduce neural-reasoner --only "1k, seed 0" \\
        --data tasks_1-20_v1-2.tar.gz
    """
    from mmcli.display.report import as_json, as_markdown, show_tables
    from mmcli.training.sweeps.runs import experiment_for, gather, select
    from mmcli.training.sweeps.store import read_results

    if json + markdown + list_runs > 1:
        raise InputError("choose one of --json, --markdown and --list")
    experiment = experiment_for(name)
    runs = [replace(run, request=replace(run.request, device=device)) for run in experiment.plan(data, quick)]
    chosen = select(runs, only or ())
    path = store / (f"{name}.quick.jsonl" if quick else f"{name}.jsonl")
    stored = read_results(path, warn)
    if list_runs:
        for run in chosen:
            print(f"{'done ' if run.find(stored) else 'to do'}  {run.name}")
        return

    failed = {}
    if not report and (pending := [run for run in chosen if not run.find(stored)]):
        if len(pending) < len(chosen):
            print(plain(f"Resuming: {len(chosen) - len(pending)} of {len(chosen)} runs are in {path}"), file=sys.stderr)
        failed = _train(pending, path, keep, jobs, scheduler)
        stored = read_results(path, lambda _: None)

    tables = experiment.tables(gather(runs, stored))
    if quick:
        tables = [replace(table, title=f"{table.title} (quick runs: not comparable)") for table in tables]
    if json:
        print(as_json(name, quick, tables, failed))
    elif markdown:
        print(as_markdown(tables))
    else:
        show_tables(tables)
    if failed:
        warn(f"{len(failed)} of {len(chosen)} runs failed; the same command tries them again")
        raise typer.Exit(FAILED)


def _train(runs: list["Run"], path: Path, keep: Path | None, jobs: int | None, scheduler: str | None) -> dict[str, str]:
    """Stores each run as it ends, and returns the errors of those that failed."""
    from mmcli.checkpoint import SUFFIX, save_checkpoint
    from mmcli.display.progress import duration, progress
    from mmcli.training.loop import start
    from mmcli.training.sweeps.runs import sweep
    from mmcli.training.sweeps.store import append_result, prepare
    from mmcli.training.sweeps.workers import dask_workers, local_workers

    def checkpoint_path(folder: Path, run: "Run") -> Path:
        return folder / (re.sub(r"[^\w.]+", "-", run.name) + SUFFIX)

    if not scheduler:
        start(runs[0].request)  # a missing device is one error, not a failure of every run
    prepare(path)
    if keep:
        prepare(checkpoint_path(keep, runs[0]))
    failed = {}
    try:
        with (
            dask_workers(scheduler, jobs) if scheduler else local_workers(jobs) as workers,
            progress("Reproducing") as monitor,
        ):
            for outcome in sweep(runs, workers, monitor):
                run, result = outcome.run, outcome.result
                if result is None:
                    failed[run.name] = str(outcome.error)
                    warn(f"{run.name} failed: {outcome.error}")
                    continue
                append_result(path, result)
                if keep and outcome.checkpoint:
                    save_checkpoint(outcome.checkpoint, checkpoint_path(keep, run))
                scores = "".join(f"{split} {figure:.2%}, " for split, figure in result.accuracy.items())
                print(plain(f"{run.name}: {scores}{duration(result.seconds)}"), file=sys.stderr)
    except KeyboardInterrupt:
        warn(f"interrupted; finished runs are in {path}, and the same command resumes")
        raise typer.Exit(INTERRUPTED) from None
    return failed
