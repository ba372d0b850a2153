"""A straight line from estimates to the scale that they estimate."""

from typing import Self

import numpy as np

from hustings.scaling.intervals import fit_model_error
from hustings.settings import Record

MIN_DOCUMENTS = 10


class Line(Record):
    """Gives estimates the mean and the spread of the true values. Least squares would shrink them further."""

    intercept: float
    slope: float
    model_error: float

    @classmethod
    def fit(
        cls,
        estimates: np.ndarray,
        truth: np.ndarray,
    ) -> Self:
        """Too few estimates, or ones with no spread, stay as they are."""
        if len(truth) < MIN_DOCUMENTS or estimates.std() < 1e-9:
            return cls(intercept=0, slope=1, model_error=0)
        return cls.matching(estimates, truth)

    @classmethod
    def matching(cls, estimates: np.ndarray, truth: np.ndarray) -> Self:
        slope = truth.std() / estimates.std()
        return cls(intercept=truth.mean() - slope * estimates.mean(), slope=slope, model_error=0)

    def __call__(self, estimates: np.ndarray) -> np.ndarray:
        return self.intercept + self.slope * estimates

    def with_error(self, residuals: np.ndarray, variance: np.ndarray) -> Self:
        return self.model_copy(update={"model_error": fit_model_error(residuals, variance)})
