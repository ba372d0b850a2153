"""Every position of a document, with its interval. All that is fitted here is fitted on held-out predictions."""

from typing import Self

import numpy as np
import polars as pl

from hustings.errors import HustingsError
from hustings.scaling.anchored import MIN_PARTIES, QUESTIONS, Anchored, Basis, Profiles
from hustings.scaling.intervals import conformal_quantile, half_width, length_variance
from hustings.scaling.line import MIN_DOCUMENTS, Line
from hustings.scheme.dimensions import DIMENSIONS, manifestor_scales
from hustings.scheme.scales import as_percentages, logit_rile, rile, shares_of, with_rile
from hustings.settings import Record, RileSource

# From the easiest kind of document to the hardest.
KINDS = ("hand_units", "raw_text", "uncoded_language")
_KIND = pl.when(~pl.col("language_trained")).then(2).when("raw_text").then(1).otherwise(0)
# A position at the very end of the scale would leave no share for the other categories.
_MAX_RILE = 99.0


class Placement(Record):
    rile: Line
    dimensions: dict[str, Line]
    anchored: dict[str, Anchored]
    widening: dict[str, float]
    """By what factor each of KINDS needs wider intervals than hand-made units do."""
    source: RileSource = "sentences"

    @classmethod
    def fit(
        cls,
        documents: pl.DataFrame,
        vectors: np.ndarray,
        hand_shares: np.ndarray,
        surveyed: pl.DataFrame,
        whitening: np.ndarray,
        source: RileSource = "sentences",
    ) -> Self:
        """`hand_shares` is NaN for an uncoded manifesto. `surveyed` has the expert scores, and the `row` of each."""
        scored = documents["units"].to_numpy() > 0
        hand, kind = documents["rile_hand"].to_numpy(), documents.select(_KIND).to_series().to_numpy()
        known, coded = scored & ~np.isnan(hand), scored & ~np.isnan(hand_shares[:, 0])
        if not coded.any():
            raise HustingsError("The model found nothing to score in the coded manifestos. Check their texts.")
        line = Line.fit(rile_estimate(documents, source)[known], hand[known])
        profiles = _profiles(documents, vectors, line, source)
        residuals, variance = rile(profiles.shares) - hand, length_variance(rile, profiles.shares, profiles.units)
        line = line.with_error(residuals[coded], variance[coded])
        misses = np.abs(residuals) / half_width(line.model_error, variance)
        groups = [misses[known & (kind == index)] for index in range(1, len(KINDS))]
        widening = np.maximum.accumulate(
            [1, *(conformal_quantile(group) if len(group) >= MIN_DOCUMENTS else 1 for group in groups)]
        )

        dimensions = {}
        for name, formula in DIMENSIONS.items():
            estimates, truth = formula(profiles.shares[coded]), formula(hand_shares[coded])
            fitted = Line.fit(estimates, truth)
            variance = fitted.slope**2 * length_variance(formula, profiles.shares[coded], profiles.units[coded])
            dimensions[name] = fitted.with_error(fitted(estimates) - truth, variance)

        anchored = {}
        for name, question in QUESTIONS.items():
            rows = surveyed.drop_nulls(question.column).filter(pl.col("units") > 0)
            if rows["party"].n_unique() >= MIN_PARTIES:
                anchored[name] = Anchored.fit(
                    profiles[rows["row"].to_numpy()],
                    rows[question.column].to_numpy(),
                    rows["party"].to_numpy(),
                    Basis(question.topics, whitening, profiles[scored]),
                )
        return cls(
            rile=line,
            dimensions=dimensions,
            anchored=anchored,
            widening=dict(zip(KINDS, widening, strict=True)),
            source=source,
        )

    def place(self, documents: pl.DataFrame, vectors: np.ndarray) -> pl.DataFrame:
        """From summaries with `language`, `raw_text` and `language_trained`. One with no units gets empty cells."""
        profiles = _profiles(documents, vectors, self.rile, self.source)
        shares, units = profiles.shares, profiles.units
        widening = np.array([self.widening[kind] for kind in KINDS])[documents.select(_KIND).to_series().to_numpy()]
        columns = _interval(
            "rile",
            rile(shares),
            widening * half_width(self.rile.model_error, length_variance(rile, shares, units)),
            -100,
            100,
        )
        columns |= {f"logit_{name}": logit_rile(with_rile(shares, values), units) for name, values in columns.items()}
        for name, formula in DIMENSIONS.items():
            line = self.dimensions[name]
            variance = line.slope**2 * length_variance(formula, shares, units)
            columns |= _interval(name, line(formula(shares)), widening * half_width(line.model_error, variance))
        for name, question in QUESTIONS.items():
            value = half = np.full(len(documents), np.nan)
            if anchored := self.anchored.get(name):
                value, half = anchored.value(profiles), anchored.half_width(profiles)
            columns |= _interval(name, value, half, *question.range)
        frame = pl.DataFrame(columns | manifestor_scales(shares)).hstack(as_percentages(shares))
        return frame.fill_nan(None).select(pl.all().round(4))

    def place_manifestos(self, documents: pl.DataFrame, vectors: np.ndarray) -> pl.DataFrame:
        """`documents` with the columns of `place`, whose RILE is called `rile_text` where a calibrated one follows."""
        names = {f"rile{end}": f"rile_text{end}" for end in ("", "_low", "_high")}
        return documents.with_columns(self.place(documents, vectors).rename(names))


def rile_estimate(documents: pl.DataFrame, source: RileSource) -> np.ndarray:
    """The code layer leans right on raw text and the polarity layer left on coded text. Their mean beats both."""
    if source == "document":
        return documents["rile_document"].to_numpy()
    return (rile(shares_of(documents)) + documents["rile_polarity"].to_numpy()) / 2


def _profiles(documents: pl.DataFrame, vectors: np.ndarray, line: Line, source: RileSource) -> Profiles:
    """With shares adjusted so that RILE computed from them is the RILE that we report."""
    shares = with_rile(shares_of(documents), line(rile_estimate(documents, source)).clip(-_MAX_RILE, _MAX_RILE))
    return Profiles(shares, vectors, documents["units"].to_numpy().clip(min=1), documents["language"].to_numpy())


def _interval(
    name: str, value: np.ndarray, half: np.ndarray, low: float = -np.inf, high: float = np.inf
) -> dict[str, np.ndarray]:
    value = value.clip(low, high)
    return {name: value, f"{name}_low": (value - half).clip(low, high), f"{name}_high": (value + half).clip(low, high)}
