"""A model card for a released model."""

import polars as pl

from hustings.saved.model import FORMAT, Description
from hustings.settings import PeriodSettings

_LIMITS = """\
## Limits

- A sentence's code is often wrong, as trained coders' codes often differ. Use shares and positions of whole documents,
  and check a sample with `hustings audit`.
- It learned from party manifestos. Speeches, coalition agreements and posts have not been tested.
- It reads other languages through the encoder alone, less well. Their documents are flagged and get wider intervals.
- Rare categories are often missed, and handbook 5's subcategories are not predicted.
- It has seen the manifestos above, so its scores for them are no test of it.
- The folder holds weights and settings, and no text.
"""


def model_card(description: Description, figures: pl.DataFrame, period: PeriodSettings) -> str:
    """`figures` is the evaluation of the chronological model, which has the same design."""
    data = description.data

    def figure(digits: int = 3, **key: str) -> str:
        found = figures.filter(**key)
        return f"{found['value'][0]:.{digits}f}" if len(found) else "not tested"

    languages = [
        f"| {language} | {units:,} | "
        + " | ".join(
            figure(section="sentences_by_language", subset=language, system="hustings", metric=metric)
            for metric in ("accuracy", "top3", "macro_f1")
        )
        + " |"
        for language, units in data.coded_units.items()
    ]
    rile = {"section": "rile", "subset": "main", "system": "rile_text"}
    source = "The data is invented." if data.invented else "The codes are the work of the Manifesto Project's coders."
    return "\n".join(
        [
            "# Model card",
            "",
            f"Codes sentences into the 57 categories of handbook 4, and places documents. Format {FORMAT}. It averages",
            f"{description.networks} networks over vectors from the frozen encoder",
            f"`{description.encoder.model}`.",
            "",
            "## Training data",
            "",
            f"{data.manifestos} manifestos from {data.first_year} to {data.last_year}: {data.coded_manifestos} with sentence codes, and the rest",
            f"through their RILE. {source}",
            "",
            *(f"- {citation}" for citation in data.citations),
            "",
            "## Figures",
            "",
            "This model has learned from everything, so nothing is left to test it on. The figures are those of the same",
            f"design trained before {period.test_start} and tested up to {period.test_end}, on unseen sentences. The temperature,",
            "unit splitter, scales and intervals are that model's too.",
            "",
            "| Language | Coded sentences in training | Accuracy | Top 3 | Macro-F1 |",
            "|---|---|---|---|---|",
            *languages,
            "",
            f"RILE from the text alone: rho {figure(**rile, metric='rho')}, mean error {figure(1, **rile, metric='mean_error')}.",
            "",
            _LIMITS,
        ]
    )
