"""Read the data folder's headlines."""

import polars as pl

from hustings.files.origin import Origin
from hustings.files.write import write_json
from hustings.headlines.corpus import read_corpus
from hustings.params import Settings
from hustings.sources.origin import is_invented
from hustings.workspace.layout import DATA
from schemas import headlines
from tasks.stage import start


def run(_: Settings) -> None:
    corpus = read_corpus(DATA)
    headlines.LABELLED.write(corpus.labelled.with_columns(row=pl.int_range(pl.len())))
    headlines.UNLABELLED.write(corpus.unlabelled)
    headlines.ALIASES.write_rows(
        {(target, name) for target, names in corpus.targets.items() for name in (target, *names)}
    )
    headlines.SKIPPED.write_rows({(f"headlines/{file}", reason) for file, reason in corpus.skipped})
    agreement = set()
    if merged := corpus.merged:
        alphas = {"ordinal": merged.ordinal_alpha, "nominal": merged.nominal_alpha}
        agreement = {(level, alpha, len(merged.labels) + merged.ties) for level, alpha in alphas.items()}
        print(merged.summary())
    headlines.AGREEMENT.write_rows(agreement)
    write_json(Origin(invented=is_invented(DATA)).model_dump(), headlines.ORIGIN)
    if len(corpus.labelled) or len(corpus.unlabelled):
        print(f"Read {len(corpus.labelled):,} labelled targets, and {len(corpus.unlabelled):,} headlines to score.")
    for file, reason in corpus.skipped:
        print(f"Skipped in headlines/{file}: {reason}")


if __name__ == "__main__":
    start(run)
