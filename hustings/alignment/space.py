"""All languages' words in one space, and units as averages of them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from tqdm import tqdm

from hustings.alignment.rotation import align
from hustings.alignment.words import WordVectors, read_vectors, split_words, train_vectors
from hustings.errors import HustingsError
from hustings.settings import AlignSettings

_REPORT = pl.Schema(
    {
        "language": pl.String,
        "origin": pl.String,
        "words": pl.Int64,
        "aligned_by": pl.String,
        "train_pairs": pl.Int64,
        "test_words": pl.Int64,
        **{f"precision_{k}_{when}": pl.Float64 for when in ("before", "after") for k in (1, 5)},
    }
)


def shared_space(
    units: pl.DataFrame, files: Mapping[str, Path], dictionaries: pl.DataFrame, settings: AlignSettings
) -> tuple[pl.DataFrame, np.ndarray, pl.DataFrame]:
    """The vocabulary (language, word, row), its aligned vectors, and a report by language.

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
    reports = [{"language": "en", "aligned_by": "itself", "train_pairs": 0, "test_words": 0}]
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
    return vocabulary, matrix, pl.DataFrame(reports, schema=_REPORT)


def average_words(units: pl.DataFrame, vocabulary: pl.DataFrame, vectors: np.ndarray) -> np.ndarray:
    """Each unit as the mean of its known words' vectors, or zeros if it has none."""
    wide = vectors.astype(np.float32)
    # In slices, since a row for each word takes many times the text's own memory.
    parts = [_average(part, vocabulary, wide) for part in units.iter_slices(100_000)]
    return np.concatenate([np.empty((0, wide.shape[1]), np.float16), *parts])


def _average(units: pl.DataFrame, vocabulary: pl.DataFrame, vectors: np.ndarray) -> np.ndarray:
    occurrences = (
        units.lazy()
        .select("language", unit=pl.int_range(pl.len()), word=split_words(pl.col("text")))
        .explode("word")
        .join(vocabulary.lazy(), on=["language", "word"], validate="m:1", maintain_order="left")
        .select("unit", "row", weight=(1 / pl.len().over("unit")).cast(pl.Float32))
        .collect()
    )
    weights = coo_array(
        (occurrences["weight"].to_numpy(), (occurrences["unit"].to_numpy(), occurrences["row"].to_numpy())),
        shape=(len(units), len(vectors)),
    )
    return (weights.tocsr() @ vectors).astype(np.float16)
