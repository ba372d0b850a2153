"""Each system has to find a signal that is planted in invented words."""

from functools import partial

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.experiments.classical import principal_component
from hustings.experiments.measures import micro_f1
from hustings.experiments.split import Corpus, Split, Words
from hustings.experiments.study import Design, random_split
from hustings.experiments.sweep import Sweep, Trial
from hustings.experiments.systems import SYSTEMS
from hustings.experiments.tables import table
from hustings.scheme.scales import as_percentages, hand_shares
from tests.conftest import one_by_one

KEYWORDS = {"504": "clinic", "401": "market", "501": "river"}
FILLERS = ["one", "two", "three", "four", "five"]
DOCUMENTS, LENGTH = 40, 30


@pytest.fixture(scope="module")
def corpus():
    generator = np.random.default_rng(0)
    right = generator.uniform(0.05, 0.75, DOCUMENTS)
    codes = np.concatenate([generator.choice(list(KEYWORDS), LENGTH, p=[0.8 - one, one, 0.2]) for one in right])
    names = [f"m{index:02}" for index in range(DOCUMENTS)]
    units = pl.DataFrame(
        {
            "manifesto_id": np.repeat(names, LENGTH),
            "text": [
                " ".join(generator.permutation([KEYWORDS[code], *generator.choice(FILLERS, 2)])) for code in codes
            ],
            "cmp_code": codes,
            "language": "en",
        }
    )
    sides = (codes == "401").astype(float) - (codes == "504")
    manifestos = pl.DataFrame(
        {
            "manifesto_id": names,
            "language": "en",
            "coded": True,
            "rile_hand": 100 * sides.reshape(-1, LENGTH).mean(axis=1),
        }
    )
    vectors = (codes[:, None] == np.array(list(KEYWORDS))) + generator.normal(0, 0.1, (len(codes), 3))
    return Corpus(manifestos, units, vectors.astype(np.float16))


@pytest.fixture(scope="module")
def split(corpus, settings):
    def small(train):
        sizes = {name: min(getattr(train, name), 16) for name in ("projection", "context", "top")}
        return train.model_copy(update={**sizes, "epochs": 1, "min_steps": 60, "window": 4, "learning_rate": 0.02})

    changes = {
        "train": small(settings.train),
        "baseline": small(settings.baseline),
        "paper": settings.paper.model_copy(update={"train": small(settings.paper.train)}),
        "unit_encoder": settings.unit_encoder.model_copy(update={"hidden": 8}),
    }
    vocabulary = pl.DataFrame({"language": "en", "word": [*KEYWORDS.values(), *FILLERS], "row": range(8)})
    design = Design.of(corpus.manifestos[:28], corpus.manifestos[28:], seed=0)
    words = Words(vocabulary, np.eye(8, dtype=np.float16))
    return Split.of(corpus, design.training, design.coded, design.test, words, settings.model_copy(update=changes), 0)


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_learns_a_planted_signal(corpus, split, name):
    predictions = SYSTEMS[name](split)
    assert predictions.codes is not None or predictions.documents is not None
    if predictions.codes is not None:
        assert (predictions.codes == corpus.units["cmp_code"][28 * LENGTH :]).mean() > 0.95
    if predictions.documents is not None:
        assert np.corrcoef(predictions.documents["rile"], corpus.manifestos["rile_hand"][28:])[0, 1] > 0.8


def test_the_principal_component_finds_the_planted_dimension_and_points_right(corpus):
    shares = np.array([hand_shares(part["cmp_code"]) for part in corpus.units.partition_by("manifesto_id")])
    for sign in (1, -1):
        documents = as_percentages(shares).with_columns(rile_hand=sign * corpus.manifestos["rile_hand"], rile=0.0)
        assert (
            np.corrcoef(principal_component(documents[:28], documents[28:]), documents["rile_hand"][28:])[0, 1] > 0.95
        )


def test_a_split_holds_no_label_of_a_test_manifesto_and_none_that_was_taken_away(corpus, settings):
    design = Design.of(corpus.manifestos[:28], corpus.manifestos[28:], seed=0).with_coded(5)
    split = Split.of(corpus, design.training, design.coded, design.test, None, settings, 0)
    assert sorted(split.units.drop_nulls("cmp_code")["manifesto_id"].unique()) == design.coded
    assert len(design.coded) == 5
    assert "rile_hand" not in split.test.columns
    assert split.training["rile_hand"].count() == 28


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.booleans()), min_size=1, max_size=60), st.integers(0, 99))
def test_a_random_split_holds_out_a_fifth_of_each_stratum(strata, seed):
    manifestos = pl.DataFrame(strata, ["country", "coded"], orient="row").with_row_index("manifesto_id")
    training, test = random_split(manifestos, seed)
    assert sorted([*training["manifesto_id"], *test["manifesto_id"]]) == list(range(len(strata)))
    for country, coded in set(strata):
        assert abs(len(test.filter(country=country, coded=coded)) - strata.count((country, coded)) / 5) < 1


def test_a_table_weighs_sentences_and_gives_the_deviation_over_runs():
    rows = [("S", 0, "de", 30, 15), ("S", 0, "en", 10, 9), ("S", 1, "de", 10, 4), ("S", 1, "fi", 0, 0)]
    results = pl.DataFrame(rows, ["system", "run", "language", "coded_units", "correct"], orient="row")
    assert table(micro_f1(results), ["S"], {"S": {"All": 0.48}}).splitlines()[::2] == [
        "|  | All | de | en |",
        "| S | 0.500 ± 0.141 (0.48) | 0.450 ± 0.071 | 0.900 |",
    ]


def test_a_sweep_that_was_cut_short_goes_on_where_it_stopped(tmp_path):
    computed = []

    def compute(number, breaks):
        if breaks:
            raise KeyboardInterrupt
        computed.append(number)
        return pl.DataFrame({"square": [number**2]})

    def trials(breaking=None):
        return [Trial("t", {"number": n}, partial(compute, n, n == breaking)) for n in (1, 2, 3, 2)]

    with pytest.raises(KeyboardInterrupt):
        Sweep(tmp_path, one_by_one).results(trials(breaking=3))
    assert [result.item() for result in Sweep(tmp_path, one_by_one).results(trials())] == [1, 4, 9, 4]
    assert computed == [1, 2, 3]
