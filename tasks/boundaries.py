"""Learn, from the training period's hand-made units, the boundaries that rules miss."""

import polars as pl

from hustings.params import Settings
from hustings.text.splitter import fit_splitter
from schemas import files, ingest
from tasks.stage import start


def run(settings: Settings) -> None:
    # The rows of an uncoded table may be sentences or paragraphs, which no coder has cut.
    by_coders = pl.col("cmp_code").is_not_null().any().over("manifesto_id")
    units = ingest.HAND_UNITS.read().filter(by_coders, pl.col("election_date") < settings.period.test_start)
    documents = units.group_by("manifesto_id", maintain_order=True).agg("text", pl.col("language").first())
    splitter = fit_splitter(documents.select("text", "language").rows(), settings.boundaries.regularisation)
    files.SPLITTER.parent.mkdir(parents=True, exist_ok=True)
    splitter.save(files.SPLITTER)


if __name__ == "__main__":
    start(run)
