from dataclasses import replace

import polars as pl
import pytest

from hustings.evaluation.gate import Quality, objections

COLUMNS = ["manifesto_id", "split", "length", "coded_units", "correct", "rile_error"]
A, B = ("a", "test", 100, 100, 60, 5.0), ("b", "train", 100, 0, 0, 8.0)


def quality(*rows, release=None, skipped=None):
    checks = release and pl.DataFrame({"manifesto_id": ["a"], "coded_units": 100, "correct": release})
    return Quality(pl.DataFrame(rows, COLUMNS, orient="row"), checks, skipped or {})


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (quality(("a", "test", 100, 100, 59, 6.9), B, release=79), None),
        (quality(A, B, ("harder", "test", 900, 900, 9, 60.0)), None),
        (quality(A), None),
        (quality(("a", "train", 100, 100, 10, 50.0), B), None),
        (quality(("a", "test", 100, 100, 57, 5.0), B), "Accuracy on the test manifestos fell from 0.600 to 0.570"),
        (quality(A, ("b", "train", 100, 0, 0, 10.5)), "held-out training manifestos rose from 8.0 to 10.5"),
        (quality(A, ("b", "train", 40, 0, 0, 8.0)), "b has shrunk from 100 units to 40"),
        (quality(A, ("b", "train", 100, 0, 0, None)), None),
        (quality(A, skipped={"b": "is empty."}), "b is published, and its file is now skipped: is empty."),
        (quality(("c", "test", 100, 100, 60, 5.0)), "2 of the 2 published manifestos are gone"),
        (quality(("a", "test", 100, 0, 0, 5.0), B), "had 100 hand codes, and now have 0"),
        (quality(A, B, release=70), "The release model's accuracy"),
    ],
)
def test_only_a_loss_on_the_same_manifestos_is_held_against_a_run(settings, new, expected):
    found = list(objections(quality(A, B, release=80), new, settings.gate))
    assert [expected in one for one in found] == ([True] if expected else [])


def test_real_data_may_replace_the_sample(settings):
    assert not list(objections(replace(quality(A), invented=True), quality(B), settings.gate))


@pytest.mark.parametrize(("right", "objects"), [(77, False), (70, True)])
def test_headlines_are_compared_on_the_test_pairs_that_both_runs_have(settings, right, objects):
    def tested(correct, total):
        pairs = [(f"Headline {n}", "Ruiz", "NEG", "NEG" if n < correct else "POS") for n in range(total)]
        table = pl.DataFrame(pairs, ["headline", "target", "label", "sentiment"], orient="row")
        return replace(quality(A), headlines=table)

    found = list(objections(tested(80, 100), tested(right, 300), settings.gate))
    assert found == ["Accuracy on test headlines fell from 0.800 to 0.700 (n 100, gate.headlines)."] * objects


def test_a_published_headline_model_may_not_vanish_unless_it_is_the_samples(settings):
    published = replace(quality(A), headlines=pl.DataFrame({"headline": ["Gana Ruiz"]}))
    (found,) = objections(published, quality(A), settings.gate)
    assert "too few labelled headlines" in found
    assert not list(objections(replace(published, invented=True), quality(A), settings.gate))
