"""What makes manifestos rivals at one election."""

import polars as pl

# A download's name gives the month but not the day.
ELECTION = pl.format("{} {}", "country", pl.col("election_date").dt.strftime("%Y-%m"))
