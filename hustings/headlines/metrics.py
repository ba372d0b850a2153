"""F1 by class, and its mean."""

import numpy as np

from hustings.headlines.labels import LABELS

MEASURES = (*LABELS, "macro")


def f1_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Both hold positions in LABELS. A class that is neither present nor predicted scores 0."""
    scores = [
        2
        * np.sum((truth == label) & (predicted == label))
        / max(1, np.sum(truth == label) + np.sum(predicted == label))
        for label in range(len(LABELS))
    ]
    return dict(zip(MEASURES, map(float, [*scores, np.mean(scores)]), strict=True))
