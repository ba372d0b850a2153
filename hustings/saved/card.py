"""A model card for a released model."""

from pathlib import Path

import polars as pl

from hustings.saved.model import FORMAT, Description
from hustings.settings import PeriodSettings


def model_card(description: Description, figures: pl.DataFrame, period: PeriodSettings) -> str:
    """`figures` is the evaluation of the chronological model, which has the same design."""
    data = description.data

    def figure(digits: int, **key: str) -> str:
        found = figures.filter(**key)
        return f"{found['value'][0]:.{digits}f}" if len(found) else "not tested"

    languages = [
        f"| {language} | {units:,} | "
        + " | ".join(
            figure(3, section="sentences_by_language", subset=language, system="hustings", metric=metric)
            for metric in ("accuracy", "top3", "macro_f1")
        )
        + " |"
        for language, units in data.coded_units.items()
    ]
    rile = {"section": "rile", "subset": "main", "system": "rile_text"}
    source = "The data is invented." if data.invented else "The codes are the work of the Manifesto Project's coders."
    return (
        Path(__file__)
        .with_suffix(".md")
        .read_text(encoding="utf-8")
        .format(
            format=FORMAT,
            design=_design(description),
            encoder=description.encoder.model,
            data=data,
            source=source,
            citations="\n".join(f"- {citation}" for citation in data.citations),
            period=period,
            languages="\n".join(languages),
            rho=figure(3, **rile, metric="rho"),
            error=figure(1, **rile, metric="mean_error"),
        )
    )


def _design(description: Description) -> str:
    if description.tuning is None:
        return f"It averages {description.networks} networks over vectors from the frozen encoder"
    layers = f"first {description.tuning.depth} layers of the " if description.tuning.depth else ""
    return f"It is one network, trained together with a low-rank change to the {layers}encoder"
