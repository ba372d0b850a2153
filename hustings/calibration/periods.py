"""Calibrate a whole corpus: learn on the training period, then go forward through the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Protocol

import polars as pl
from tqdm import tqdm

from hustings.calibration.graph import Coalitions
from hustings.calibration.literal import LiteralProblem
from hustings.calibration.positions import Calibration, InOrder, Problem, Rescaling, learn_weights, with_calibrated
from hustings.scheme.codes import SHARE_COLUMNS
from hustings.settings import CalibrateSettings

Weights = dict[str, float]


@dataclass(frozen=True)
class Calibrated:
    calibration: Calibration
    positions: pl.DataFrame
    """The documents, with rile_calibrated and its interval."""
    ablation: pl.DataFrame
    """family, manifesto_id and rile_calibrated, with that one family: at its best weight alone, and the prior."""
    effects: pl.DataFrame
    weights: pl.DataFrame
    history: pl.DataFrame
    """Every position as a later election sees it."""


class Solvable(Protocol):
    def solve(self, weights: Mapping[str, float]) -> dict[str, float]: ...


class Periods:
    """A corpus as two problems, `training` and `later`.

    No hand-coded RILE from `test_start` on is read: a later election sees the calibrated positions instead.
    """

    def __init__(
        self,
        documents: pl.DataFrame,
        dataset: pl.DataFrame,
        members: pl.DataFrame,
        test_start: date,
        settings: CalibrateSettings,
    ) -> None:
        training, later = documents.filter(split="train"), documents.filter(pl.col("split") != "train")
        no_text = dataset.filter(pl.col("election_date") < test_start).join(documents, on="manifesto_id", how="anti")
        fixed = pl.concat([training, no_text], how="diagonal").with_columns(rile=pl.coalesce("rile_hand", "rile_text"))
        self.fixed, self.rescaling, self._settings = fixed.drop_nulls("rile"), Rescaling.fit(training), settings
        self._truth = dict(training.drop_nulls("rile_hand")["manifesto_id", "rile_hand"].rows())
        coalitions = Coalitions(members)
        self.training: Solvable
        self.later: Solvable
        if settings.rules == "literal":
            self.training = LiteralProblem(training.with_columns(rile=None), coalitions, test_start)
            self.later = LiteralProblem(pl.concat([self.fixed, later], how="diagonal"), coalitions, test_start)
        else:
            past = self.rescaling.past(self.fixed)
            self.training = Problem(self.rescaling.manifestos(training), past, coalitions, settings)
            self.later = InOrder(self.rescaling.manifestos(later), past, coalitions, settings)

    def weights(self) -> tuple[Weights, Weights]:
        """In the full model, and of each family alone. The paper gives none, so the literal rules have 1."""
        if isinstance(self.training, Problem):
            return learn_weights(self.training, self._truth, self._settings)
        weights: Weights = {family: self._settings.weights.get(family, 1.0) for family in self._settings.families}
        return weights, weights


def calibrate_corpus(
    documents: pl.DataFrame, dataset: pl.DataFrame, members: pl.DataFrame, test_start: date, settings: CalibrateSettings
) -> Calibrated:
    periods = Periods(documents, dataset, members, test_start, settings)
    weights, alone = periods.weights()

    def solve(weights: Weights) -> dict[str, float]:
        return periods.training.solve(weights) | periods.later.solve(weights)

    solved = solve(weights)
    calibrated, test = with_calibrated(documents, solved), set(documents.filter(split="test")["manifesto_id"])
    ablation = [
        (family, name, position)
        for family, weight in tqdm(alone.items(), desc="Ablation", delay=5)
        for name, position in periods.later.solve({family: weight}).items()
        if name in test
    ]
    position = {"manifesto_id": pl.String, "rile_calibrated": pl.Float64}
    later = calibrated.filter(pl.col("split") != "train").drop_nulls("rile_calibrated")
    return Calibrated(
        calibration=Calibration(weights=weights, rescaling=periods.rescaling, settings=settings),
        positions=calibrated,
        ablation=pl.DataFrame(ablation, {"family": pl.String, **position}, orient="row"),
        effects=rule_effects(solved, solve, weights),
        weights=pl.DataFrame(
            [(family, weights[family], alone[family]) for family in weights],
            {"family": pl.String, "weight": pl.Float64, "weight_alone": pl.Float64},
            orient="row",
        ),
        history=pl.concat(
            frame.select(
                "manifesto_id", "party", "country", "election_date", "rile", "rile_text", "right_ratio", *SHARE_COLUMNS
            )
            for frame in (periods.fixed, later.with_columns(rile="rile_calibrated"))
        ),
    )


def rule_effects(
    positions: Mapping[str, float], solve: Callable[[Weights], dict[str, float]], weights: Weights
) -> pl.DataFrame:
    """For each family that has a weight, how far each position is from where it would be without that family."""
    effects = [
        (name, family, round(positions[name] - without, 3))
        for family, weight in weights.items()
        if weight
        for name, without in solve({**weights, family: 0}).items()
    ]
    return pl.DataFrame(effects, {"manifesto_id": pl.String, "family": pl.String, "effect": pl.Float64}, orient="row")
