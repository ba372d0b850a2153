"""Boundary F1 in each language, with and without its hand-made units: `python -m benchmarks.boundaries WORKSPACE`."""

import sys
from pathlib import Path

import polars as pl

from hustings.evaluation.sentences import boundary_counts
from hustings.text.splitter import Splitter, fit_splitter
from hustings.workspace.params import load_settings
from schemas.ingest import HAND_UNITS
from tasks.boundaries import cut_by_coders


def main(workspace: Path) -> None:
    settings = load_settings(workspace / "params.yaml")
    documents = cut_by_coders(pl.read_parquet(workspace / HAND_UNITS.file))
    training = documents.filter(pl.col("election_date") < settings.period.test_start)
    test = documents.filter(pl.col("election_date").is_between(settings.period.test_start, settings.period.test_end))

    def fitted(chosen: pl.DataFrame) -> Splitter:
        return fit_splitter(chosen["text", "language"].rows(), settings.boundaries.regularisation)

    seen, rows = fitted(training), []
    for language in test["language"].unique().sort():
        left_out = fitted(training.filter(pl.col("language") != language))
        for system, splitter in {"rules": None, "left out": left_out, "seen": seen}.items():
            right, found, made = boundary_counts(test.filter(language=language), splitter).sum(axis=0)
            rows.append({"language": language, "system": system, "twice_right": 2 * right, "both": found + made})
    counts = pl.concat([pl.DataFrame(rows), pl.DataFrame(rows).with_columns(language=pl.lit("All"))])
    f1 = counts.group_by("language", "system", maintain_order=True).agg(f1=pl.sum("twice_right") / pl.sum("both"))
    with pl.Config(tbl_rows=-1, float_precision=3, tbl_formatting="MARKDOWN"):
        print(f1.pivot("system", index="language"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
