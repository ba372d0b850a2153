"""Calibrated positions."""

from typing import get_args

import polars as pl

from hustings.settings import Family
from schemas import columns as c
from schemas.contract import Column, Contract
from schemas.predict import RIGHT_RATIO
from schemas.scale import FROM_TEXT, INTERVALS, MANIFESTO

_FAMILY = Column(pl.String, "A family of rules in `rules.psl`.", values=get_args(Family))

POSITIONS = Contract(
    "work/calibrate/positions",
    "The positions of every manifesto but the arrivals.",
    key=("manifesto_id",),
    min_rows=1,
    columns={
        **MANIFESTO,
        "rile_calibrated": c.rile("RILE adjusted by coalitions, similar manifestos and the party's past."),
        "rile_low": c.rile("Its 90% interval."),
        "rile_high": c.rile("The interval's upper end."),
        **FROM_TEXT,
    },
    ascending=(("rile_low", "rile_calibrated"), ("rile_calibrated", "rile_high"), *INTERVALS),
)
WEIGHTS = Contract(
    "work/calibrate/weights",
    "The weight of each family of rules. The prior's is 1.",
    key=("family",),
    columns={
        "family": _FAMILY,
        "weight": Column(pl.Float64, "In the full model.", between=(0, None)),
        "weight_alone": Column(pl.Float64, "When it is the only family beside the prior.", between=(0, None)),
    },
)
ABLATION = Contract(
    "work/calibrate/ablation",
    "Test positions from the prior and one family of rules.",
    key=("family", "manifesto_id"),
    columns={"family": _FAMILY, "manifesto_id": c.MANIFESTO_ID, "rile_calibrated": c.rile("The position.")},
)
EFFECTS = Contract(
    "work/calibrate/effects",
    "Which rules moved each manifesto but the arrivals.",
    key=("manifesto_id", "family"),
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "family": _FAMILY,
        "effect": Column(pl.Float64, "`rile_calibrated` less its value with that family off.", between=(-200, 200)),
    },
)
HISTORY = Contract(
    "work/calibrate/history",
    "The past as a later election sees it.",
    key=("manifesto_id",),
    min_rows=1,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "party": c.PARTY,
        "country": c.COUNTRY,
        "election_date": c.ELECTION_DATE,
        "rile": Column(pl.Float64, "Hand-coded in the training period, and calibrated after it.", between=(-100, 100)),
        "rile_text": c.rile("From the text alone. Empty, like the columns below, where there is no text."),
        "right_ratio": RIGHT_RATIO,
        **c.SHARES,
    },
)
