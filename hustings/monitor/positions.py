"""Parties and their positions."""

import polars as pl

# The column of each estimate, with the stem of its interval's columns.
SCALES = {
    "RILE, calibrated": ("rile_calibrated", "rile"),
    "RILE from the text alone": ("rile_text", "rile_text"),
    "RILE, hand-coded": ("rile_hand", None),
    "Left-right": ("left_right", "left_right"),
    "Economic": ("economic", "economic"),
    "Social": ("social", "social"),
    "EU": ("eu", "eu"),
}


def with_labels(positions: pl.DataFrame) -> pl.DataFrame:
    """`label` is a party's latest name, with its id where two parties of a country share one."""
    latest = pl.col("party_name").sort_by("election_date").last().over("party")
    shared = pl.col("party").n_unique().over("country", "label") > 1
    return positions.with_columns(label=latest).with_columns(
        label=pl.when(shared).then(pl.format("{} ({})", "label", "party")).otherwise("label")
    )


def parties(positions: pl.DataFrame) -> list[str]:
    """Labels, first those of the latest election and among them those with the most manifestos."""
    ranked = positions.group_by("label").agg(pl.max("election_date"), pl.len())
    return ranked.sort("election_date", "len", "label", descending=[True, True, False])["label"].to_list()


def estimates(positions: pl.DataFrame, *scales: str) -> pl.DataFrame:
    """A row for each manifesto and each of `scales` on which it has a `value`, with `low` and `high`."""
    frames = []
    for scale in scales:
        column, stem = SCALES[scale]
        ends = {end: pl.col(f"{stem}_{end}") if stem else pl.lit(None, pl.Float64) for end in ("low", "high")}
        frames.append(
            positions.select("manifesto_id", "label", "election_date", scale=pl.lit(scale), value=column, **ends)
        )
    return pl.concat(frames).drop_nulls("value")
