"""Which units count, under the evaluation protocol."""

import polars as pl

from hustings.splitting.repeats import fingerprint


def evaluated_units(sentences: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """The coded units of the test period. `seen` marks those whose words occur as a unit in the training period."""
    words = fingerprint(pl.col("text"))
    training = sentences.filter(split="train").select(words).to_series().implode()
    return (
        sentences.filter(pl.col("cmp_code").is_not_null(), split="test")
        .with_columns(seen=words.is_in(training))
        .join(
            documents.select("manifesto_id", "election", "language", "new_party"),
            on="manifesto_id",
            validate="m:1",
            maintain_order="left",
        )
    )


def coded_documents(sentences: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """Each coded test manifesto with its hand-made units as a list, less those that repeat a training manifesto."""
    chosen = documents.filter("coded", ~pl.col("repeats_training"), split="test").select(
        "manifesto_id", "election", "language"
    )
    return (
        sentences.group_by("manifesto_id", maintain_order=True)
        .agg("text")
        .join(chosen, on="manifesto_id", maintain_order="left")
    )
