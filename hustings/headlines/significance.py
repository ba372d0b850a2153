"""Whether one system beats another over the same folds. Both tests are one-sided."""

import math

import numpy as np
from scipy import stats


def mann_whitney(better: np.ndarray, worse: np.ndarray) -> np.ndarray:
    """The paper's test, for a column of folds a measure, corrected for false discovery over the columns.

    It takes the folds for independent samples. They share most of their training data, so it is too eager.
    """
    return np.asarray(stats.false_discovery_control(stats.mannwhitneyu(better, worse, alternative="greater").pvalue))


def corrected_t(differences: np.ndarray, test_to_train: float) -> float:
    """Nadeau and Bengio's (2003) paired test, whose variance allows for the overlap between folds."""
    folds, mean = len(differences), float(differences.mean())
    error = math.sqrt((1 / folds + test_to_train) * differences.var(ddof=1))
    return float(stats.t.sf(mean / error, folds - 1)) if error else float(mean <= 0)
