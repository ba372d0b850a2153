"""A sweep as lines with error bars."""

from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

from hustings.files.write import replacing


def line_chart(figures: pl.DataFrame, path: Path) -> None:
    """A chart for each `row` and `panel`, with a line for each `column`: the mean and deviation of `value` by `x`."""
    rows, panels = (figures[name].unique(maintain_order=True).to_list() for name in ("row", "panel"))
    figure = Figure((2.5 + 2.3 * len(panels), 1 + 2 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), len(panels), sharex="col", sharey="row", squeeze=False)
    points = figures.group_by("row", "panel", "column", "x", maintain_order=True).agg(
        pl.mean("value"), deviation=pl.std("value").fill_null(0)
    )
    for (row, panel, column), line in points.partition_by("row", "panel", "column", as_dict=True).items():
        axes = grid[rows.index(row), panels.index(panel)]
        axes.errorbar(line["x"], line["value"], line["deviation"], marker="o", markersize=4, capsize=3, label=column)
        axes.set(xlabel=panel, ylabel=row, xticks=line["x"])
        axes.label_outer()
        axes.spines[["top", "right"]].set_visible(False)
        if column != row:
            axes.legend(frameon=False)
    with replacing(path) as draft:
        figure.savefig(draft, format="png", dpi=110)
