"""Positions from the text alone."""

import polars as pl

from hustings.scaling.anchored import QUESTIONS
from schemas import columns as c
from schemas.contract import Column, Contract
from schemas.predict import RIGHT_RATIO, UNITS_SCORED

_LOG_RATIO = (-50, 50)
_SCALES = {
    "rile_text": ("RILE from the text alone.", (-100, 100)),
    "logit_rile": ("Logit RILE (Lowe et al. 2011).", _LOG_RATIO),
    "left_right": ("Left (negative) to right: the mean of the economic and the social log ratio.", _LOG_RATIO),
    "economic": ("State (negative) to market, as a log ratio.", _LOG_RATIO),
    "social": ("Liberal (negative) to traditional, as a log ratio.", _LOG_RATIO),
    "eu": ("Against (negative) to for European integration, as a log ratio.", _LOG_RATIO),
    **{
        name: (
            f"Expert-anchored: the text's estimate of the survey's `{question.column}`.",
            question.range,
        )
        for name, question in QUESTIONS.items()
    },
}
_MANIFESTOR = {
    "rile_ratio_1": ("(R - L) / (R + L).", (-1, 1)),
    "rile_ratio_2": ("R / L.", (0, None)),
    "planeco": ("Planned economy: 403, 404 and 412.", (0, 100)),
    "markeco": ("Market economy: 401 and 414.", (0, 100)),
    "welfare": ("Welfare: 503 and 504.", (0, 100)),
    "intpeace": ("International peace: 102, 105 and 106.", (0, 100)),
    "diversity_shannon": ("The effective number of issues (Greene), by entropy.", (1, 42)),
    "diversity_herfindahl": ("The same, by the Herfindahl index.", (1, 42)),
    "clarity": ("Programmatic clarity (Giebler et al.).", (0, 1)),
}

MANIFESTO = {
    "manifesto_id": c.MANIFESTO_ID,
    "split": c.SPLIT,
    "party": c.PARTY,
    "party_id_cmp": c.PARTY_ID_CMP,
    "party_name": c.PARTY_NAME,
    "country": c.COUNTRY,
    "election": c.ELECTION,
    "election_date": c.ELECTION_DATE,
    "language": c.LANGUAGE,
    "language_trained": Column(pl.Boolean, "Whether the networks that scored it had seen codes in its language."),
    "coded": c.CODED,
    "raw_text": Column(pl.Boolean, "Whether its units were cut by Hustings, not by hand."),
    "repeats_training": c.REPEATS_TRAINING,
    "units": UNITS_SCORED,
    "rile_hand": c.RILE_HAND,
}
FROM_TEXT = {
    **{
        f"{name}{end}": Column(pl.Float64, meaning, True, between)
        for name, (description, between) in _SCALES.items()
        for end, meaning in (("", description), ("_low", "Its 90% interval."), ("_high", "The interval's upper end."))
    },
    **{name: Column(pl.Float64, description, True, between) for name, (description, between) in _MANIFESTOR.items()},
    **c.SHARES,
}
INTERVALS = tuple(pair for name in _SCALES for pair in ((f"{name}_low", name), (name, f"{name}_high")))

PLACED = Contract(
    "work/scale/placed",
    "Positions from the text alone, in the order of `work/predict/mean_vectors.npy`.",
    key=("manifesto_id",),
    min_rows=1,
    columns={**MANIFESTO, "right_ratio": RIGHT_RATIO, **FROM_TEXT},
    ascending=INTERVALS,
)
