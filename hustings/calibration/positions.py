"""Calibrate election by election, with earlier positions fixed, and learn the rules' weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl
from tqdm import tqdm

from hustings.calibration.graph import Coalitions, Manifesto, add_election, elections, to_rile
from hustings.calibration.psl import Facts, infer
from hustings.scheme.scales import shares_of, weigh
from hustings.settings import CalibrateSettings, Record

_GRID = (0.0, 0.01, 0.03, 0.1, 0.3, 1.0)
# A change of weight has to cut the squared error by this share, so that noise earns a family no weight.
_MARGIN = 0.002


class Rescaling(Record):
    """Brings the rules' inputs to a scale on which they act. Fitted on the training period."""

    ratio_intercept: float
    ratio_slope: float
    centre: list[float]
    """Raw cosines between manifestos are all high. Around this mean of root shares they spread out."""

    @classmethod
    def fit(cls, training: pl.DataFrame) -> Self:
        known = training.drop_nulls(["rile_text", "rile_hand"])
        design = np.column_stack([np.ones(len(known)), known["right_ratio"].to_numpy()])
        intercept, slope = np.linalg.lstsq(design, known["rile_hand"].to_numpy())[0]
        return cls(ratio_intercept=intercept, ratio_slope=slope, centre=np.sqrt(shares_of(known)).mean(axis=0).tolist())

    def manifestos(self, documents: pl.DataFrame) -> list[Manifesto]:
        """The documents that have a position from their text."""
        documents = documents.drop_nulls("rile_text")
        rows = documents.select("manifesto_id", "party", "country", "election_date", "rile_text", "right_ratio").rows()
        return [
            Manifesto(name, party, country, day, rile, self.ratio_intercept + self.ratio_slope * ratio, profile)
            for (name, party, country, day, rile, ratio), profile in zip(rows, self._profiles(documents), strict=True)
        ]

    def past(self, history: pl.DataFrame) -> list[Manifesto]:
        """Manifestos whose position, `rile`, is fixed. Those with no text have no shares."""
        rows = history.select("manifesto_id", "party", "country", "election_date", "rile").rows()
        return [
            Manifesto(name, party, country, day, rile, None, None if np.isnan(profile[0]) else profile)
            for (name, party, country, day, rile), profile in zip(rows, self._profiles(history), strict=True)
        ]

    def _profiles(self, documents: pl.DataFrame) -> np.ndarray:
        """The code half of the paper's document vector. Its hidden half differs from one network to the next."""
        profiles = np.sqrt(shares_of(documents)) - self.centre
        return profiles / np.sqrt(weigh(profiles, profiles)).clip(min=1e-12)[:, None]


class Calibration(Record):
    """All that the training period decided."""

    weights: dict[str, float]
    rescaling: Rescaling
    settings: CalibrateSettings


class Problem:
    """Elections whose past is all fixed, solved together."""

    def __init__(
        self,
        manifestos: Sequence[Manifesto],
        past: Sequence[Manifesto],
        coalitions: Coalitions,
        settings: CalibrateSettings,
    ) -> None:
        self._facts = Facts()
        self._atoms: dict[str, str] = {}
        for election in elections(manifestos):
            atoms = add_election(self._facts, election, past, coalitions, settings)
            self._atoms |= {one.manifesto_id: atom for one, atom in zip(election, atoms, strict=True)}

    def solve(self, weights: Mapping[str, float]) -> dict[str, float]:
        inferred = infer(self._facts, weights)
        # PSL works in single precision: further digits would be noise.
        return {manifesto: round(to_rile(inferred[atom]), 3) for manifesto, atom in self._atoms.items()}


@dataclass(frozen=True)
class InOrder:
    """Each election's results join the past of the next, so a later manifesto never changes an earlier position."""

    manifestos: Sequence[Manifesto]
    past: Sequence[Manifesto]
    coalitions: Coalitions
    settings: CalibrateSettings

    def solve(self, weights: Mapping[str, float]) -> dict[str, float]:
        past = list(self.past)
        positions: dict[str, float] = {}
        for election in elections(self.manifestos):
            positions |= Problem(election, past, self.coalitions, self.settings).solve(weights)
            past += [replace(one, rile=positions[one.manifesto_id]) for one in election]
        return positions


def with_calibrated(documents: pl.DataFrame, positions: Mapping[str, float]) -> pl.DataFrame:
    """Add `rile_calibrated`, and the interval of `rile_text` moved with it as `rile_low` and `rile_high`.

    It is not narrowed: with the training period's hand-coded past, calibration looks better than it will later.
    """
    calibrated = pl.col("manifesto_id").replace_strict(positions, default=None, return_dtype=pl.Float64)
    ends = {
        f"rile_{end}": (calibrated + (pl.col(f"rile_text_{end}") - pl.col("rile_text"))).clip(-100, 100).round(3)
        for end in ("low", "high")
    }
    return documents.with_columns(rile_calibrated=calibrated, **ends)


def learn_weights(
    problem: Problem, truth: Mapping[str, float], settings: CalibrateSettings
) -> tuple[dict[str, float], dict[str, float]]:
    """The weights with the least squared error against hand-coded RILE, and each family's best weight when alone.

    A coordinate search on that error, not PSL's own learners, whose likelihood is not what users judge a position by.
    """
    errors: dict[frozenset[tuple[str, float]], float] = {}

    def error(weights: Mapping[str, float]) -> float:
        key = frozenset((family, weight) for family, weight in weights.items() if weight)
        if key not in errors:
            solved = problem.solve(weights)
            errors[key] = float(np.mean([(solved[name] - truth[name]) ** 2 for name in solved if name in truth]))
        return errors[key]

    given: dict[str, float] = {name: settings.weights[name] for name in settings.families if name in settings.weights}
    free: list[str] = [family for family in settings.families if family not in given]
    alone = dict(given)
    for family in tqdm(free, desc="Weighing rule families", delay=5):
        alone[family] = min(_GRID[1:], key=lambda weight: error({family: weight}))
    weights = {**dict.fromkeys(free, 0.0), **given}
    for family in tqdm(2 * sorted(free, key=lambda name: error({name: alone[name]})), desc="Combining them", delay=5):
        best = min(({**weights, family: weight} for weight in _GRID if weight <= alone[family]), key=error)
        if error(best) < (1 - _MARGIN) * error(weights):
            weights = best
    return weights, alone
