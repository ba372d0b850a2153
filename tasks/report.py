"""One self-contained page."""

import json
from importlib.metadata import version

import polars as pl

from hustings.evaluation.summary import headline
from hustings.files.origin import Origin
from hustings.params import Settings
from hustings.reporting.evaluation import write_report
from hustings.reporting.tone import tone_section
from schemas import align, calibrate, evaluate, files, headlines, ingest, link, score
from schemas.units import TOKENS
from tasks.stage import start


def run(settings: Settings) -> None:
    positions, figures = score.ALL_POSITIONS.read(), evaluate.FIGURES.read()
    corpus = positions.group_by("split").agg(
        manifestos=pl.len(), coded=pl.sum("coded"), elections=pl.n_unique("election"), units_scored=pl.sum("units")
    )
    tables = {
        "figures": figures,
        "codes": evaluate.CODES.read(),
        "positions": positions,
        "corpus": corpus.sort("split", descending=True),
        "weights": calibrate.WEIGHTS.read(),
        "alignment": align.ALIGNMENT.read(),
        "coverage": link.COVERAGE.read(),
        "skipped": pl.concat([ingest.SKIPPED.read(), headlines.SKIPPED.read()]),
        "headline_figures": headlines.FIGURES.read().pivot("measure", index=["subset", "n"]),
        "agreement": headlines.AGREEMENT.read(),
        "absent": pl.concat([ingest.ABSENT.read(), link.ABSENT.read()]),
    }
    facts = {
        "headline": headline(figures),
        "period": settings.period,
        "invented": Origin.read(files.ORIGIN).invented,
        "encoder": json.loads(files.ENCODER.read_bytes()),
        "truncated": sum(table.read()["truncated"].sum() for table in (TOKENS, score.ARRIVAL_TOKENS)),
        "empty_rows": sum(table.read()["empty_rows"].sum() for table in (ingest.MANIFESTOS, ingest.ARRIVALS)),
        "tone": tone_section(headlines.TONE.read(), json.loads(headlines.NOTICES.read_bytes())),
        "version": version("hustings"),
    }
    write_report(tables, facts, files.REPORT)


if __name__ == "__main__":
    start(run)
