import numpy as np
import polars as pl
import pytest
import torch

from hustings.model.coding import code_document, fit_temperature
from hustings.model.examples import Examples
from hustings.model.stacking import stack
from hustings.model.storage import load_network, save_network
from hustings.model.training import train

LENGTH = 40


@pytest.fixture(scope="module")
def small(settings):
    sizes = {"projection": 32, "context": 8, "top": 8, "window": 8, "dropout": 0.1, "learning_rate": 0.01}
    return settings.train.model_copy(update={**sizes, "min_steps": 150, "epochs": 1})


def corpus(kinds, codes, riles=None, seed=0):
    """A document for each row of `kinds`. A unit's vector gives away its kind, and `codes` maps kinds to codes."""
    kinds = np.asarray(kinds)
    vectors = np.eye(8)[kinds.ravel()] + np.random.default_rng(seed).normal(0, 0.1, (kinds.size, 8))
    names = [f"m{index:02}" for index in range(len(kinds))]
    units = pl.DataFrame(
        {
            "manifesto_id": np.repeat(names, kinds.shape[1]),
            "position": np.tile(np.arange(kinds.shape[1]), len(kinds)),
            "text": "A statement.",
            "cmp_code": pl.Series([codes.get(kind) for kind in kinds.ravel()], dtype=pl.String),
        }
    )
    manifestos = pl.DataFrame(
        {"manifesto_id": names, "rile_hand": pl.Series(riles or [None] * len(names), dtype=pl.Float64)}
    )
    return Examples.of(manifestos, units, vectors.astype(np.float16)), units


def code(network, kinds):
    examples, units = corpus([kinds], {}, seed=1)
    return code_document([network], examples.vectors, units["text"], "en")


@pytest.fixture(scope="module")
def planted():
    return corpus(np.random.default_rng(0).integers(0, 4, (8, LENGTH)), {0: "504", 1: "401", 2: "501"})


@pytest.fixture(scope="module")
def network(planted, small):
    return train(planted[0], small)


def test_codes_and_headings_are_learned(network):
    coding = code(network, [3, 0, 1, 2, 0, 0])
    units = coding.units(temperature=1)
    assert units["predicted_code"].to_list()[1:] == ["504", "401", "501", "504", "504"]
    assert units["scored"].to_list() == [False, True, True, True, True, True]
    summary = coding.summary(temperature=1)
    assert summary["units"] == 5
    assert summary["per504"] == pytest.approx(60, abs=3)


def test_a_document_of_nothing_but_short_pledges_is_still_scored(network):
    assert code(network, [3, 3, 3, 0]).scored.all()


def test_a_document_of_marked_headings_has_no_score(network, planted):
    examples, units = planted
    coding = code_document([network], examples.vectors[:2], units["text"][:2], "en", headings=np.array([True, True]))
    assert (coding.summary(1)["units"], coding.summary(1)["per504"]) == (0, None)


def test_context_settles_a_vague_unit(small):
    examples, _ = corpus([[0, 2] * 20, [1, 2] * 20] * 2, {})
    codes = np.repeat([39, 20, 39, 20], LENGTH)
    network = train(
        Examples(
            examples.units,
            examples.vectors,
            examples.cues,
            codes,
            pl.DataFrame(
                {
                    "first": [0, 40, 80, 120],
                    "length": 40,
                    "coded": True,
                    "rile_hand": pl.Series([None] * 4, dtype=pl.Float64),
                }
            ),
        ),
        small,
    )
    assert code(network, [0, 2, 0, 2]).logits[1].argmax() == 39
    assert code(network, [1, 2, 1, 2]).logits[1].argmax() == 20


def test_uncoded_manifestos_teach_through_their_rile(small):
    # Kinds 4 and 5 occur in uncoded manifestos alone.
    kinds = [[0, 1] * 20] * 2 + [[4] * LENGTH] * 2 + [[5] * LENGTH] * 2
    examples, _ = corpus(kinds, {0: "504", 1: "401"}, riles=[0, 0, -60, -60, 60, 60])
    network = train(examples, small)
    left, right = (code(network, [kind] * 8) for kind in (4, 5))
    assert max(left.rile_polarity, left.rile_document) < -40
    assert min(right.rile_polarity, right.rile_document) > 40


def test_training_repeats_and_survives_saving(network, planted, small, tmp_path):
    for name, one in (("a", network), ("b", train(planted[0], small))):
        save_network(one, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    np.testing.assert_allclose(
        code(load_network(tmp_path / "a"), [0, 1]).logits, code(network, [0, 1]).logits, atol=0.02
    )


def test_each_manifesto_is_coded_by_the_networks_of_its_fold(network, planted, small):
    examples, units = planted
    other = train(corpus([[0, 1, 2, 3] * 10], dict.fromkeys(range(4), "703"))[0], small)
    splits = pl.DataFrame(
        {"manifesto_id": examples.documents["manifesto_id"], "fold": [0] * 7 + [None], "language": "en"}
    )
    stacked = stack({0: [network], None: [other]}, units, examples.vectors, splits).units
    assert stacked.filter(predicted_code="703")["manifesto_id"].to_list() == ["m07"] * LENGTH


def test_temperature_undoes_overconfidence():
    torch.manual_seed(0)
    logits = 2 * torch.randn(20_000, 5)
    codes = torch.distributions.Categorical(logits=logits).sample().numpy()
    assert fit_temperature(1.7 * logits.numpy(), codes) == pytest.approx(1.7, abs=0.05)
