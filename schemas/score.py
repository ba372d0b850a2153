"""The published tables: the study's manifestos, and the arrivals that the release model scores."""

from dataclasses import replace

import polars as pl

from schemas import columns as c
from schemas.calibrate import EFFECTS, HISTORY, POSITIONS
from schemas.contract import Column, Contract
from schemas.predict import SENTENCES
from schemas.units import TOKENS

_MODEL = {
    "model": Column(
        pl.String,
        "`fold` for a network that left out this manifesto's fold, `chronological` for `outputs/model`, "
        "or `release` for `outputs/release`.",
        values=("fold", "chronological", "release"),
    ),
    "model_version": c.text("The start of that model's hash. The folds share the chronological model's."),
    "seen_by_model": Column(pl.Boolean, "Whether that model learned from a manifesto that this one nearly repeats."),
}

ALL_SENTENCES = replace(
    SENTENCES,
    path="work/score/sentences",
    description="Published as `outputs/sentences.parquet`. Codes from networks that never saw the unit's manifesto.",
    columns={**SENTENCES.columns, **_MODEL},
)
ALL_POSITIONS = replace(
    POSITIONS,
    path="work/score/positions",
    description="Published as `outputs/positions.parquet` and `.csv`. Empty where nothing could be scored.",
    columns={**POSITIONS.columns, **_MODEL},
)
ALL_EFFECTS = replace(
    EFFECTS,
    path="work/score/effects",
    description="Published as `outputs/rule_effects.parquet`. Which rules moved each manifesto.",
)
ALL_HISTORY = replace(
    HISTORY,
    path="work/score/history",
    description="The past, with the arrivals. `hustings analyze --workspace` reads a copy in `outputs/context/`.",
)
RELEASE_CHECKS = Contract(
    "work/refit/checks",
    "The release model's agreement with some of the codes that it learned from. It serves the gate, and is no test.",
    key=("manifesto_id",),
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "coded_units": c.count("Units with a hand code."),
        "correct": c.count("Those that the model codes alike."),
    },
    ascending=(("correct", "coded_units"),),
)
ARRIVAL_TOKENS = replace(
    TOKENS, path="work/score/tokens", description="The length of each arrival's units.", min_rows=0
)
