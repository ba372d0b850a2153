"""One language's word vectors: read from a fastText file, or trained on the corpus."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from hustings.errors import HustingsError
from hustings.settings import AlignSettings

_MIN_EPOCHS, _MAX_EPOCHS = 3, 50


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
    return text.str.to_lowercase().str.extract_all(r"\p{L}+")


def read_vectors(path: Path, max_words: int) -> WordVectors:
    """The commonest words of a `.vec` file, in lower case. Of two spellings the commoner one stays."""
    from gensim.models import KeyedVectors

    try:
        loaded = KeyedVectors.load_word2vec_format(str(path), limit=max_words)
    except (ValueError, EOFError, OSError) as error:
        raise HustingsError(f"{path} is not a whole fastText .vec file: {error}") from error
    rows: dict[str, int] = {}
    for index, word in enumerate(loaded.index_to_key):
        if word is not None:
            rows.setdefault(word.lower(), index)
    return WordVectors(list(rows), loaded.vectors[list(rows.values())])


@dataclass(frozen=True)
class _Sentences:
    """Lists of words, made afresh on each pass: all of them at once take many times the text's memory."""

    texts: pl.Series

    def __iter__(self) -> Iterator[list[str]]:
        for part in self.texts.to_frame("text").iter_slices():
            yield from part.select(split_words(pl.col("text"))).to_series().to_list()


def train_vectors(texts: pl.Series, dimensions: int, settings: AlignSettings) -> WordVectors:
    from gensim.models import Word2Vec

    sentences = _Sentences(texts)
    # One worker and a fixed hash make the result repeatable.
    model = Word2Vec(
        vector_size=dimensions,
        sg=1,
        alpha=0.05,
        min_count=settings.min_count,
        max_final_vocab=settings.max_words,
        workers=1,
        seed=settings.seed,
        hashfxn=lambda word: zlib.crc32(word.encode()),
    )
    model.build_vocab(sentences)
    if len(model.wv):
        epochs = min(max(settings.training_words // model.corpus_total_words, _MIN_EPOCHS), _MAX_EPOCHS)
        model.train(sentences, total_examples=len(texts), epochs=epochs)
    return WordVectors(list(model.wv.index_to_key), model.wv.vectors)


def _unit_length(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
