"""F1 by class, and its mean."""

import numpy as np
from sklearn.metrics import f1_score

from hustings.headlines.labels import LABELS, MEASURES


def f1_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Both hold positions in LABELS. A class that is neither present nor predicted scores 0."""
    scores = np.zeros(len(LABELS))
    if len(truth):
        scores = f1_score(truth, predicted, labels=range(len(LABELS)), average=None, zero_division=0)
    return dict(zip(MEASURES, map(float, [*scores, scores.mean()]), strict=True))
