"""Scales computed from category shares. `shares` has one row a document and one column a code, and rows sum to 1."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from hustings.scheme.codes import CODES, LEFT, RIGHT, SHARE_COLUMNS


def poles(positive: Sequence[str], negative: Sequence[str] = ()) -> np.ndarray:
    """1, -1 or 0 for each code."""
    return np.array([(code in positive) - (code in negative) for code in CODES], dtype=np.float64)


SIDES = poles(RIGHT, LEFT)


def hand_side(code: pl.Expr) -> pl.Expr:
    """1 for a right code, -1 for a left one, 0 for another, and null for none."""
    return code.is_in(RIGHT).cast(pl.Int64) - code.is_in(LEFT).cast(pl.Int64)


def hand_rile(code: pl.Expr) -> pl.Expr:
    """RILE over the units that have a code, or null if none has."""
    return 100 * hand_side(code).mean()


def hand_shares(codes: pl.Series) -> np.ndarray:
    """One document's shares from its hand codes. Uncoded units do not count; with no codes, all are NaN."""
    counts = np.bincount(code_indices(codes.drop_nulls()), minlength=len(CODES))
    return counts / counts.sum() if counts.any() else np.full(len(CODES), np.nan)


def code_indices(codes: pl.Series) -> np.ndarray:
    """Each code's place in CODES, and -1 where there is none."""
    return codes.cast(pl.Enum(CODES)).to_physical().cast(pl.Int64).fill_null(-1).to_numpy(writable=True)


def shares_of(documents: pl.DataFrame) -> np.ndarray:
    """From the percentages under the main dataset's column names."""
    return documents.select(SHARE_COLUMNS).to_numpy(order="c").reshape(len(documents), len(CODES)) / 100


def as_percentages(shares: np.ndarray) -> pl.DataFrame:
    return pl.DataFrame(100 * shares, schema=list(SHARE_COLUMNS), orient="row")


def weigh(shares: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Row by row, not as a matrix product, whose last digits would depend on the other documents."""
    return (shares * weights).sum(axis=-1)


def rile(shares: np.ndarray) -> np.ndarray:
    return 100 * weigh(shares, SIDES)


def logit_rile(shares: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Lowe et al. (2011). The offset applies to counts."""
    return np.log((weigh(shares, SIDES > 0) * units + 0.5) / (weigh(shares, SIDES < 0) * units + 0.5))


def sampling_variance(shares: np.ndarray, weights: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Of a weighted sum of shares, were a text of this length written again (Benoit, Laver and Mikhaylov 2009)."""
    return (weigh(shares, weights**2) - weigh(shares, weights) ** 2).clip(min=0) / units


def with_rile(shares: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The nearest shares whose RILE is `target`: right categories times t, left ones over t, and all rescaled."""
    shares = shares.clip(min=1e-9)
    right, left, neutral = (weigh(shares, np.equal(SIDES, side)) for side in (1, -1, 0))
    goal = np.clip(target / 100, -0.999999, 0.999999)
    # The positive root of (1 - goal) right t² - goal neutral t - (1 + goal) left = 0.
    tilt = (goal * neutral + np.sqrt((goal * neutral) ** 2 + 4 * (1 - goal**2) * right * left)) / (
        2 * (1 - goal) * right
    )
    tilted = shares * tilt[:, None] ** SIDES
    return tilted / tilted.sum(axis=1, keepdims=True)


def agreement() -> tuple[pl.Expr, pl.Expr]:
    coded, correct = pl.count("cmp_code"), pl.col("cmp_code").eq(pl.col("predicted_code")).sum()
    return coded.cast(pl.Int64).alias("coded_units"), correct.cast(pl.Int64).alias("correct")
