"""Parties over time, the three estimates, and the rules."""

from functools import partial

import polars as pl
import streamlit as st

from hustings.monitor import charts, show
from hustings.monitor.positions import SCALES, estimates, parties, with_labels
from hustings.monitor.results import EFFECTS, POSITIONS, Results
from hustings.monitor.snapshot import Snapshot
from hustings.reporting.families import FAMILIES

_CALIBRATED, _TEXT, _HAND = list(SCALES)[:3]
_FIRST_PARTIES = 6
_FAMILIES = {family: name[0].upper() + name[1:] for family, name in FAMILIES.items()}


def page(snapshot: Snapshot) -> None:
    if not (results := show.published(snapshot, "This page will show each party's position over time.")):
        return
    positions = with_labels(results.read(POSITIONS))
    countries = positions["country"].unique().sort().to_list()
    latest = positions.sort("election_date", "country")["country"][-1]
    country = st.selectbox("Country", countries, countries.index(latest), width=420)
    positions = positions.filter(country=country)
    show.tabs(
        {
            "Over time": partial(_over_time, positions),
            "Against hand codes": partial(_against_hand, positions),
            "Rules": partial(_rules, positions, results),
        }
    )


def _over_time(positions: pl.DataFrame) -> None:
    left, right = st.columns([1, 3])
    scale, names = left.selectbox("Scale", SCALES), parties(positions)
    chosen = right.multiselect("Parties", names, names[:_FIRST_PARTIES])
    shown = estimates(positions.filter(pl.col("label").is_in(chosen)), scale)
    if len(shown):
        st.altair_chart(charts.over_elections(shown, "label", scale, height=440))
        show.note("Hand-coded RILE has no interval." if scale == _HAND else "Bands are 90% intervals.")
    else:
        show.empty("Nothing to draw", "Choose a party that has a position on this scale.")


def _against_hand(positions: pl.DataFrame) -> None:
    own = positions.filter(label=st.selectbox("Party", parties(positions), width=420)).sort("election_date")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("This party", anchor=False)
        if len(shown := estimates(own, _CALIBRATED, _TEXT, _HAND)):
            st.altair_chart(charts.over_elections(shown, "scale", "RILE", height=340))
        else:
            show.empty("This party has no position", "None of its units could be scored.")
    with right:
        st.subheader("All parties of the country", anchor=False)
        hand = positions.select("manifesto_id", "rile_hand").drop_nulls()
        if len(shown := estimates(positions, _CALIBRATED, _TEXT).join(hand, on="manifesto_id")):
            st.altair_chart(charts.against_hand(shown))
        else:
            show.empty("No manifesto of this country has a hand-coded RILE")
    rows = (
        (
            *(row["manifesto_id"], row["election_date"], row["split"], row["units"]),
            *(show.number(row[name], ".1f") for name in ("rile_text", "rile_calibrated", "rile_hand")),
            _model(row),
        )
        for row in own.to_dicts()
    )
    headings = ("Manifesto", "Election", "Split", "Units", "Text alone", "Calibrated", "Hand-coded", "Scored by")
    show.table(headings, rows, "Manifestos")


def _model(row: dict[str, object]) -> str:
    if not row.get("model"):
        return "not recorded"
    return f"{row['model']} {row['model_version']}" + (", which saw a near copy" if row["seen_by_model"] else "")


def _rules(positions: pl.DataFrame, results: Results) -> None:
    ordered = positions.sort("election_date", "label", descending=[True, False])
    rows = {row["manifesto_id"]: row for row in ordered.to_dicts()}
    row = rows[st.selectbox("Manifesto", rows, format_func=lambda name: f"{rows[name]['party_name']} · {name}")]
    text, calibrated = row["rile_text"], row["rile_calibrated"]
    if text is None or calibrated is None:
        show.empty("This manifesto has no position", "None of its units could be scored.")
        return
    interval = " to ".join(show.number(row[end], ".1f") for end in ("rile_low", "rile_high"))
    show.tiles(
        [
            show.Tile("From the text alone", f"{text:.1f}", f"Scored by: {_model(row)}"),
            show.Tile("Moved by the rules", f"{calibrated - text:+.2f}"),
            show.Tile("Calibrated", f"{calibrated:.1f}", f"90% interval: {interval}"),
            show.Tile("Hand-coded", show.number(row["rile_hand"], ".1f")),
        ]
    )
    if not results.has(EFFECTS):
        show.empty("These results do not say which rules moved a manifesto", "Those of the next hustings run will.")
        return
    effects = results.read(EFFECTS).filter(pl.col("effect") != 0, manifesto_id=row["manifesto_id"])
    if len(effects):
        named = effects.select("effect", rules=pl.col("family").replace(_FAMILIES))
        st.altair_chart(charts.rule_effects(named.sort(pl.col("effect").abs(), descending=True)))
        show.note(
            "Each bar is the position less its value with those rules off. Rules interact, so bars need not add up."
        )
    else:
        show.empty("No single family of rules moved this manifesto")
