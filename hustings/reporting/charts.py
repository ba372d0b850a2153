"""The pipeline report's charts, as inline SVG."""

import io
from typing import Any

import matplotlib as mpl
import polars as pl
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hustings.reporting.colours import BLUE, GREY, ORANGE

# A fixed salt and no date keep the page's bytes the same from run to run.
STYLE: Any = {
    "svg.hashsalt": "hustings",
    "svg.fonttype": "none",
    "font.family": "sans-serif",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,
}


@mpl.rc_context(STYLE)
def positions_chart(test: pl.DataFrame) -> Markup:
    """Predicted against hand-coded RILE, before and after calibration."""
    test = test.drop_nulls(["rile_hand", "rile_text"])
    figure = Figure((9.5, 4), layout="constrained")
    titles = {"rile_text": "From the text alone", "rile_calibrated": "Calibrated"}
    for axes, (column, title) in zip(figure.subplots(1, 2, sharex=True, sharey=True), titles.items(), strict=True):
        axes.axline((0, 0), slope=1, color=GREY, linewidth=1)
        for raw, colour, label in ((False, BLUE, "Hand-made units"), (True, ORANGE, "Raw text")):
            chosen = test.filter(raw_text=raw)
            axes.scatter(chosen["rile_hand"], chosen[column], s=16, color=colour, alpha=0.7, linewidths=0, label=label)
        axes.set(title=title, xlabel="Hand-coded RILE", ylabel="Predicted RILE")
    axes.legend(frameon=False)
    return svg(figure)


@mpl.rc_context(STYLE)
def languages_chart(figures: pl.DataFrame) -> Markup:
    """Accuracy by language, beside the baseline's."""
    figure = Figure((9.5, 2.8), layout="constrained")
    axes = figure.subplots()
    accuracy = figures.filter(section="sentences_by_language", metric="accuracy").sort("subset")
    for system, shift, colour, label in (
        ("hustings", -0.2, BLUE, "Hustings"),
        ("baseline", 0.2, GREY, "Averaged embeddings"),
    ):
        rows = accuracy.filter(system=system)
        axes.bar([index + shift for index in range(len(rows))], rows["value"], 0.4, color=colour, label=label)
    _name_ticks(axes, accuracy["subset"].unique(maintain_order=True))
    axes.set(ylabel="Accuracy, unseen sentences")
    figure.legend(frameon=False, ncols=2, loc="outside upper right")
    return svg(figure)


@mpl.rc_context(STYLE)
def codes_chart(codes: pl.DataFrame) -> Markup:
    """F1 of each code, commonest first."""
    codes = codes.filter(pl.col("hand") > 0).sort("hand", "code", descending=[True, False])
    figure = Figure((9.5, 2.8), layout="constrained")
    axes = figure.subplots()
    axes.bar(range(len(codes)), codes["f1"], color=BLUE)
    _name_ticks(axes, codes["code"], rotation=90)
    axes.set(ylabel="F1", xlabel="Codes, from the commonest to the rarest", ylim=(0, 1))
    return svg(figure)


def _name_ticks(axes: Axes, names: pl.Series, rotation: int = 0) -> None:
    axes.set_xticks(range(len(names)), names.to_list(), rotation=rotation)
    axes.margins(x=0.01)


def svg(figure: Figure) -> Markup:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])
