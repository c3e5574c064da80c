"""`reproduce neural-reasoner`: tables 2 and 3 of Peng et al. 2015, and the runs that test the paper's other claims."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from mmcli.stories.task_files import babi_folder
from mmcli.training.registry import Request
from mmcli.training.sweeps.babi import FOLDERS
from mmcli.training.sweeps.report import FIGURES, FIGURES_NOTE, Table, Value, data_note, figures, mean
from mmcli.training.sweeps.runs import Run
from mmcli.training.sweeps.store import Results

TASKS = (17, 19)
SHAPES = ("2x1", "2x2", "3x3")  # reasoning layers by DNN depth
AUXILIARY = ("none", "original", "abstract")

# For each task and size: no auxiliary task, original and abstract, each over SHAPES.
_TABLE_3 = {
    (17, "1k"): (60.2, 59.6, 58.7, 63.1, 66.4, 69.4, 70.9, 66.6, 68.3),
    (17, "10k"): (72.1, 69.3, 59.7, 93.8, 97.9, 99.1, 95.2, 95.6, 97.4),
    (19, "1k"): (13.6, 12.3, 13.1, 14.1, 17.3, 14.0, 18.1, 15.4, 11.3),
    (19, "10k"): (52.2, 54.2, 51.7, 57.0, 87.0, 98.4, 55.8, 87.8, 98.6),
}
# Table 2's other systems, in the order of the keys above.
_QUOTED = {"MemNet-Step": (65.0, 75.4, 36.0, 68.1), "DMN": (59.6, None, 34.5, None)}
_MEMN2N = (59.6, 60.3, 17.2, 33.4)


class _Cell(NamedTuple):
    task: int
    size: str
    auxiliary: str
    shape: str

    def name(self, recipe: str = "paper") -> str:
        return f"task {self.task}, {self.size}, {self.auxiliary}, {self.shape}, {recipe}"

    def settings(self, recipe: str = "paper") -> dict[str, object]:
        layers, depth = map(int, self.shape.split("x"))
        return {"recipe": recipe, "auxiliary": self.auxiliary, "layers": layers, "depth": depth}


PUBLISHED = {
    _Cell(task, size, auxiliary, shape): figure
    for (task, size), row in _TABLE_3.items()
    for (auxiliary, shape), figure in zip(product(AUXILIARY, SHAPES), row, strict=True)
}
_HEADLINES = (
    _Cell(17, "10k", "original", "2x2"),
    _Cell(19, "10k", "original", "2x2"),
    _Cell(19, "10k", "original", "3x3"),
)
_TABLE_2 = [_Cell(task, size, "original", "2x2") for task, size in _TABLE_3]
_ALPHA_CELL = _HEADLINES[1]
_ALPHAS = {f"{_ALPHA_CELL.name()}, alpha {alpha}": alpha for alpha in (0.1, 0.9, 0.3, 0.7, 0.2, 0.4, 0.6, 0.8)}
_LANGUAGES = {"Hindi": "hn-10k", "shuffled": "shuffled-10k"}
_OPTIONS: dict[str, tuple[int, str, dict[str, object]]] = {
    "average pooling": (17, "10k", {"pooling": "average", "epochs": 20}),
    "gating": (17, "10k", {"pooling": "gating", "epochs": 20}),
    "recurrent pooling": (17, "10k", {"pooling": "recurrent", "epochs": 20, "hidden": 96}),
    "updated facts": (17, "10k", {"facts": "updated", "epochs": 20}),
    "recurrent pooling with g_match": (
        1,
        "1k",
        {"pooling": "recurrent", "answerer": "match", "hidden": 96, "epochs": 60},
    ),
    "max pooling with g_match": (1, "1k", {"answerer": "match", "hidden": 96, "epochs": 60}),
}
_SEEDS = range(3)


def plan(data: Path | None, quick: bool) -> list[Run]:
    def run(name: str, task: int, folder: str, settings: dict[str, object], seconds: float, seed: int = 0) -> Run:
        model = "memn2n" if name.startswith("memn2n") else "neural-reasoner"
        settings = settings | {"steps": 2} if quick else settings
        return Run(name, Request(model, babi_folder(data, folder), (task,), seed, settings=settings), seconds)

    def cell_run(cell: _Cell, recipe: str, seed: int = 0) -> Run:
        seconds = (15 if cell.size == "1k" else 80) * (2 if cell.shape == "3x3" else 1)
        return run(cell.name(recipe), cell.task, FOLDERS[cell.size], cell.settings(recipe), seconds, seed)

    def runs() -> Iterator[Run]:
        seeds = _SEEDS[:1] if quick else _SEEDS
        yield from (cell_run(cell, "fast", seed) for seed in seeds for cell in _HEADLINES)
        yield from (cell_run(cell, "paper") for cell in sorted(PUBLISHED, key=lambda cell: cell.size == "10k"))
        for name, (task, size, settings) in _OPTIONS.items():
            yield run(f"option, {name}", task, FOLDERS[size], settings, 25)
        for seed, (task, size) in product(seeds, [(1, "1k"), *_TABLE_3]):
            batch, seconds = (32, 8) if size == "1k" else (128, 25)
            yield run(f"memn2n, task {task}, {size}", task, FOLDERS[size], {"batch": batch}, seconds, seed)
        for (language, folder), task in product(_LANGUAGES.items(), TASKS):
            yield run(f"{language}, task {task}", task, folder, {"recipe": "fast"}, 80)
        for seed, cell in product(seeds[1:], dict.fromkeys([*_HEADLINES, *_TABLE_2])):
            yield cell_run(cell, "paper", seed)
        for name, alpha in _ALPHAS.items():
            yield run(name, _ALPHA_CELL.task, FOLDERS[_ALPHA_CELL.size], _ALPHA_CELL.settings() | {"alpha": alpha}, 80)

    return list(runs())


def tables(results: Results) -> list[Table]:
    compared = ("published", *FIGURES)
    headlines = [
        (f"{cell.task} {cell.shape}", recipe, PUBLISHED[cell], *figures(results[cell.name(recipe)]))
        for cell, recipe in product(_HEADLINES, ("paper", "fast"))
    ]
    table_3 = [
        Table(
            f"Table 3: task {task}, {size}, the paper's recipe",
            ("auxiliary", "shape", *compared),
            [
                (cell.auxiliary, cell.shape, figure, *figures(results[cell.name()]))
                for cell, figure in PUBLISHED.items()
                if (cell.task, cell.size) == (task, size)
            ],
        )
        for task, size in _TABLE_3
    ]
    alphas = [(str(alpha), *figures(results[name])) for name, alpha in (_ALPHAS | {_ALPHA_CELL.name(): 0.5}).items()]
    options = [
        (name, f"{task} {size}", *figures(results[f"option, {name}"])) for name, (task, size, _) in _OPTIONS.items()
    ]
    options.append(("memn2n", "1 1k", *figures(results["memn2n, task 1, 1k"])))
    languages = [
        (language, task, *figures(results[f"{language}, task {task}"])) for language, task in product(_LANGUAGES, TASKS)
    ]
    legend = [FIGURES_NOTE, "A shape such as 2x1 is two reasoning layers with DNNs of depth 1."]
    return [
        Table("Headline cells: 10k, recovering the original", ("task", "recipe", *compared), headlines, legend),
        _table_2(results),
        *table_3,
        _observations(results),
        Table("Alpha: task 19, 10k, 2x2, the paper's recipe", ("alpha", *FIGURES), sorted(alphas)),
        Table("Other options (2x2, fast recipe) and the baseline", ("option", "task", *FIGURES), options),
        Table("Other languages: 10k, 2x2, fast recipe", ("language", "task", *FIGURES), languages, data_note(results)),
    ]


def _table_2(results: Results) -> Table:
    rows: list[tuple[Value, ...]] = []
    for index, cell in enumerate(_TABLE_2):
        task = f"{cell.task} {cell.size}"
        rows += [(task, name, row[index], "quoted", "", "", "") for name, row in _QUOTED.items() if row[index]]
        rows.append((task, "memn2n", _MEMN2N[index], *figures(results[f"memn2n, task {cell.task}, {cell.size}"])))
        rows.append((task, "reasoner", PUBLISHED[cell], *figures(results[cell.name()])))
    note = (
        "The reasoner is 2x2, recovers the original and uses the paper's recipe. MemNet-Step and DMN (Dynamic Memory "
        "Network) are told the supporting facts in training. They are not implemented here; their figures are quoted."
    )
    return Table("Table 2", ("task", "system", "published", *FIGURES), rows, [note])


class _Claim(NamedTuple):
    """That cells score more than `least` points above the same cells with `base` put in, on average."""

    text: str
    cells: list[_Cell]
    base: dict[str, Any]
    least: int


def _claims() -> Iterator[_Claim]:
    large = [cell for cell in PUBLISHED if cell.size == "10k" and cell.auxiliary != "none"]
    for task in TASKS:
        original = [cell for cell in large if (cell.task, cell.auxiliary) == (task, "original")]
        yield _Claim(f"1. Original over none, task {task}, 10k", original, {"auxiliary": "none"}, 10)
    shallow = [_Cell(task, "1k", "abstract", "2x1") for task in TASKS]
    yield _Claim("2. Abstract over original, 2x1, 1k", shallow, {"auxiliary": "original"}, 1)
    elsewhere = [cell._replace(auxiliary="original") for cell in PUBLISHED if cell.auxiliary == "abstract"]
    elsewhere = [cell for cell in elsewhere if (cell.size, cell.shape) != ("1k", "2x1")]
    yield _Claim("2. Original near abstract elsewhere", elsewhere, {"auxiliary": "abstract"}, -1)
    deepest = [cell for cell in large if cell.shape == "3x3"]
    yield _Claim("3. 3x3 over 2x1, 10k, with recovery", deepest, {"shape": "2x1"}, 1)
    yield _Claim("3. 3x3 no worse than 2x2 there", deepest, {"shape": "2x2"}, -1)


def _observations(results: Results) -> Table:
    """Section 5.4's claims as numbers, worked out in the same way from the published table 3 and from ours."""
    ours = {cell: figure for cell in PUBLISHED if (figure := mean(results[cell.name()])) is not None}
    rows: list[tuple[Value, ...]] = []
    for claim in _claims():
        pairs = [(cell, cell._replace(**claim.base)) for cell in claim.cells]
        done = [(cell, base) for cell, base in pairs if cell in ours and base in ours]
        published = fmean(PUBLISHED[cell] - PUBLISHED[base] for cell, base in done or pairs)
        gain = fmean(ours[cell] - ours[base] for cell, base in done) if done else None
        held = "" if gain is None else "yes" if gain > claim.least else "no"
        rows.append((claim.text, f"{len(done)}/{len(pairs)}", claim.least, published, gain, held))
    note = (
        "Mean differences in points over the pairs of table 3's cells that were run. "
        "A claim held if ours is over the bar, which is our own choice."
    )
    columns = "claim", "pairs", "bar", "published", "ours", "held"
    return Table("The observations of section 5.4", columns, rows, [note])
