"""Units, their vectors, and the part of them that training may see."""

import polars as pl

from schemas import columns as c
from schemas.contract import Column, Contract

_UNIT = {"manifesto_id": c.MANIFESTO_ID, "position": c.POSITION, "text": c.UNIT_TEXT, "cmp_code": c.CMP_CODE}
_KEY = ("manifesto_id", "position")

UNITS = Contract(
    "work/segment/units",
    "Every unit: hand-made ones as they are, and the rest cut from raw text.",
    key=_KEY,
    min_rows=1,
    columns={
        **_UNIT,
        "start": Column(pl.Int64, "Where it starts in the raw text. Empty for a hand-made unit.", True, (0, None)),
        "end": Column(pl.Int64, "Where it ends.", True, (0, None)),
        "heading": Column(pl.Boolean, "Whether the document's markup shows it to be a heading, or the like."),
    },
    ascending=(("start", "end"),),
)
TOKENS = Contract(
    "work/encode/tokens",
    "One row for each row of `vectors.npy`, in the same order.",
    key=_KEY,
    min_rows=1,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "position": c.POSITION,
        "tokens": c.count("The unit's length in the encoder's tokens."),
        "truncated": Column(pl.Boolean, "Whether that is above `encode.max_tokens`, so that its end was not read."),
    },
)
SPLITS = Contract(
    "work/split/splits",
    "Each manifesto's period.",
    key=("manifesto_id",),
    min_rows=1,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "split": c.SPLIT,
        "fold": Column(pl.Int64, "The fold that holds it out. Empty after the training period.", True, (0, None)),
        "repeats_training": c.REPEATS_TRAINING,
    },
)
TRAINING_MANIFESTOS = Contract(
    "work/training/manifestos",
    "The manifestos of the training period.",
    key=("manifesto_id",),
    min_rows=2,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "language": c.LANGUAGE,
        "rile_hand": c.RILE_HAND,
        "fold": c.count("The fold that holds it out."),
    },
)
TRAINING_UNITS = Contract(
    "work/training/units",
    "Their units, in the order of the `vectors.npy` beside them.",
    key=_KEY,
    min_rows=2,
    columns={**_UNIT, "language": c.LANGUAGE},
)
