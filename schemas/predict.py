"""What the networks say."""

import polars as pl

from schemas import columns as c
from schemas.contract import Column, Contract

CODING = {
    "predicted_code": c.code("The likeliest code."),
    "probability": c.share("Its probability, calibrated on held-out manifestos."),
    "second_code": c.code("The second likeliest."),
    "second_probability": c.share("Its probability."),
    "third_code": c.code("The third likeliest."),
    "third_probability": c.share("Its probability."),
    "pull": Column(pl.Float64, "The probability of a right code less that of a left one.", between=(-1, 1)),
    "scored": Column(
        pl.Boolean, "False for a heading, by the markup or by the model: that stays out of every position."
    ),
}
UNITS_SCORED = c.count("How many units were scored.")
RIGHT_RATIO = c.share("The share of right units, later ones counting more.", nullable=True)

SENTENCES = Contract(
    "work/predict/sentences",
    "The codes of every unit but the arrivals'.",
    key=("manifesto_id", "position"),
    min_rows=1,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "position": c.POSITION,
        "text": c.UNIT_TEXT,
        "split": c.SPLIT,
        "cmp_code": c.CMP_CODE,
        **CODING,
    },
    ascending=(("second_probability", "probability"),),
)
SUMMARIES = Contract(
    "work/predict/summaries",
    "Each manifesto's mean probabilities, before any correction. Empty where nothing was scored.",
    key=("manifesto_id",),
    min_rows=1,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "units": UNITS_SCORED,
        "rile_document": c.rile("From the document layer (Eq. 1)."),
        "rile_polarity": c.rile("From the polarity layer (Eq. 3)."),
        "right_ratio": RIGHT_RATIO,
        **c.SHARES,
    },
)
BASELINE = Contract(
    "work/baseline/predictions",
    "The averaged-embedding baseline's codes for the test period's hand-made units.",
    key=("manifesto_id", "position"),
    columns={"manifesto_id": c.MANIFESTO_ID, "position": c.POSITION, **CODING},
)
