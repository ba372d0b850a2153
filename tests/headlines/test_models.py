import json
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.experiments.sweep import Setup, Sweep
from hustings.headlines import experiment, training
from hustings.headlines.fitting import fit
from hustings.headlines.folds import draw_fold
from hustings.headlines.labelled import pairs_of, truth_of
from hustings.headlines.labels import SHARES
from hustings.headlines.saved import load_model, save_model
from hustings.headlines.scoring import Scorer
from hustings.headlines.trials import Trials, swapped_pairs
from tests.conftest import one_by_one

pytestmark = pytest.mark.usefixtures("own_cache")

DESIGNS = {
    "adapter": {},
    "average": {"views": ("masked", "marked")},
    "top layer": {"rank": 0},
    "paper": {"views": ("aware",), "pooling": "first", "frozen_layers": 0, "rank": 0, "dropout": 0.1},
    "bfloat16": {"precision": "bfloat16"},
}


@pytest.fixture(scope="module")
def parts(labelled, tiny):
    return draw_fold(labelled["headline"], tiny, 0)


@pytest.mark.parametrize("name", DESIGNS)
def test_a_saved_model_scores_as_it_did_in_training(tmp_path, labelled, parts, tiny, name):
    model, expected = fit(labelled, parts, tiny.model_copy(update=DESIGNS[name]), invented=True)
    save_model(model, tmp_path)
    found = Scorer(load_model(tmp_path), "float32")(pairs_of(labelled))
    assert found[parts != "train"] == pytest.approx(
        expected[parts != "train"], abs=0.05 if name == "bfloat16" else 0.01
    )
    tuned = {key.split(".")[0] + key.split(".")[1] for weights in model.weights.values() for key in weights}
    assert ("layers0" in tuned, "embeddingsword_embeddings" in tuned) == (name == "paper",) * 2


def test_the_adapter_learns_and_the_best_epoch_is_kept(labelled, tiny):
    twice, shares = pairs_of(labelled) * 2, np.tile(labelled.select(SHARES).to_numpy(), (2, 1))
    parts, settings = np.repeat(["train", "validation"], len(labelled)), tiny.model_copy(update={"epochs": 24})
    learnt = training.train(twice, shares, parts, "masked", settings, 0)
    assert np.mean(learnt.probabilities[len(labelled) :].argmax(axis=1) == truth_of(labelled)) > 0.8
    assert all(np.abs(tensor).max() > 0 for tensor in learnt.weights.values())

    # With the validation labels rotated, the more it learns the worse it does.
    shares[len(labelled) :] = np.roll(shares[len(labelled) :], 1, axis=1)
    assert training.train(twice, shares, parts, "masked", settings, 0).epoch < min(12, learnt.epoch)


def test_training_repeats_and_never_sees_a_test_label(labelled, parts, tiny):
    shares = labelled.select(SHARES).to_numpy()
    training._kept_states.cache_clear()
    first = training.train(pairs_of(labelled), shares, parts, "marked", tiny, 0)
    spoiled = np.where((parts == "test")[:, None], np.roll(shares, 1, axis=1), shares)
    again = training.train(pairs_of(labelled), spoiled, parts, "marked", tiny, 0)
    np.testing.assert_array_equal(first.probabilities, again.probabilities)


def test_an_encoder_with_too_few_layers_is_refused(labelled, parts, tiny):
    with pytest.raises(HustingsError, match="has 2 layers"):
        fit(labelled, parts, tiny.model_copy(update={"layers": 3}), invented=True)


@pytest.mark.parametrize(
    ("change", "cause"), [({"format": 2}, "newer Hustings"), ({"pairs": "many"}, "damaged"), (None, "damaged")]
)
def test_a_model_that_cannot_be_used_says_why(tmp_path, labelled, parts, tiny, change, cause):
    save_model(fit(labelled, parts, tiny, invented=True)[0], tmp_path)
    if change:
        (tmp_path / "adapter.json").write_text(json.dumps(json.loads((tmp_path / "adapter.json").read_text()) | change))
    else:
        (tmp_path / "adapter.safetensors").write_bytes((tmp_path / "adapter.safetensors").read_bytes()[:-9])
    with pytest.raises(HustingsError, match=cause):
        load_model(tmp_path)


def test_a_swap_gives_the_target_a_rivals_name():
    rows = [("Soler vence a Ruiz", "Soler", "S"), ("Soler vence a Ruiz", "Ruiz", "R"), ("Cae Ana", "Ana", "A")]
    rows += [("Cae Ruiz", "Ruiz", "R")] * 2 + [("Sube Soler", "Soler", "S")]
    swapped = swapped_pairs(pl.DataFrame(rows, ["headline", "target", "party"], orient="row"))
    assert [(pair.text, pair.text[slice(*pair.target[0])]) for pair in swapped[:3]] == [
        ("Ruiz vence a Soler", "Ruiz"),
        ("Ruiz vence a Soler", "Soler"),
        ("Cae Ruiz", "Ruiz"),
    ]


def test_a_party_that_is_left_out_is_in_no_training_headline(labelled, tiny):
    _, _, parts, *_ = Trials(labelled, tiny).without("masked", "USV").compute.args
    assert not labelled.filter(np.isin(parts, ["train", "validation"]))["headline"].str.contains("Quirós").any()
    assert (parts == "test").tolist() == (labelled["party"] == "USV").to_list()


def test_the_experiment_reports_every_table_and_resumes(tmp_path, root, tiny, capsys):
    setup = Setup(
        SimpleNamespace(headlines=tiny), root / "sample", tmp_path / "out", 2, Sweep(tmp_path / "trials", one_by_one)
    )
    text = experiment.run(setup)
    for expected in ("invented", "| masked over aware | macro |", "| marked + masked |", "mixed polarity", "| USV |"):
        assert expected in text
    renamed = {row.split(" | ")[0]: row for row in text.partition("renamed as a rival")[2].splitlines()}
    assert renamed["| masked"].endswith("100.0% |")
    assert len(pl.read_csv(setup.out / "runs.csv").filter(subset="test", column="macro")) == 6 * 2

    next((tmp_path / "trials").iterdir()).unlink()
    capsys.readouterr()
    assert experiment.run(setup) == text
    assert "Computing 1 of" in capsys.readouterr().err
