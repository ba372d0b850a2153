"""The evaluation."""

import polars as pl

from schemas import columns as c
from schemas.contract import Column, Contract

FIGURES = Contract(
    "work/evaluate/figures",
    "Every figure of the report. `reports/metrics.json` holds the same, nested by the key.",
    key=("section", "subset", "system", "metric"),
    columns={
        "section": c.text("What is evaluated."),
        "subset": c.text("On which part of the test period."),
        "system": c.text("Whose predictions."),
        "metric": c.text("The measure."),
        "value": Column(pl.Float64, "The figure.", between=(-200, 200)),
        "low": Column(pl.Float64, "Its 95% interval, bootstrapped by election. Empty with one election.", True),
        "high": Column(pl.Float64, "The interval's upper end.", True),
        "n": c.count("Sentences, boundaries, manifestos or pairs."),
    },
    ascending=(("low", "high"),),
)
CODES = Contract(
    "work/evaluate/codes",
    "Each code's figures on unseen test sentences.",
    key=("code",),
    columns={
        "code": c.code("The code."),
        "hand": c.count("How often coders used it."),
        "predicted": c.count("How often the model did."),
        "precision": c.share("The share of the model's uses that are right.", nullable=True),
        "recall": c.share("The share of the coders' uses that it finds.", nullable=True),
        "f1": c.share("Their harmonic mean."),
    },
)
