import math
from datetime import date
from itertools import combinations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hustings.errors import HustingsError
from hustings.headlines.folds import draw_fold
from hustings.headlines.metrics import f1_scores
from hustings.headlines.significance import corrected_t, mann_whitney
from hustings.headlines.tone import tone


def test_f1_by_hand_with_a_class_that_never_occurs():
    scores = f1_scores(np.array([0, 0, 0, 2]), np.array([0, 0, 2, 2]))
    assert scores == pytest.approx({"NEG": 4 / 5, "NEU": 0, "POS": 2 / 3, "macro": 22 / 45})


def test_mann_whitney_matches_counting_every_arrangement():
    random = np.random.default_rng(0)
    better, worse = random.normal([2, 1, 0, -1], size=(5, 4)), random.normal(size=(5, 4))
    raw = []
    for column in np.r_[better, worse].T:
        ranks = column.argsort().argsort()
        raw.append(np.mean([sum(chosen) >= ranks[:5].sum() for chosen in combinations(ranks, 5)]))
    # Benjamini and Hochberg's steps.
    expected = [min(4 * q / sum(other <= q for other in raw) for q in raw if q >= p) for p in raw]
    assert mann_whitney(better, worse) == pytest.approx(expected)


def test_the_corrected_test_by_hand():
    # Mean 2, variance 1: t = 2 / sqrt(1/3 + 2/3) = 2, and with 2 degrees of freedom p = (1 - t / sqrt(2 + t²)) / 2.
    gains = np.array([1.0, 2.0, 3.0])
    assert corrected_t(gains, 2 / 3) == pytest.approx((1 - 2 / math.sqrt(6)) / 2)
    assert corrected_t(gains, 0) == pytest.approx(stats.ttest_1samp(gains, 0, alternative="greater").pvalue)
    assert corrected_t(np.zeros(3), 0.3) == 1


@given(fold=st.integers(0, 14), order=st.permutations(range(100)))
def test_folds_keep_a_headline_together_whatever_the_order_of_rows(tiny, fold, order):
    headlines = pl.Series([f"Titular {n}" for n in range(50)] + [f"TITULÁR {n}" for n in range(50)])
    parts = draw_fold(headlines, tiny, fold)
    assert (parts[:50] == parts[50:]).all()
    assert [(parts == name).sum() for name in ("train", "validation", "test")] == [64, 16, 20]
    assert (draw_fold(headlines[order], tiny, fold) == parts[order]).all()
    assert (draw_fold(headlines, tiny, fold + 1) != parts).any()


def test_too_few_headlines_are_refused(tiny):
    with pytest.raises(HustingsError, match="there are 2"):
        draw_fold(pl.Series(["a", "b"] * 20), tiny, 0)


def test_tone_by_hand():
    sentiment = pl.DataFrame(
        {
            "target": "Ruiz",
            "sentiment": ["POS", "NEU", "NEU"],
            "positive": [0.5, 0.3, 0.3],
            "negative": [0.1, 0.1, 0.3],
            "outlet": ["Faro", "Faro", None],
            "date": [date(2020, 11, 15), date(2020, 11, 16), date(2020, 11, 22)],
        }
    )
    table = tone(sentiment)
    assert table["by", "group", "headlines", "pos", "tone"].rows() == [
        ("target", "all", 3, 1, 0.2),
        ("outlet", "Faro", 2, 1, 0.3),
        ("week", "2020-11-09", 1, 1, 0.4),
        ("week", "2020-11-16", 2, 0, 0.1),
    ]
    expected = stats.ttest_1samp([0.4, 0.2, 0], 0).confidence_interval()
    assert table["tone_low", "tone_high"].row(0) == pytest.approx(expected, abs=1e-4)
    assert table["tone_low", "tone_high"].row(2) == (None, None)
