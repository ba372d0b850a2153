"""The units that a network learns from, drawn as windows of neighbours."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from hustings.model.cues import surface_cues
from hustings.scheme.scales import code_indices

# Between drawing units evenly (1) and manifestos evenly (0), so that a few very long ones do not set the style.
_LENGTH_POWER = 0.7


def spans(units: pl.DataFrame) -> pl.DataFrame:
    """Each manifesto's `first` row and `length`, in units that are sorted by manifesto and position."""
    return (
        units.with_row_index()
        .group_by("manifesto_id", maintain_order=True)
        .agg(first=pl.first("index").cast(pl.Int64), length=pl.len().cast(pl.Int64))
    )


@dataclass(frozen=True)
class Examples:
    units: pl.DataFrame
    vectors: np.ndarray
    cues: np.ndarray
    codes: np.ndarray
    documents: pl.DataFrame
    """One row for each manifesto to learn from, with its span, `coded` and `rile_hand`."""

    @classmethod
    def of(cls, manifestos: pl.DataFrame, units: pl.DataFrame, vectors: np.ndarray) -> Self:
        has_codes = units.group_by("manifesto_id").agg(coded=pl.col("cmp_code").is_not_null().any())
        documents = (
            spans(units)
            .join(has_codes, on="manifesto_id", maintain_order="left")
            .join(manifestos.drop("coded", strict=False), on="manifesto_id", validate="1:1", maintain_order="left")
            .filter(pl.col("coded") | pl.col("rile_hand").is_not_null())
        )
        return cls(units, vectors, surface_cues(units["text"]), code_indices(units["cmp_code"]), documents)

    def only(self, condition: pl.Expr) -> Self:
        return replace(self, documents=self.documents.filter(condition))

    def rows(self, coded_only: bool = False) -> np.ndarray:
        documents = self.documents.filter("coded") if coded_only else self.documents
        return np.concatenate(
            [np.arange(first, first + length) for first, length in documents["first", "length"].rows()]
        )

    def draw(
        self, generator: np.random.Generator, coded: int, uncoded: int, window: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The document and the unit rows of each window, coded ones first. Windows wrap, so no unit is drawn less."""
        first, length, is_coded = (self.documents[name].to_numpy() for name in ("first", "length", "coded"))
        chances = [(coded, is_coded * length**_LENGTH_POWER), (uncoded, 1.0 * ~is_coded)]
        drawn = np.concatenate(
            [generator.choice(len(odds), n, p=odds / odds.sum()) for n, odds in chances if odds.any()]
        )
        steps = generator.integers(length[drawn])[:, None] + np.arange(window)
        return drawn, first[drawn, None] + steps % length[drawn, None]
