"""Find text that is used twice: re-run elections and reused platforms."""

import polars as pl

# Shorter units, such as "Education", recur in manifestos that have nothing else in common.
_MIN_LETTERS = 25


def fingerprint(text: pl.Expr) -> pl.Expr:
    """Equal for units with the same words, whatever their case, spacing and punctuation."""
    return text.str.to_lowercase().str.replace_all(r"[^\p{L}\p{N}]+", "")


def overlaps(units: pl.DataFrame) -> pl.DataFrame:
    """For each pair that shares text, the `share` of the units of `manifesto_id` that also occur in `other_id`."""
    distinct = (
        units.lazy()
        .select("manifesto_id", words=fingerprint(pl.col("text")))
        .filter(pl.col("words").str.len_chars() >= _MIN_LETTERS)
        .select("manifesto_id", pl.col("words").hash())
        .unique()
        .with_columns(size=pl.len().over("manifesto_id"))
    )
    return (
        distinct.join(distinct.select("words", other_id="manifesto_id"), on="words")
        .filter(pl.col("manifesto_id") != pl.col("other_id"))
        .group_by("manifesto_id", "other_id")
        .agg(share=pl.len() / pl.col("size").first())
        .sort("manifesto_id", "other_id")
        .collect()
    )
