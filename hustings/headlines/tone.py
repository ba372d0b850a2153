"""Score each mention, and sum up by target, outlet and week."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy.special import stdtrit

from hustings.headlines.inputs import one_spelling
from hustings.headlines.labels import LABELS, SHARES
from hustings.headlines.mentions import Finder, Pair

GROUPINGS = ("target", "outlet", "week")


def sentiments(headlines: pl.DataFrame, finder: Finder, score: Callable[[Sequence[Pair]], np.ndarray]) -> pl.DataFrame:
    """A row for each headline and each target that it mentions, in the order of the headlines."""
    found = [
        (row, target, pair)
        for row, headline in enumerate(headlines["headline"])
        for target, pair in finder.pairs(headline or "").items()
    ]
    probabilities = score([pair for *_, pair in found])
    rows = headlines.with_columns(one_spelling(headlines["outlet"]))[[row for row, *_ in found]]
    return rows.select("headline").with_columns(
        pl.Series("target", [target for _, target, _ in found], pl.String),
        pl.Series("sentiment", [LABELS[best] for best in probabilities.argmax(axis=1)], pl.String),
        pl.Series("probability", probabilities.max(axis=1).round(4)),
        *(pl.Series(name, column) for name, column in zip(SHARES, probabilities.round(4).T, strict=True)),
        *rows.drop("headline"),
    )


def tone(sentiment: pl.DataFrame) -> pl.DataFrame:
    """The mean of P(positive) less P(negative), with a 95% t interval. A week is named by its Monday."""
    groups = {"target": pl.lit("all"), "outlet": pl.col("outlet"), "week": pl.col("date").dt.truncate("1w")}
    net = pl.col("positive") - pl.col("negative")
    table = pl.concat(
        sentiment.with_columns(by=pl.lit(by), group=groups[by].cast(pl.String))
        .drop_nulls("group")
        .group_by("by", "target", "group")
        .agg(
            pl.len().cast(pl.Int64).alias("headlines"),
            *((pl.col("sentiment") == label).sum().cast(pl.Int64).alias(label.lower()) for label in LABELS),
            tone=net.mean().round(4),
            error=net.std() / pl.len().sqrt(),
        )
        .sort("target", "group")
        for by in GROUPINGS
    )
    reach = table["error"] * stdtrit(table["headlines"].to_numpy() - 1, 0.975)
    return table.drop("error").with_columns(
        tone_low=(pl.col("tone") - reach).clip(-1, 1).round(4), tone_high=(pl.col("tone") + reach).clip(-1, 1).round(4)
    )
