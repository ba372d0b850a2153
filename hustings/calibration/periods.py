"""Calibrate a whole corpus: learn on the training period, then go forward through the rest."""

from dataclasses import dataclass
from datetime import date

import polars as pl
from tqdm import tqdm

from hustings.calibration.graph import Coalitions
from hustings.calibration.positions import Calibration, Problem, Rescaling, calibrate_in_order, learn_weights
from hustings.scheme.codes import SHARE_COLUMNS
from hustings.settings import CalibrateSettings


@dataclass(frozen=True)
class Calibrated:
    calibration: Calibration
    positions: pl.DataFrame
    """manifesto_id and rile_calibrated."""
    ablation: pl.DataFrame
    """family, manifesto_id and rile_calibrated, with the prior and that one family, for the test period."""
    weights: pl.DataFrame
    history: pl.DataFrame
    """Every position as a later election sees it."""


def calibrate_corpus(
    documents: pl.DataFrame, dataset: pl.DataFrame, members: pl.DataFrame, test_start: date, settings: CalibrateSettings
) -> Calibrated:
    """No hand-coded RILE from `test_start` on is read: a later election sees the calibrated positions instead."""
    training, later = documents.filter(split="train"), documents.filter(pl.col("split") != "train")
    no_text = dataset.filter(pl.col("election_date") < test_start).join(documents, on="manifesto_id", how="anti")
    fixed = pl.concat([training, no_text], how="diagonal").with_columns(rile=pl.coalesce("rile_hand", "rile_text"))
    fixed = fixed.drop_nulls("rile")
    rescaling, coalitions = Rescaling.fit(training), Coalitions(members)
    past = rescaling.past(fixed)

    stacked = Problem(rescaling.manifestos(training), past, coalitions, settings)
    truth = dict(training.drop_nulls("rile_hand")["manifesto_id", "rile_hand"].rows())
    weights, alone = learn_weights(stacked, truth, settings)
    positions = stacked.solve(weights)
    positions |= calibrate_in_order(rescaling.manifestos(later), past, coalitions, weights, settings)

    test = rescaling.manifestos(later.filter(split="test"))
    ablation = [
        (family, *position)
        for family, weight in tqdm(alone.items(), desc="Ablation", delay=5)
        for position in calibrate_in_order(test, past, coalitions, {family: weight}, settings).items()
    ]
    position = {"manifesto_id": pl.String, "rile_calibrated": pl.Float64}
    calibrated = pl.DataFrame(list(positions.items()), position, orient="row")
    predicted = later.join(calibrated, on="manifesto_id").with_columns(rile="rile_calibrated")
    return Calibrated(
        calibration=Calibration(weights=weights, rescaling=rescaling, settings=settings),
        positions=calibrated,
        ablation=pl.DataFrame(ablation, {"family": pl.String, **position}, orient="row"),
        weights=pl.DataFrame(
            [(family, weights[family], alone[family]) for family in weights],
            {"family": pl.String, "weight": pl.Float64, "weight_alone": pl.Float64},
            orient="row",
        ),
        history=pl.concat(
            frame.select(
                "manifesto_id", "party", "country", "election_date", "rile", "rile_text", "right_ratio", *SHARE_COLUMNS
            )
            for frame in (fixed, predicted)
        ),
    )
