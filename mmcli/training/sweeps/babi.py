"""`reproduce babi`: the story reasoner beside the memory network, each trained on all 20 tasks together."""

from pathlib import Path
from statistics import fmean

from mmcli.stories.task_files import babi_folder
from mmcli.training.registry import Request
from mmcli.training.sweeps.report import FIGURES, FIGURES_NOTE, Table, Value, data_note, figures, mean
from mmcli.training.sweeps.runs import Run
from mmcli.training.sweeps.store import Result, Results

TASKS = (
    *("single supporting fact", "two supporting facts", "three supporting facts", "two-argument relations"),
    *("three-argument relations", "yes/no questions", "counting", "lists and sets", "simple negation"),
    *("indefinite knowledge", "basic coreference", "conjunction", "compound coreference", "time reasoning"),
    *("basic deduction", "basic induction", "positional reasoning", "size reasoning", "path finding", "motivations"),
)
FOLDERS = {"1k": "en", "10k": "en-10k"}

_MODELS = ("story-reasoner", "memn2n")
_SEEDS = range(3)
_MEMN2N = {"1k": {"batch": 128}, "10k": {"batch": 128, "epochs": 15}}
_SECONDS = {("story-reasoner", "1k"): 600, ("story-reasoner", "10k"): 600, ("memn2n", "1k"): 80, ("memn2n", "10k"): 160}


def plan(data: Path | None, quick: bool) -> list[Run]:
    runs = []
    for seed in _SEEDS[:1] if quick else _SEEDS:
        for model in _MODELS:
            for size, folder in FOLDERS.items():
                settings = {"steps": 2} if quick else _MEMN2N[size] if model == "memn2n" else {}
                request = Request(model, babi_folder(data, folder), seed=seed, settings=settings)
                runs.append(Run(f"{model}, {size}", request, _SECONDS[model, size]))
    return runs


def tables(results: Results) -> list[Table]:
    cells = {f"{model} {size}": results[f"{model}, {size}"] for size in FOLDERS for model in _MODELS}
    rows: list[tuple[Value, ...]] = [
        (f"{number} {name}", *(_error(cell, number) for cell in cells.values())) for number, name in enumerate(TASKS, 1)
    ]
    rows.append(("mean error", *(_error(cell) for cell in cells.values())))
    rows.append(("tasks over 5%", *(_failed_tasks(cell) for cell in cells.values())))
    advantage = (
        "The story reasoner's grammar finds the entities for it. "
        "memn2n, like the published systems, reads plain words and has to learn that."
    )
    return [
        Table("bAbI test error in %, trained jointly, mean over seeds", ("task", *cells), rows, [advantage]),
        Table(
            "Mean accuracy over the tasks",
            ("model", *FIGURES),
            [(name, *figures(cell)) for name, cell in cells.items()],
            [FIGURES_NOTE, *data_note(results)],
        ),
    ]


def _error(results: list[Result], task: int | None = None) -> float | None:
    accuracy = mean(results) if task is None else mean(results, lambda run: _by_task(run).get(str(task)))
    return None if accuracy is None else 100 - accuracy


def _failed_tasks(results: list[Result]) -> float | None:
    counts = [sum(accuracy < 0.95 for accuracy in tasks.values()) for tasks in map(_by_task, results) if tasks]
    return fmean(counts) if counts else None


def _by_task(result: Result) -> dict[str, float]:
    return result.training.get("tasks", {})
