"""From results by manifesto to figures by run."""

import polars as pl

MICRO_F1 = pl.sum("correct") / pl.sum("coded_units")


def micro_f1(results: pl.DataFrame) -> pl.DataFrame:
    """`system`, `run`, `column` and `value`, with a column for each language and one for all sentences."""
    coded = results.filter(pl.col("coded_units") > 0).sort("language", maintain_order=True)
    both = pl.concat([coded.with_columns(language=pl.lit("All")), coded])
    return both.group_by("system", "run", column="language", maintain_order=True).agg(value=MICRO_F1)


def correlations(results: pl.DataFrame, truth: str, prefix: str = "") -> pl.DataFrame:
    return (
        results.drop_nulls(["rile", truth])
        .group_by("system", "run", maintain_order=True)
        .agg(
            pl.corr("rile", truth).alias(f"{prefix}r"), pl.corr("rile", truth, method="spearman").alias(f"{prefix}rho")
        )
        .unpivot(index=["system", "run"], variable_name="column")
    )
