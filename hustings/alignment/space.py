"""All languages' words in one space, and units as averages of them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from tqdm import tqdm

from hustings.alignment.rotation import align
from hustings.alignment.words import WordVectors, read_vectors, split_words, train_vectors
from hustings.errors import HustingsError
from hustings.settings import AlignSettings

Report = dict[str, object]


def shared_space(
    units: pl.DataFrame, files: Mapping[str, Path], dictionaries: pl.DataFrame, settings: AlignSettings
) -> tuple[pl.DataFrame, np.ndarray, list[Report]]:
    """The vocabulary (language, word, row), its aligned vectors, and a report for each language.

    `units` holds language and text. A language with a file in `files` is read from it; the others are trained.
    """
    loaded = {language: read_vectors(path, settings.max_words) for language, path in files.items()}
    widths = {vectors.vectors.shape[1] for vectors in loaded.values()} or {settings.dimensions}
    if len(widths) > 1:
        raise HustingsError(f"The .vec files have different numbers of dimensions: {sorted(widths)}. Use one release.")
    (width,) = widths

    def vectors_of(language: str) -> WordVectors:
        found = loaded.pop(language, None) or train_vectors(units.filter(language=language)["text"], width, settings)
        return found.normalised()

    english = vectors_of("en")
    spaces = {"en": english}
    reports: list[Report] = [{"language": "en", "aligned_by": "itself", "train_pairs": 0, "test_words": 0}]
    for language in tqdm(sorted({*units["language"].unique(), *files} - {"en"}), desc="Word vectors", delay=5):
        spaces[language], report = align(vectors_of(language), english, dictionaries.filter(language=language))
        reports.append({"language": language, **report})
    for report in reports:
        language = str(report["language"])
        report.update(origin="file" if language in files else "corpus", words=len(spaces[language].words))
    vocabulary = pl.DataFrame(
        [(language, word) for language, space in spaces.items() for word in space.words],
        schema={"language": pl.String, "word": pl.String},
        orient="row",
    ).with_columns(row=pl.int_range(pl.len()))
    matrix = np.concatenate([space.vectors for space in spaces.values()], dtype=np.float16)
    return vocabulary, matrix, reports


def average_words(units: pl.DataFrame, vocabulary: pl.DataFrame, vectors: np.ndarray) -> np.ndarray:
    """Each unit as the mean of its known words' vectors, or zeros if it has none."""
    wide = vectors.astype(np.float32)
    # In slices, since a row for each word takes many times the text's own memory.
    parts = [_average(part, vocabulary, wide) for part in units.iter_slices(100_000)]
    return np.concatenate([np.empty((0, wide.shape[1]), np.float16), *parts])


def _average(units: pl.DataFrame, vocabulary: pl.DataFrame, vectors: np.ndarray) -> np.ndarray:
    counts = word_counts(units.with_row_index("group"), vocabulary, (len(units), len(vectors)))
    return (counts @ vectors / counts.sum(axis=1).clip(min=1)[:, None]).astype(np.float16)


def word_counts(units: pl.DataFrame, vocabulary: pl.DataFrame, shape: tuple[int, int]) -> csr_array:
    """How often each word of the vocabulary stands in each `group` of units."""
    found = (
        units.lazy()
        .select("group", "language", word=split_words(pl.col("text")))
        .explode("word")
        .join(vocabulary.lazy(), on=["language", "word"], validate="m:1")
        .select("group", "row")
        .collect()
    )
    return csr_array((np.ones(len(found), np.float32), (found["group"].to_numpy(), found["row"].to_numpy())), shape)
