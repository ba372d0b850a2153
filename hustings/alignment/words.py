"""One language's word vectors: read from a fastText file, or trained on the corpus."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csr_array
from threadpoolctl import threadpool_limits

from hustings.errors import HustingsError
from hustings.settings import AlignSettings

_WORD = r"\p{L}+"
_WINDOW = 15


@dataclass(frozen=True)
class WordVectors:
    words: list[str]
    vectors: np.ndarray

    @cached_property
    def row(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def normalised(self) -> Self:
        """Unit length, centred, and unit length again (Artetxe et al. 2016)."""
        if not self.words:
            return self
        vectors = _unit_length(self.vectors)
        return type(self)(self.words, _unit_length(vectors - vectors.mean(axis=0)))


def split_words(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.extract_all(_WORD)


def read_vectors(path: Path, max_words: int) -> WordVectors:
    """The commonest words of a `.vec` file, in lower case. Of two spellings the commoner one stays."""
    rows: dict[str, np.ndarray] = {}
    try:
        with path.open(encoding="utf-8", newline="\n") as file:
            count, width = map(int, file.readline().split())
            for _ in range(min(count, max_words)):
                word, numbers = file.readline().split(" ", maxsplit=1)
                rows.setdefault(word.lower(), np.array(numbers.split(), np.float32).reshape(width))
    except (ValueError, OSError) as error:
        raise HustingsError(f"{path} is not a whole fastText .vec file: {error}") from error
    return WordVectors(list(rows), np.array(list(rows.values())).reshape(len(rows), width))


def train_vectors(texts: pl.Series, dimensions: int, settings: AlignSettings) -> WordVectors:
    """Factorise the words' positive mutual information, which skip-gram approximates (Levy et al. 2015)."""
    from sklearn.utils.extmath import randomized_svd

    step = max(1, ceil(texts.str.count_matches(_WORD).sum() / settings.training_words))
    units = texts.gather_every(step).to_frame("text")
    tokens = units.select(unit=pl.int_range(pl.len()), word=split_words(pl.col("text"))).explode("word").drop_nulls()
    vocabulary = (
        tokens.group_by("word")
        .len()
        .filter(pl.col("len") >= settings.min_count)
        .sort("len", "word", descending=[True, False])
        .head(settings.max_words)
        .with_row_index("row")
    )
    known = tokens.join(vocabulary, on="word", maintain_order="left")
    vectors = np.zeros((len(vocabulary), dimensions), np.float32)
    if len(vocabulary):
        information = _information(_neighbours(known["unit"].to_numpy(), known["row"].to_numpy(), len(vocabulary)))
        with threadpool_limits(1):
            left, values, _ = randomized_svd(information, dimensions, n_iter=4, random_state=settings.seed)
        vectors[:, : len(values)] = left * np.sqrt(values)
    return WordVectors(vocabulary["word"].to_list(), vectors)


def _neighbours(units: np.ndarray, rows: np.ndarray, size: int) -> coo_array:
    """How often two words stand together in a unit. Nearer ones count for more."""
    counts = csr_array((size, size), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        together = units[:-distance] == units[distance:]
        weights = np.full(together.sum(), 1 - (distance - 1) / _WINDOW, np.float32)
        counts += csr_array((weights, (rows[:-distance][together], rows[distance:][together])), counts.shape)
    return (counts + counts.T).tocoo()


def _information(counts: coo_array) -> csr_array:
    totals = counts.sum(axis=1)
    # The power keeps rare neighbours from scoring too high.
    smoothed = totals**0.75
    values = np.log(counts.data * smoothed.sum() / (totals[counts.row] * smoothed[counts.col]))
    return csr_array((values.clip(min=0), counts.coords), counts.shape)


def _unit_length(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
