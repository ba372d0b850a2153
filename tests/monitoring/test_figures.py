import unicodedata

import polars as pl
import pytest

from hustings.monitor import drift
from hustings.monitor.comparison import differences, moves
from hustings.monitor.positions import estimates, parties, with_labels
from hustings.monitor.sentences import Query, coded_test_units, confusions, search
from tests.monitoring.workspaces import PARTY, SENTENCE, positions, sentences


def test_moves_name_what_was_added_removed_and_moved():
    before, after = positions().filter(pl.col("manifesto_id") != "a_2010"), positions(shift=-5)
    found = moves(before, after.filter(pl.col("manifesto_id") != "b_2010"))
    assert found["manifesto_id", "party_name", "change", "shift"].rows() == [
        ("a_2010", PARTY, "added", None),
        ("b_2010", "Plain Party", "removed", None),
        ("b_2024", "Plain Party", "moved", -5),
    ]
    assert moves(after, after).is_empty()


def test_losing_a_position_or_some_units_is_a_change():
    lost = positions().with_columns(rile_calibrated=pl.when(split="train").then("rile_calibrated"))
    assert moves(positions(), lost)["manifesto_id", "change"].rows() == [("a_2018", "moved"), ("b_2024", "moved")]
    assert set(moves(positions(), positions().with_columns(pl.col("units") + 1))["change"]) == {"resized"}


def test_differences_have_dotted_keys():
    before, after = {"code": "a", "params": {"seed": 1, "folds": 5}}, {"params": {"seed": 2, "folds": 5}, "data": "d"}
    assert differences(before, after) == [("code", "a", None), ("params.seed", 1, 2), ("data", None, "d")]


@pytest.mark.parametrize(
    # Training has four short, confident English units: 401 twice, 504 and 106. The new manifesto is German, and has
    # a long, doubtful 504 and a short, confident 605.
    ("measure", "expected"),
    [("language", 1), ("length", 0.5), ("confidence", 0.5), ("code", 0.75)],
)
def test_distances_worked_by_hand(measure, expected):
    histogram = drift.histograms(drift.unit_measures(sentences().lazy()), positions())[measure]
    training = pl.Series(["a_2010", "b_2010"])
    assert drift.distance(drift.shares(histogram, training, pl.Series(["b_2024"]))) == pytest.approx(expected)
    assert drift.distance(drift.shares(histogram, training, training)) == 0
    assert drift.distance(drift.shares(histogram, training, pl.Series(["no such"]))) is None


def test_an_unusual_manifesto_says_why_and_headings_do_not_count():
    heading = sentences().tail(1).with_columns(text=pl.lit("A"), scored=False)
    units = drift.unit_measures(pl.concat([sentences(), heading]).lazy())
    found = drift.manifesto_drift(units, drift.histograms(units, positions())["code"], positions())
    row = found.filter(manifesto_id="b_2024").row(0, named=True)
    assert (row["length"], row["confidence"], row["code_distance"]) == pytest.approx(((45 + 12) / 2, 0.65, 0.75))
    assert row["unusual"] == "language without training codes, long units, low confidence, unusual codes"


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        (Query("taxes.*"), [SENTENCE]),
        (Query("(ALL"), [SENTENCE]),
        (Query("c.t"), []),
        (Query("\\"), []),
        (Query(unicodedata.normalize("NFD", " ärzte ")), ["Ärzte für jedes Dorf, und eine Apotheke dazu."]),
        (Query("markets", manifesto="a_2018"), ["Open the markets."]),
        (Query(predicted="504", hand="504"), ["Build more homes.", "Raise the pensions."]),
        (Query(wrong_only=True), [SENTENCE]),
    ],
)
def test_search_takes_words_as_typed(query, texts):
    count, found = search(sentences().lazy(), query, 0, 10)
    assert (count, found["text"].to_list()) == (len(texts), texts)


def test_search_counts_beyond_its_page():
    count, found = search(sentences().lazy(), Query(), 2, 3)
    assert (count, found["position"].to_list()) == (9, [2, 3, 4])


def test_confusions_are_of_the_test_period():
    found = confusions(coded_test_units(sentences().lazy()))
    assert found.rows() == [("401", "401", 1, 0.5), ("401", "402", 1, 0.5), ("504", "504", 1, 1)]


def test_a_renamed_party_is_one_line_and_namesakes_are_two():
    renamed = positions().with_columns(party_name=pl.when(split="train").then("party_name").otherwise(pl.lit("Union")))
    assert parties(with_labels(renamed)) == ["Union (b)", "Union (a)"]


def test_each_estimate_has_its_own_interval():
    one = with_labels(positions()).filter(manifesto_id="a_2018")
    found = estimates(one, "RILE, calibrated", "RILE from the text alone", "RILE, hand-coded", "EU")
    assert found["value", "low", "high"].rows() == [(-10, -18, -2), (-12, -21, -3), (-10, None, None)]
