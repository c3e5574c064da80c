"""Draws the plot of results/neural-reasoner.md from the stored runs: `python docs/draw_plots.py`.

It needs matplotlib.
"""

import json
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt

RESULTS = Path(__file__).with_name("results")
COLOURS = {"none": "#999999", "original": "#0072b2", "abstract": "#e69f00"}


def tables() -> dict[str, list[dict]]:
    command = [sys.executable, "-m", "mmcli", "reproduce", "neural-reasoner", "--report", "--json", "--store", RESULTS]
    return {table["title"]: table["rows"] for table in json.loads(subprocess.check_output(command))["tables"]}


def draw_table_3(parts: dict[str, list[dict]]) -> plt.Figure:
    figure, panels = plt.subplots(1, len(parts), sharey=True, figsize=(9, 3.4), layout="constrained")
    for panel, (title, rows) in zip(panels, parts.items(), strict=True):
        for auxiliary, colour in COLOURS.items():
            cells = [row for row in rows if row["auxiliary"] == auxiliary]
            shapes = [cell["shape"] for cell in cells]
            panel.plot(shapes, [cell["mean"] for cell in cells], "o-", color=colour, label=f"{auxiliary}, ours")
            panel.plot(shapes, [cell["published"] for cell in cells], "x:", color=colour, label="published")
        name = title.removeprefix("Table 3: ").removesuffix(", the paper's recipe")
        panel.set(title=name, xlabel="layers x depth", ylim=(0, 103))
    panels[0].set_ylabel("test accuracy, %")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return figure


def main() -> None:
    # A fixed salt and no date keep the file the same while the runs are.
    plt.rcParams |= {"svg.hashsalt": "mmcli", "svg.fonttype": "none"}
    figure = draw_table_3({title: rows for title, rows in tables().items() if title.startswith("Table 3")})
    figure.savefig(RESULTS / "table-3.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
