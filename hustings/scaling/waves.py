"""Pair manifestos with expert surveys."""

import polars as pl

_MAX_YEARS = 3


def match_waves(manifestos: pl.DataFrame, experts: pl.DataFrame) -> pl.DataFrame:
    """Join each manifesto to its party's nearest wave within three years, and keep one manifesto a party and wave."""
    election = pl.col("election_date")
    return (
        manifestos.join(experts, on="party")
        .filter((election.dt.year() - pl.col("wave")).abs() <= _MAX_YEARS)
        # Surveys are in the field late in their year.
        .sort((election - pl.date("wave", 10, 1)).abs(), "wave", "manifesto_id")
        .unique("manifesto_id", keep="first", maintain_order=True)
        .unique(["party", "wave"], keep="first", maintain_order=True)
        .sort("manifesto_id")
    )
