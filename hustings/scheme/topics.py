"""A document's mean vectors: they hold the tone and the wording that categories leave out."""

import numpy as np

from hustings.scheme.codes import CODES
from hustings.scheme.scales import poles

TOPICS = {
    "all": CODES,
    "economy": [*(code for code in CODES if code.startswith("4")), "504", "505", "701", "702"],
    "europe": ["108", "110"],
}
_MEMBERS = np.array([poles(codes) for codes in TOPICS.values()], np.float32)
# A topic that a document hardly raises gets the document's overall mean, which counts as this many units.
_PRIOR_UNITS = 2


def topic_means(vectors: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """A row for each of TOPICS, in which a unit counts as much as it is likely to be on that topic."""
    weights, vectors = _MEMBERS @ probabilities.T, vectors.astype(np.float32)
    overall = vectors.sum(axis=0) / np.float32(max(len(vectors), 1))
    return (weights @ vectors + _PRIOR_UNITS * overall) / (weights.sum(axis=1, keepdims=True) + _PRIOR_UNITS)
