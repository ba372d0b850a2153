"""The orthogonal map from one language's vectors to English, and how well it translates."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl

from hustings.alignment.words import WordVectors

Pairs = list[tuple[str, str]]


def solve_rotation(other: np.ndarray, english: np.ndarray) -> np.ndarray:
    """W = U Vᵀ, where U Σ Vᵀ = Oᵀ D E. Rows come paired, so the dictionary D is the identity."""
    u, _, v_transposed = np.linalg.svd(other.T.astype(np.float64) @ english)
    return (u @ v_transposed).astype(np.float32)


def align(other: WordVectors, english: WordVectors, dictionary: pl.DataFrame) -> tuple[WordVectors, dict[str, Any]]:
    """Rotate `other` onto English. With no training dictionary, words spelt alike in both stand in for one."""

    def pairs(part: str) -> Pairs:
        return _known(dictionary.filter(part=part).select("foreign", "english").rows(), other, english)

    train, test = pairs("train"), pairs("test")
    seed = "dictionary"
    if not train:
        train, seed = _known(((word, word) for word in other.words if len(word) > 3), other, english), "shared words"
    rotated = other
    if train:
        rotation = solve_rotation(
            other.vectors[[other.row[word] for word, _ in train]],
            english.vectors[[english.row[word] for _, word in train]],
        )
        rotated = WordVectors(other.words, other.vectors @ rotation)
    report: dict[str, Any] = {
        "aligned_by": seed if train else "nothing",
        "train_pairs": len(train),
        "test_words": len({word for word, _ in test}),
    }
    for when, vectors in (("before", other), ("after", rotated)):
        report[f"precision_1_{when}"], report[f"precision_5_{when}"] = precision(vectors, english, test)
    return rotated, report


def precision(other: WordVectors, english: WordVectors, pairs: Pairs) -> tuple[float | None, float | None]:
    """The share of test words with a right translation as the nearest English word, and among the nearest five."""
    translations = defaultdict(list)
    for word, translation in pairs:
        translations[other.row[word]].append(english.row[translation])
    if not translations:
        return None, None
    ranks = []
    for row, right in translations.items():
        cosines = english.vectors @ other.vectors[row]
        ranks.append((cosines > cosines[right].max()).sum())
    return float(np.mean(np.array(ranks) < 1)), float(np.mean(np.array(ranks) < 5))


def _known(pairs: Iterable[tuple[str, str]], other: WordVectors, english: WordVectors) -> Pairs:
    return [(word, translation) for word, translation in pairs if word in other.row and translation in english.row]
