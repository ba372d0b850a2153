"""What the later stages need to know of a manifesto beyond its file: its election and its hand-coded position."""

import polars as pl

from hustings.scheme.codes import LEFT, RIGHT


def hand_rile(code: pl.Expr) -> pl.Expr:
    """RILE over the units that have a code, or null if none has."""
    return 100 * (code.is_in(RIGHT).cast(pl.Int64) - code.is_in(LEFT).cast(pl.Int64)).mean()


def describe(manifestos: pl.DataFrame, units: pl.DataFrame) -> pl.DataFrame:
    """Add `election`, and `rile_hand`: the published RILE, or else that of the manifesto's own codes."""
    counted = units.group_by("manifesto_id").agg(counted=hand_rile(pl.col("cmp_code")))
    return manifestos.join(counted, on="manifesto_id", how="left", validate="1:1").with_columns(
        election=pl.format("{} {}", "country", pl.col("election_date").dt.strftime("%Y-%m")),
        rile_hand=pl.coalesce("rile_published", "counted"),
    )
