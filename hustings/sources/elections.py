"""What the later stages need to know of a manifesto beyond its file: its election and its hand-coded position."""

import polars as pl

from hustings.scheme.election import ELECTION
from hustings.scheme.scales import hand_rile


def describe(manifestos: pl.DataFrame, units: pl.DataFrame) -> pl.DataFrame:
    """Add `election`, and `rile_hand`: the published RILE, or else that of the manifesto's own codes."""
    counted = units.group_by("manifesto_id").agg(counted=hand_rile(pl.col("cmp_code")))
    return manifestos.join(counted, on="manifesto_id", how="left", validate="1:1").with_columns(
        election=ELECTION, rile_hand=pl.coalesce("rile_published", "counted")
    )
