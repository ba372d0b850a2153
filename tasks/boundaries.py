"""Learn, from the training period's hand-made units, the boundaries that rules miss."""

import polars as pl

from hustings.params import Settings
from hustings.text.splitter import fit_splitter
from schemas import files, ingest
from tasks.stage import start


def run(settings: Settings) -> None:
    documents = cut_by_coders(ingest.HAND_UNITS.read()).filter(pl.col("election_date") < settings.period.test_start)
    fit_splitter(documents["text", "language"].rows(), settings.boundaries.regularisation).save(files.SPLITTER)


def cut_by_coders(units: pl.DataFrame) -> pl.DataFrame:
    """Each coded manifesto, with its units as a list. The rows of an uncoded table may be sentences or paragraphs."""
    coded = units.filter(pl.col("cmp_code").is_not_null().any().over("manifesto_id"))
    return coded.group_by("manifesto_id", maintain_order=True).agg("text", pl.first("language", "election_date"))


if __name__ == "__main__":
    start(run)
