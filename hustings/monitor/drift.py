"""How later manifestos differ from those of the training period.

Both sides use predicted codes, each from networks that never saw the manifesto, so that like meets like.
"""

import polars as pl

LENGTH_STEP, LENGTH_CAP = 25, 400
_PERCENT_STEP = 10
_TAIL = 0.025


def unit_measures(sentences: pl.LazyFrame) -> pl.DataFrame:
    """All that drift needs of each unit, without its text. Headings count in no position, and not here."""
    return (
        sentences.select(
            pl.col("manifesto_id", "predicted_code").cast(pl.Categorical),
            "probability",
            "scored",
            length=pl.col("text").str.len_chars(),
        )
        .filter("scored")
        .collect(engine="streaming")
    )


def histograms(units: pl.DataFrame, positions: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """For each measure: manifesto_id, `bin` and its count `n`. Languages count manifestos, and the rest units."""
    bins = {
        "length": pl.col("length").clip(0, LENGTH_CAP) // LENGTH_STEP * LENGTH_STEP,
        "confidence": (pl.col("probability") * 100).cast(pl.Int32).clip(0, 99) // _PERCENT_STEP * _PERCENT_STEP,
        "code": pl.col("predicted_code"),
    }
    counted = {
        measure: units.group_by("manifesto_id", bin=value).len("n").cast({pl.Categorical: pl.String})
        for measure, value in bins.items()
    }
    return {"language": positions.select("manifesto_id", bin="language", n=1), **counted}


def shares(histogram: pl.DataFrame, training: pl.Series, chosen: pl.Series) -> pl.DataFrame:
    """The share of each `bin` among the `training` manifestos and among the `chosen` ones."""
    sides = {"training": training, "chosen": chosen}
    counts = histogram.group_by("bin").agg(
        pl.col("n").filter(pl.col("manifesto_id").is_in(names.implode())).sum().alias(side)
        for side, names in sides.items()
    )
    return (
        counts.filter(pl.sum_horizontal(*sides) > 0)
        .with_columns((pl.col(*sides) / pl.col(*sides).sum()).fill_nan(None))
        .sort("bin")
    )


def distance(shares: pl.DataFrame) -> float | None:
    """Total variation: the share that would have to change its bin for the two to agree. None if one is empty."""
    gaps = (shares["chosen"] - shares["training"]).abs().drop_nulls()
    return float(gaps.sum()) / 2 if len(gaps) else None


def manifesto_drift(units: pl.DataFrame, codes: pl.DataFrame, positions: pl.DataFrame) -> pl.DataFrame:
    """Each manifesto's own measures. `unusual` says where they leave the range of 95% of the training manifestos."""
    training = positions.filter(split="train")["manifesto_id"]
    usual = shares(codes, training, training).select("bin", "training")
    own = pl.col("n") / pl.col("n").sum()
    distances = (
        codes.join(usual, on="bin", how="left")
        .group_by("manifesto_id")
        .agg(code_distance=(own - pl.col("training").fill_null(0)).clip(lower_bound=0).sum())
    )
    measures = (
        units.group_by("manifesto_id")
        .agg(length=pl.median("length"), confidence=pl.mean("probability"))
        .cast({"manifesto_id": pl.String})
    )

    def bound(column: str, quantile: float) -> pl.Expr:
        return pl.col(column).filter(pl.col("split") == "train").quantile(quantile, "linear")

    flags = {
        "no scored unit": pl.col("units") == 0,
        "language without training codes": ~pl.col("language_trained"),
        "short units": pl.col("length") < bound("length", _TAIL),
        "long units": pl.col("length") > bound("length", 1 - _TAIL),
        "low confidence": pl.col("confidence") < bound("confidence", 2 * _TAIL),
        "unusual codes": pl.col("code_distance") > bound("code_distance", 1 - 2 * _TAIL),
    }
    named = [pl.when(flag).then(pl.lit(name)) for name, flag in flags.items()]
    return (
        positions.join(measures, on="manifesto_id", how="left", validate="1:1")
        .join(distances, on="manifesto_id", how="left", validate="1:1")
        .select(
            *("manifesto_id", "party_name", "language", "units", "length", "confidence", "code_distance"),
            unusual=pl.concat_str(named, separator=", ", ignore_nulls=True),
        )
        .sort(pl.col("unusual") == "", "confidence", "manifesto_id")
    )
