from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import f1_score

from hustings.evaluation.bootstrap import Bootstrap, pearson, spearman
from hustings.evaluation.positions import agreement, with_ablation, with_previous
from hustings.evaluation.sentences import boundary_metrics, sentence_metrics
from hustings.scaling.waves import match_waves
from hustings.text.splitter import fit_splitter


@pytest.fixture
def bootstrap(settings):
    return Bootstrap(settings.evaluate)


def values(rows, **wanted):
    return {row["metric"]: row["value"] for row in rows if wanted.items() <= row.items()}


@given(st.integers(0, 1000))
def test_weighted_correlations_equal_those_of_the_repeated_sample(seed):
    generator = np.random.default_rng(seed)
    x, y, counts = generator.integers(0, 6, (3, 30))
    for ours, theirs in ((pearson, stats.pearsonr), (spearman, stats.spearmanr)):
        assert ours(counts[None], x, y)[0] == pytest.approx(theirs(x.repeat(counts), y.repeat(counts))[0], abs=1e-9)


def test_sentence_metrics_by_hand(bootstrap):
    units = pl.DataFrame(
        {
            "cmp_code": ["504", "504", "401", "501", "605"],
            "predicted_code": ["504", "401", "401", "000", "605"],
            "second_code": "504",
            "third_code": "703",
            "probability": [0.9, 0.9, 0.5, 0.5, 1.0],
            "seen": [False] * 4 + [True],
            "election": ["a", "a", "b", "b", "b"],
            "language": "en",
            "new_party": False,
        }
    )
    rows = list(sentence_metrics({"hustings": units}, bootstrap))
    macro = f1_score(units["cmp_code"][:4], units["predicted_code"][:4], average="macro")
    assert values(rows, subset="unseen") == pytest.approx(
        {"accuracy": 0.5, "top3": 0.75, "macro_f1": macro, "calibration_error": 0.2}
    )
    assert values(rows, subset="all")["accuracy"] == pytest.approx(0.6)
    assert not values(rows, subset="unseen_parties")


def test_boundary_metrics_by_hand(bootstrap):
    documents = pl.DataFrame(
        {"election": "a", "language": "en", "text": [["Ports", "We dig. We pay.", "We sail,", "we row."]]}
    )
    found = values(boundary_metrics(documents, fit_splitter([], 1), bootstrap), system="rules")
    assert found == pytest.approx({"precision": 1 / 2, "recall": 1 / 3, "f1": 0.4})


def test_intervals_resample_whole_elections(bootstrap):
    documents = pl.DataFrame({"election": ["a"] * 50 + ["b"] * 50, "truth": 0.0, "ours": [1.0] * 50 + [3.0] * 50})
    (row,) = agreement(documents, "truth", ["ours"], bootstrap, errors=True)
    assert (row["metric"], row["value"], row["low"], row["high"], row["n"]) == ("mean_error", 2, 1, 3, 100)


def test_experts_are_matched_once_a_party_and_wave_within_three_years():
    days = [date(2010, 1, 1), date(2016, 6, 1), date(2019, 4, 1), date(2019, 11, 1), date(2022, 5, 1)]
    manifestos = pl.DataFrame({"manifesto_id": list("abcde"), "party": "p", "election_date": days})
    matched = match_waves(manifestos, pl.DataFrame({"party": "p", "wave": [2014, 2019, 2024]}))
    assert matched["manifesto_id", "wave"].rows() == [("b", 2014), ("d", 2019), ("e", 2024)]


def test_the_previous_rile_may_come_from_a_manifesto_with_no_text():
    dataset = pl.DataFrame(
        {
            "manifesto_id": ["a", "b"],
            "party": "p",
            "election_date": [date(2012, 1, 1), date(2016, 1, 1)],
            "rile_hand": [5.0, 9.0],
        }
    )
    found = with_previous(dataset[1:].with_columns(split=pl.lit("test")), dataset)
    assert found["previous_rile", "new_party"].rows() == [(5.0, True)]


def test_a_rule_family_may_have_the_name_of_a_column():
    documents = pl.DataFrame({"manifesto_id": ["a", "b"], "country": "Ferry Isles"})
    ablation = pl.DataFrame({"family": "country", "manifesto_id": ["b", "a"], "rile_calibrated": [2.0, 1.0]})
    assert with_ablation(documents, ablation)[0]["country"].to_list() == [1.0, 2.0]
