"""Expert-anchored scales: a ridge regression from a manifesto to its party's score in the expert survey."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hustings.scaling.intervals import fit_model_error, half_width, length_variance
from hustings.scheme.scales import weigh
from hustings.settings import Record


@dataclass(frozen=True)
class Question:
    column: str
    low: float
    high: float


QUESTIONS = {
    "expert_left_right": Question("lrgen", 0, 10),
    "expert_economic": Question("lrecon", 0, 10),
    "expert_social": Question("galtan", 0, 10),
    "expert_eu": Question("eu_position", 1, 7),
}
MIN_PARTIES = 8
_OFFSET = 0.003
_VECTOR_WEIGHT = 1.5
_PENALTIES = (0.1, 0.3, 1, 3, 10)


@dataclass(frozen=True)
class Profiles:
    """One row a manifesto."""

    shares: np.ndarray
    vectors: np.ndarray
    """The mean of its units' vectors: it holds the tone and wording that categories leave out."""
    units: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(self.shares[rows], self.vectors[rows], self.units[rows])


class Anchored(Record):
    intercept: float
    share_weights: list[float]
    vector_weights: list[float]
    model_error: float
    penalty: float

    @classmethod
    def fit(cls, profiles: Profiles, scores: np.ndarray, parties: np.ndarray) -> Self:
        """The penalty and the interval come from leaving whole parties out: a party's other scores give much away."""
        folds = np.unique(parties, return_inverse=True)[1] % 10
        held_out = np.empty((len(_PENALTIES), len(scores)))
        for fold in np.unique(folds):
            for row, penalty in enumerate(_PENALTIES):
                without = cls.ridge(profiles[folds != fold], scores[folds != fold], penalty)
                held_out[row, folds == fold] = without.value(profiles[folds == fold])
        best = int(np.square(held_out - scores).mean(axis=1).argmin())
        fitted = cls.ridge(profiles, scores, _PENALTIES[best])
        return fitted.model_copy(
            update={"model_error": fit_model_error(held_out[best] - scores, fitted._variance(profiles))}
        )

    @classmethod
    def ridge(cls, profiles: Profiles, scores: np.ndarray, penalty: float) -> Self:
        blocks = _log_shares(profiles.shares), profiles.vectors.astype(np.float64)
        # Each block is scaled as a whole, so that 768 dimensions do not drown 57.
        scales = [
            weight / max(np.sqrt(block.var(axis=0).sum()), 1e-9)
            for block, weight in zip(blocks, (1, _VECTOR_WEIGHT), strict=True)
        ]
        centred = [scale * (block - block.mean(axis=0)) for block, scale in zip(blocks, scales, strict=True)]
        kernel = sum(block @ block.T for block in centred) + penalty * np.eye(len(scores))
        dual = np.linalg.solve(kernel, scores - scores.mean())
        weights = [scale * dual @ block for block, scale in zip(centred, scales, strict=True)]
        return cls(
            intercept=scores.mean()
            - sum(block.mean(axis=0) @ weight for block, weight in zip(blocks, weights, strict=True)),
            share_weights=weights[0].tolist(),
            vector_weights=weights[1].tolist(),
            model_error=0,
            penalty=penalty,
        )

    def value(self, profiles: Profiles) -> np.ndarray:
        return (
            self.intercept + self._from_shares(profiles.shares) + weigh(profiles.vectors, np.array(self.vector_weights))
        )

    def half_width(self, profiles: Profiles) -> np.ndarray:
        return half_width(self.model_error, self._variance(profiles))

    def _from_shares(self, shares: np.ndarray) -> np.ndarray:
        return weigh(_log_shares(shares), np.array(self.share_weights))

    def _variance(self, profiles: Profiles) -> np.ndarray:
        return length_variance(self._from_shares, profiles.shares, profiles.units)


def _log_shares(shares: np.ndarray) -> np.ndarray:
    return np.log(shares + _OFFSET)
