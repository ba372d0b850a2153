"""The words and shapes around each gap, hashed for a logistic regression. They hold for one language each."""

import numpy as np

from hustings.text.tokens import Tokens, hashed

_BITS = 19
SLOTS = 2**_BITS
_STEPS = np.array([1, 2, 3, 4, 6, 8, 11, 15, 20, 30, 45])
# Each row is one feature: the cues that it combines. A number is a token's offset from the gap; 0 follows it.
_FEATURES = (
    ("language",),
    ("word-1",),
    ("word0",),
    ("word1", "shape0"),
    ("word-2", "shape-1"),
    ("word-1", "shape0"),
    ("word0", "shape-1", "shape0"),
    ("word0", "word1", "shape0"),
    ("word-1", "word0"),
    ("ending-1", "shape0"),
    ("ending0", "shape-1", "shape0"),
    ("shape-1", "shape0"),
    ("shape-1", "shape0", "language"),
    ("shape-2", "shape-1", "shape0", "shape1"),
    ("shape-1", "shape0", "shape1", "shape2"),
    ("shape-1", "shape0", "habit0"),
    ("shape0", "habit0", "language"),
    ("shape0", "habit0", "habit-1", "shape-1"),
    ("shape0", "habit0", "habit1", "shape1"),
    ("shape0", "since", "habit0"),
    ("shape0", "until", "habit0"),
    ("shape-1", "shape0", "since"),
    ("shape-1", "shape0", "until"),
    ("word0", "since"),
    ("word0", "until"),
    ("opening", "shape0", "since"),
)


def word_cues(tokens: Tokens, gaps: np.ndarray, language: str) -> np.ndarray:
    """For each of `gaps`, the slot of each feature."""
    cues = {
        "language": np.full(len(gaps), hashed(language)),
        "since": np.digitize(tokens.since[gaps], _STEPS),
        "until": np.digitize(tokens.until[gaps], _STEPS),
        "opening": tokens.shape[tokens.start[gaps]],
    }
    around = {"word": tokens.word, "ending": tokens.ending, "shape": tokens.shape, "habit": _habits(tokens)}
    for name, values in around.items():
        cues |= {f"{name}{step}": values.take(gaps + step, mode="clip") for step in range(-2, 3)}
    features = np.empty((len(gaps), len(_FEATURES)), np.int32)
    for column, names in enumerate(_FEATURES):
        mixed = np.full(len(gaps), column + 1, np.uint64) << np.uint64(32)
        for name in names:
            mixed = (mixed ^ (mixed >> np.uint64(29)) ^ cues[name].astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        features[:, column] = mixed >> np.uint64(64 - _BITS)
    return features


def _habits(tokens: Tokens) -> np.ndarray:
    """How this document usually writes each token's word: how often in lower case, and how often to open a unit."""
    _, kind = np.unique(tokens.word, return_inverse=True)
    lowered = np.bincount(kind, tokens.lower)
    opening = np.bincount(kind, ~tokens.lower & (tokens.since == 0))
    capitalised = np.bincount(kind) - lowered - opening
    steps = [-2, -1, -0.3, 0.3, 1, 2]
    case = np.digitize(np.log((lowered + 0.5) / (capitalised + 0.5)), steps)
    opens = np.digitize(np.log((opening + 0.5) / (capitalised + 0.5)), steps)
    return (case * 8 + opens)[kind]
