"""What a system is given, and what it has to return."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from hustings.model.examples import Examples, spans
from hustings.params import Settings


@dataclass(frozen=True)
class Corpus:
    manifestos: pl.DataFrame
    units: pl.DataFrame
    """With their `language`, sorted by manifesto and position."""
    vectors: np.ndarray
    """The frozen transformer's, one for each unit."""


@dataclass(frozen=True)
class Words:
    vocabulary: pl.DataFrame
    vectors: np.ndarray


@dataclass(frozen=True)
class Split:
    """No code or RILE of a manifesto outside `training` is in here."""

    training: pl.DataFrame
    test: pl.DataFrame
    """manifesto_id and language, with the `first` row and the `length` of each in `units`."""
    units: pl.DataFrame
    vectors: np.ndarray
    words: Words | None
    settings: Settings
    seed: int

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        training: Collection[str],
        coded: Collection[str],
        test: Collection[str],
        words: Words | None,
        settings: Settings,
        seed: int,
    ) -> Split:
        """Of the `training` manifestos, only those in `coded` keep their sentence codes."""
        name = pl.col("manifesto_id")
        units = corpus.units.with_columns(pl.when(name.is_in(list(set(coded) & set(training)))).then("cmp_code"))
        languages = corpus.manifestos.select("manifesto_id", "language").filter(name.is_in(list(test)))
        return cls(
            corpus.manifestos.filter(name.is_in(list(training))).select("manifesto_id", "language", "rile_hand"),
            spans(units).join(languages, on="manifesto_id", maintain_order="left"),
            units.with_row_index("row"),
            corpus.vectors,
            words,
            settings,
            seed,
        )

    @cached_property
    def training_units(self) -> pl.DataFrame:
        return self.units.join(self.training, on="manifesto_id", how="semi", maintain_order="left")

    @cached_property
    def test_units(self) -> pl.DataFrame:
        return self.units.join(self.test, on="manifesto_id", how="semi", maintain_order="left")

    @property
    def aligned(self) -> Words:
        assert self.words is not None
        return self.words

    def examples(self, vectors: np.ndarray) -> Examples:
        return Examples.of(self.training, self.units, vectors)


@dataclass(frozen=True)
class Predictions:
    codes: pl.Series | None = None
    """One for each of the split's `test_units`."""
    documents: pl.DataFrame | None = None
    """One row for each test manifesto, with at least `rile`."""


System = Callable[[Split], Predictions]
