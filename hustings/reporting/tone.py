"""Headlines' tone by target, outlet and week."""

import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path

import matplotlib as mpl
import polars as pl
from markupsafe import Markup
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

from hustings.reporting.charts import STYLE, svg
from hustings.reporting.colours import BLUE, ORANGE, PALE
from hustings.reporting.pages import render

TARGETS, OUTLETS, FEWEST = 6, 15, 3
"""The charts by outlet and week show the most mentioned, and no point that rests on fewer headlines than this."""
_SENTIMENTS = {"neg": ("Negative", ORANGE), "neu": ("Neutral", PALE), "pos": ("Positive", BLUE)}
_COLOURS = ("#0072b2", ORANGE, "#009e73", "#cc79a7", "#e69f00", "#59636e")


def write_page(tone: pl.DataFrame, notices: Sequence[str], path: Path) -> None:
    render("headlines.html", path, tone=tone_section(tone, notices))


def tone_section(tone: pl.DataFrame, notices: Sequence[str]) -> dict[str, object]:
    """What tone.html shows."""
    targets = tone.filter(by="target").sort("headlines", "target", descending=[True, False])
    return {"notices": notices, "targets": targets.to_dicts(), "charts": _charts(tone, targets), "fewest": FEWEST}


@mpl.rc_context(STYLE)
def _charts(tone: pl.DataFrame, targets: pl.DataFrame) -> dict[str, Markup]:
    """Inline SVG for `target`, `outlet` and `week`, less any that has nothing to show."""
    names = targets["target"].head(TARGETS).to_list()
    shown = tone.filter(pl.col("target").is_in(names), pl.col("headlines") >= FEWEST)
    charts = {}
    # The browser draws the letters, so it is no matter that matplotlib's font lacks some.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        if len(targets):
            charts["target"] = _by_target(targets.head(30))
        if len(outlets := shown.filter(by="outlet")):
            charts["outlet"] = _by_outlet(outlets, names)
        if len(weeks := shown.filter(by="week")):
            charts["week"] = _by_week(weeks, names)
    return charts


def _by_target(targets: pl.DataFrame) -> Markup:
    figure = Figure((9.5, 0.9 + 0.32 * len(targets)), layout="constrained")
    axes, left = figure.subplots(), targets["headlines"] * 0.0
    for column, (label, colour) in _SENTIMENTS.items():
        share = 100 * targets[column] / targets["headlines"]
        axes.barh(range(len(targets)), share, left=left, color=colour, label=label)
        left += share
    axes.set_yticks(range(len(targets)), [_short(name) for name in targets["target"]])
    axes.set(xlim=(0, 100), xlabel="Percentage of headlines", ylim=(len(targets) - 0.5, -0.5))
    figure.legend(frameon=False, ncols=3, loc="outside upper right")
    return svg(figure)


def _by_outlet(rows: pl.DataFrame, names: list[str]) -> Markup:
    sizes = rows.group_by("group").agg(pl.sum("headlines")).sort("headlines", "group", descending=[True, False])
    outlets = sizes["group"].head(OUTLETS).to_list()
    figure = Figure((9.5, 1 + 0.26 * len(outlets)), layout="constrained")
    panels = figure.subplots(1, len(names), sharey=True, squeeze=False)[0]
    for axes, name, colour in zip(panels, names, _COLOURS, strict=False):
        own = rows.filter(pl.col("group").is_in(outlets), target=name)
        places = [outlets.index(outlet) for outlet in own["group"]]
        axes.axvline(0, color=PALE, linewidth=1)
        axes.hlines(places, own["tone_low"], own["tone_high"], color=colour, linewidth=1)
        axes.scatter(own["tone"], places, s=18, color=colour)
        axes.set(title=_short(name, 120 // max(3, len(names))), xlim=(-1.05, 1.05), xlabel="Tone")
    panels[0].set_yticks(range(len(outlets)), [_short(outlet) for outlet in outlets])
    panels[0].set_ylim(len(outlets) - 0.5, -0.5)
    return svg(figure)


def _by_week(rows: pl.DataFrame, names: list[str]) -> Markup:
    figure = Figure((9.5, 3), layout="constrained")
    axes, lines = figure.subplots(), []
    axes.axhline(0, color=PALE, linewidth=1)
    for name, colour in zip(names, _COLOURS, strict=False):
        own = rows.filter(target=name).sort("group")
        weeks = own["group"].str.to_date("%Y-%m-%d").to_numpy()
        lines += axes.plot(weeks, own["tone"], marker="o", markersize=4, color=colour)
        axes.fill_between(weeks, own["tone_low"], own["tone_high"], color=colour, alpha=0.12, linewidth=0)
    axes.xaxis.set_major_locator(locator := AutoDateLocator())
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    axes.set(ylim=(-1, 1), ylabel="Tone", xlabel="Week beginning")
    figure.legend(lines, [_short(name) for name in names], frameon=False, loc="outside right upper")
    return svg(figure)


def _short(name: str, width: int = 32) -> str:
    return textwrap.wrap(name, width, max_lines=1, placeholder="…")[0]
