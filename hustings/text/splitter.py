"""The boundaries that rules miss, learned from hand-made units: a logistic regression on hashed cues at each gap."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil

import numpy as np

from hustings.text.clean import tidy
from hustings.text.rules import has_lost_line_breaks, rule_boundaries

_BITS = 19
# Fitting takes about 7 kB a unit.
_MOST_UNITS = 300_000
# F1 is highest when gaps are taken from a probability of about 0.4.
_LOG_ODDS = -0.4
_TOKEN = re.compile(r"\S+")
_RUNS = re.compile(r"(.)\1+")
_EDGES = re.compile(r"^\W+|\W+$")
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


@dataclass(frozen=True)
class Splitter:
    weights: np.ndarray

    def boundaries(self, text: str, language: str, known: Sequence[int]) -> list[int]:
        """Further offsets at which a unit starts, given those that the rules found."""
        offsets, features = _gaps(text, language, known)
        scores = self.weights[features].sum(axis=1, dtype=np.float32)
        # A capital in mid-sentence marks a heading or an item only where the line breaks that would show it are gone.
        trust_capitals = has_lost_line_breaks(text)
        return [int(offset) for offset in offsets[scores > _LOG_ODDS] if trust_capitals or text[offset].islower()]


def join_units(units: Iterable[str]) -> tuple[str, set[int]]:
    """Hand-made units joined with single spaces, and the offsets at which they start."""
    texts = [text for text in map(tidy, units) if text]
    return " ".join(texts), set(accumulate(len(text) + 1 for text in texts[:-1]))


def fit_splitter(
    documents: Sequence[tuple[Sequence[str], str]], regularisation: float, most_units: int = _MOST_UNITS
) -> Splitter:
    """`documents` holds each manifesto's hand-made units and its language. Of too many, each gives its opening."""
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    rows, labels = [np.empty((0, len(_FEATURES)), np.int32)], [np.empty(0, bool)]
    share = most_units / max(most_units, sum(len(units) for units, _ in documents))
    for units, language in documents:
        text, starts = join_units(units[: ceil(share * len(units))])
        offsets, features = _gaps(text, language, rule_boundaries(text, language))
        rows.append(features)
        labels.append(np.isin(offsets, list(starts)))
    features, is_boundary = np.concatenate(rows), np.concatenate(labels)
    if len(set(is_boundary)) < 2:
        return Splitter(np.full(2**_BITS, -1, np.float16))
    row_starts = np.arange(0, features.size + 1, len(_FEATURES))
    matrix = csr_matrix(
        (np.ones(features.size, np.float32), features.ravel(), row_starts), shape=(len(features), 2**_BITS)
    )
    with threadpool_limits(1):
        model = LogisticRegression(alpha=regularisation, fit_intercept=False, tol=1e-5, max_iter=1000)
        return Splitter(model.fit(matrix, is_boundary).coef_[0].astype(np.float16))


def _gaps(text: str, language: str, known: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """The gaps between tokens where a unit might start, and the hashed features of each."""
    matches = list(_TOKEN.finditer(text))
    if len(matches) < 2:
        return np.empty(0, np.int64), np.empty((0, len(_FEATURES)), np.int32)
    tokens = [match[0] for match in matches]
    offsets = np.array([match.start() for match in matches])
    word, ending, shape, lower, open_ended, short = np.array([_describe(token) for token in tokens], np.uint64).T
    firsts = np.unique(np.concatenate([[0], np.searchsorted(offsets, known), [len(tokens)]])).astype(np.int64)
    index = np.arange(len(tokens))
    piece = np.searchsorted(firsts, index, side="right") - 1
    since, until = index - firsts[piece], firsts[piece + 1] - index
    # Between two lower-case words, coders split only before a conjunction or a preposition, and those are short.
    gaps = index[(since > 0) & ((lower == 0) | (np.roll(open_ended, 1) == 0) | (short == 1))]

    cues = {
        "language": np.full(len(gaps), _hash(language), np.uint64),
        "since": np.digitize(since[gaps], _STEPS),
        "until": np.digitize(until[gaps], _STEPS),
        "opening": shape[firsts[piece[gaps]]],
    }
    for name, values in {"word": word, "ending": ending, "shape": shape, "habit": _habits(word, lower, since)}.items():
        cues |= {f"{name}{step}": values.take(gaps + step, mode="clip") for step in range(-2, 3)}
    features = np.empty((len(gaps), len(_FEATURES)), np.int32)
    for column, names in enumerate(_FEATURES):
        mixed = np.full(len(gaps), column + 1, np.uint64) << np.uint64(32)
        for name in names:
            mixed = (mixed ^ (mixed >> np.uint64(29)) ^ cues[name].astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        features[:, column] = mixed >> np.uint64(64 - _BITS)
    return offsets[gaps], features


def _habits(word: np.ndarray, lower: np.ndarray, since: np.ndarray) -> np.ndarray:
    """How this document usually writes each token's word: how often in lower case, and how often to open a unit."""
    _, kind = np.unique(word, return_inverse=True)
    lowered = np.bincount(kind, lower == 1)
    opening = np.bincount(kind, (lower == 0) & (since == 0))
    capitalised = np.bincount(kind) - lowered - opening
    steps = [-2, -1, -0.3, 0.3, 1, 2]
    case = np.digitize(np.log((lowered + 0.5) / (capitalised + 0.5)), steps)
    opens = np.digitize(np.log((opening + 0.5) / (capitalised + 0.5)), steps)
    return (case * 8 + opens)[kind]


@lru_cache(maxsize=2**17)
def _describe(token: str) -> tuple[int, int, int, bool, bool, bool]:
    word = _EDGES.sub("", token.lower()) or token
    shape = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in token)
    shape = _RUNS.sub(r"\1", shape)
    shape = shape if len(shape) <= 4 else shape[:2] + shape[-2:]
    return _hash(word), _hash(word[-3:]), _hash(shape), token[0].islower(), token[-1].isalpha(), len(token) <= 3


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
