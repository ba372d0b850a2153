"""Fit a placement on a corpus's training period."""

from datetime import date

import numpy as np
import polars as pl

from hustings.scaling.placement import Placement
from hustings.scaling.waves import match_waves
from hustings.scheme.codes import CODES
from hustings.scheme.scales import hand_shares
from hustings.settings import RileSource


def raw_texts(units: pl.DataFrame) -> pl.DataFrame:
    """Whether we cut each manifesto into units, rather than its coders."""
    return units.group_by("manifesto_id").agg(raw_text=pl.col("start").is_not_null().any())


def with_kinds(documents: pl.DataFrame, units: pl.DataFrame) -> pl.DataFrame:
    """Add `raw_text`, and `language_trained`: whether the networks that scored it had seen codes in its language."""
    teachers = documents.filter("coded", split="train")["language", "fold"].unique().rows()
    trained = [
        any(language == ours and fold != held for language, fold in teachers)
        for ours, held in documents["language", "fold"].rows()
    ]
    return documents.with_columns(language_trained=pl.Series(trained)).join(
        raw_texts(units), on="manifesto_id", validate="1:1", maintain_order="left"
    )


def coded_shares(documents: pl.DataFrame, units: pl.DataFrame) -> np.ndarray:
    """Each document's shares from its hand codes, or NaN."""
    codes = units.select("manifesto_id", "cmp_code").partition_by("manifesto_id", as_dict=True)
    return np.array([hand_shares(codes[name,]["cmp_code"]) for name in documents["manifesto_id"]]).reshape(
        -1, len(CODES)
    )


def earlier_waves(documents: pl.DataFrame, experts: pl.DataFrame, test_start: date) -> pl.DataFrame:
    """Training manifestos, each with its `row` in `documents`, matched to waves that ended before the test period."""
    training = documents.with_row_index("row").filter(split="train")
    return match_waves(training, experts.filter(pl.col("wave") < test_start.year))


def fit_placement(
    documents: pl.DataFrame,
    vectors: np.ndarray,
    whitening: np.ndarray,
    units: pl.DataFrame,
    experts: pl.DataFrame,
    test_start: date,
    source: RileSource,
) -> Placement:
    in_training = documents["split"] == "train"
    training = documents.filter(in_training)
    return Placement.fit(
        training,
        vectors[in_training.to_numpy()],
        coded_shares(training, units),
        earlier_waves(training, experts, test_start),
        whitening,
        source,
    )
