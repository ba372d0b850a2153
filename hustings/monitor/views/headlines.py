"""Tone by target, outlet and week, and the headline model's figures."""

import polars as pl
import streamlit as st

from hustings.monitor import charts, show
from hustings.monitor.results import HEADLINE_FIGURES, TONE
from hustings.monitor.snapshot import Snapshot

_TARGETS = 6
_COLUMNS: dict[str, str | tuple[str, str]] = {
    "headlines": "Headlines",
    "neg": "Negative",
    "neu": "Neutral",
    "pos": "Positive",
    "tone": ("Tone", "%+.2f"),
    "tone_low": ("From", "%+.2f"),
    "tone_high": ("To", "%+.2f"),
}


def page(snapshot: Snapshot) -> None:
    if not (results := show.published(snapshot, "This page will show the tone of headlines toward each target.")):
        return
    if not (results.has(TONE) or results.has(HEADLINE_FIGURES)):
        show.empty("These results have no headlines", "Put a table of them in the data folder's headlines/.")
    if results.has(HEADLINE_FIGURES):
        test = results.read(HEADLINE_FIGURES).filter(subset="test")
        show.tiles(
            show.Tile(f"F1, {name}", f"{f1:.3f}", f"n {n:,}") for name, f1, n in test["measure", "f1", "n"].rows()
        )
    if results.has(TONE):
        _tone(results.read(TONE))


def _tone(tone: pl.DataFrame) -> None:
    totals = tone.filter(by="target").sort("headlines", "target", descending=[True, False])
    show.note("Tone is the mean probability of positive less that of negative, with its 95% interval.")
    show.grid(totals, {"target": "Target", **_COLUMNS})
    names = totals["target"].to_list()
    chosen = tone.filter(pl.col("target").is_in(st.multiselect("Targets", names, names[:_TARGETS])))
    if len(weeks := chosen.filter(by="week")):
        st.subheader("By week", anchor=False)
        st.altair_chart(charts.tone_by_week(weeks))
    if len(outlets := chosen.filter(by="outlet")):
        st.subheader("By outlet", anchor=False)
        show.grid(outlets, {"target": "Target", "group": "Outlet", **_COLUMNS})
