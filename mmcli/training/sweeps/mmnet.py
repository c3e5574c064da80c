"""Tables 1 to 3 of the mmNet paper, with as many seeds as it used."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mmcli.checkpoint import Checkpoint
from mmcli.errors import InputError
from mmcli.logic.grammar import parse
from mmcli.logic.mmnet.datasets import BIG, MANY, SMALL, shallow_sentences
from mmcli.logic.mmnet.explanation import count_exact_encodings, encodings, has_encoder
from mmcli.logic.mmnet.network import PaperNetwork
from mmcli.training.registry import Request
from mmcli.training.sweeps.report import FIGURES, FIGURES_NOTE, Table, Value, figures
from mmcli.training.sweeps.runs import Run
from mmcli.training.sweeps.store import Result, Results

_QUICK_STEPS = 20
_SHOWN = ("x2 or x1", "not x1", "x5", "x1 and x5", "x3 and x2", "x1 and x3", "not x3", "x1")  # the paper's table 3


@dataclass(frozen=True)
class Cell:
    model: str
    dataset: str
    published: float | None
    seconds: float
    order: str = "listed"

    @property
    def size(self) -> str:
        return self.dataset.rpartition("-")[2]

    @property
    def name(self) -> str:
        return f"table 2, {self.model}, {self.order}" if self.dataset == MANY else f"table 1, {self.model}, {self.size}"

    @property
    def seeds(self) -> int:
        return 3 if self.dataset == BIG else 6


_TABLE_1 = [
    Cell("lstm", SMALL, 100.0, 8),
    Cell("single-no-scores", SMALL, 96.84, 4),
    Cell("single", SMALL, 100.0, 4),
    Cell("lstm", BIG, 99.80, 250),
    Cell("single", BIG, 99.96, 70),
]
_TABLE_2 = [
    Cell("seq2seq", MANY, 99.70, 7),
    Cell("seq2seq-tags", MANY, 99.70, 7),
    Cell("seq2seq-symbols", MANY, 99.95, 15),
    Cell("multi-direct", MANY, 100.0, 15),
    Cell("multi-combination", MANY, 99.67, 11),
]
_SORTED = [Cell(cell.model, MANY, None, cell.seconds, "sorted") for cell in _TABLE_2]
_CLAIMS = {"single-no-scores": "yes", "single": "yes", "multi-direct": "no", "multi-combination": "yes"}


def plan(data: Path | None, quick: bool) -> list[Run]:
    if data is not None:
        raise InputError("mmnet makes its own data sets, so it takes no --data")
    runs = []
    for cell in sorted(_TABLE_1 + _TABLE_2 + _SORTED, key=lambda cell: cell.dataset == BIG):
        settings = {"order": cell.order} | ({"steps": _QUICK_STEPS} if quick else {})
        for seed in range(1 if quick else cell.seeds):
            request = Request(cell.model, Path(cell.dataset), seed=seed, settings=settings)
            runs.append(Run(cell.name, request, 1 if quick else cell.seconds, describe))
    return runs


def describe(checkpoint: Checkpoint) -> dict[str, Any]:
    network = PaperNetwork(checkpoint)
    if not has_encoder(network) or network.reach.depth > 1:
        return {}
    sentences = shallow_sentences(network.variables)
    shown = encodings(network, [parse(text) for text in _SHOWN], network.variables)
    return {
        "encoded_exactly": count_exact_encodings(network, sentences) / len(sentences),
        "rows": {encoding.sentence: [_spell(**asdict(row)) for row in encoding.rows] for encoding in shown},
    }


def tables(results: Results) -> list[Table]:
    inside = [cell for cell in _TABLE_1 + _TABLE_2 if cell.model in _CLAIMS and cell.dataset != BIG]
    return [
        Table(
            "Table 1: one mental model",
            ("model", "data", "published", *FIGURES),
            [(cell.model, cell.size, cell.published, *figures(results[cell.name])) for cell in _TABLE_1],
            [FIGURES_NOTE],
        ),
        Table(
            "Table 2: many mental models",
            ("model", "published", *FIGURES),
            [(cell.model, cell.published, *figures(results[cell.name])) for cell in _TABLE_2],
            ["Trained on labels in the order in which the inference layer makes them, which suits the mmNets."],
        ),
        Table(
            "Table 2 again, with labels in sorted order",
            ("model", *FIGURES),
            [(cell.model, *figures(results[cell.name])) for cell in _SORTED],
        ),
        Table(
            "Table 3: the encoder's rounded rows",
            ("model", "sub-sentence", "row 1", "row 2", "row 3"),
            [row for cell in inside for row in _encoder_rows(cell.model, results[cell.name])],
            ["The first seed. A row gives x1 to x5 as T (true), F (false) or n (none), and then its score."],
        ),
        Table(
            "Table 3 in figures: are there mental models inside?",
            ("model", "published", *FIGURES),
            [
                (
                    cell.model,
                    _CLAIMS[cell.model],
                    *figures(results[cell.name], lambda r: r.notes.get("encoded_exactly")),
                )
                for cell in inside
            ],
            ["The % of the 60 sub-sentences whose rows with a score of 0.5 or more cover exactly the right worlds."],
        ),
    ]


def _spell(values: list[int], score: float | None) -> str:
    return "".join("nTF"[value] for value in values) + ("" if score is None else f" {round(score)}")


def _encoder_rows(model: str, results: list[Result]) -> list[tuple[Value, ...]]:
    stored = results[0].notes.get("rows", {}) if results else {}
    return [(model, sentence, *stored.get(sentence, [None] * 3)) for sentence in _SHOWN]
