"""90% intervals from two sources of error: the length of the text, and the model."""

import math

import numpy as np

from hustings.scheme.dimensions import Formula
from hustings.scheme.scales import sampling_variance

COVERAGE = 0.9
_Z = 1.6449


def length_variance(formula: Formula, shares: np.ndarray, units: np.ndarray) -> np.ndarray:
    """How much a scale would vary if a text of this length were written again, by the delta method."""
    step, value = 1e-6, formula(shares)
    slopes = np.column_stack([(formula(shares + step * code) - value) / step for code in np.eye(shares.shape[1])])
    return sampling_variance(shares, slopes, units)


def half_width(model_error: float, variance: np.ndarray) -> np.ndarray:
    return _Z * np.sqrt(model_error**2 + variance)


def fit_model_error(residuals: np.ndarray, variance: np.ndarray) -> float:
    """The least error that, with each text's own variance, covers 90% of held-out manifestos."""
    return math.sqrt(max(conformal_quantile((residuals / _Z) ** 2 - variance), 0))


def conformal_quantile(scores: np.ndarray) -> float:
    """The score that a new manifesto stays under nine times in ten. With under nine scores, their largest."""
    return float(np.sort(scores)[min(math.ceil(COVERAGE * (len(scores) + 1)), len(scores)) - 1])
