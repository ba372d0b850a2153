"""Later manifestos against the training period."""

from pathlib import Path

import polars as pl
import streamlit as st

from hustings.monitor import charts, drift, show
from hustings.monitor.results import POSITIONS, SENTENCES, Results
from hustings.monitor.snapshot import Snapshot

_TITLES = {"language": "Language mix", "length": "Unit length", "confidence": "Confidence", "code": "Code shares"}
_MANIFESTOS: dict[str, str | tuple[str, str]] = {
    "manifesto_id": "Manifesto",
    "party_name": "Party",
    "language": "Language",
    "units": "Units",
    "length": ("Median length", "%.0f"),
    "confidence": ("Mean confidence", "%.2f"),
    "code_distance": ("Code distance", "%.2f"),
    "unusual": "Unusual",
}


def page(snapshot: Snapshot) -> None:
    promise = "This page will compare the language, unit length, codes and confidence of new manifestos with training."
    if not (results := show.published(snapshot, promise)):
        return
    positions = results.read(POSITIONS)
    training, groups = positions.filter(split="train")["manifesto_id"], _groups(positions)
    if not groups:
        show.empty("No manifesto is later than the training period", "Add one to the data folder, and run again.")
        return
    chosen = groups[st.selectbox("Manifestos", groups, width=420)]
    if "new" not in positions["split"]:
        show.note("No manifesto is later than the test period yet, so the test period stands in for new ones.")
    histograms, manifestos = _measured(results.folder, _edited(results))
    shares = {measure: drift.shares(histogram, training, chosen) for measure, histogram in histograms.items()}
    manifestos = manifestos.filter(pl.col("manifesto_id").is_in(chosen.implode()))
    unusual = len(manifestos.filter(pl.col("unusual") != ""))
    show.tiles(
        [
            show.Tile(
                "Unusual manifestos", f"{unusual:,} of {len(chosen):,}", f"Against {len(training):,} in training"
            ),
            *(
                show.Tile(title, show.number(drift.distance(shares[measure]), ".2f"), "Distance, from 0 to 1")
                for measure, title in _TITLES.items()
            ),
        ]
    )
    _charts(shares)
    st.subheader("Each manifesto", anchor=False)
    show.note("Unusual is outside the range of 95% of the training manifestos. Short ones often are, by chance.")
    show.grid(manifestos, _MANIFESTOS)


def _groups(positions: pl.DataFrame) -> dict[str, pl.Series]:
    later = positions.filter(pl.col("split") != "train").sort("election_date", descending=True)
    groups = {
        "New: after the test period": later.filter(split="new"),
        "The test period": later.filter(split="test"),
        **{election: rows for (election,), rows in later.partition_by("election", as_dict=True).items()},
    }
    return {name: rows["manifesto_id"] for name, rows in groups.items() if len(rows)}


def _edited(results: Results) -> list[int]:
    return [path.stat().st_mtime_ns for path in sorted(results.folder.glob("outputs/*.parquet"))]


@st.cache_resource(max_entries=2, show_spinner=False)
def _measured(folder: Path, edited: list[int]) -> tuple[dict[str, pl.DataFrame], pl.DataFrame]:
    """`edited` only keys the cache."""
    results = Results(folder)
    units, positions = drift.unit_measures(results.scan(SENTENCES)), results.read(POSITIONS)
    histograms = drift.histograms(units, positions)
    return histograms, drift.manifesto_drift(units, histograms["code"], positions)


def _charts(shares: dict[str, pl.DataFrame]) -> None:
    axes = {
        "language": "Language, by manifestos",
        "length": f"Characters, in steps of {drift.LENGTH_STEP} up to {drift.LENGTH_CAP} or more",
        "confidence": "The code's probability, in steps of 10%",
    }
    for column, (measure, axis) in zip(st.columns(3, gap="medium"), axes.items(), strict=True):
        column.subheader(_TITLES[measure], anchor=False)
        column.altair_chart(charts.paired_shares(shares[measure].with_columns(name="bin"), axis))
    st.subheader(_TITLES["code"], anchor=False)
    named = shares["code"].with_columns(name=show.named_codes("bin"))
    st.altair_chart(charts.paired_shares(named, "Predicted code", angle=-90))
