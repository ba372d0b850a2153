import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.scaling.intervals import length_variance
from hustings.scaling.placement import Placement
from hustings.scheme.codes import CODES
from hustings.scheme.dimensions import DIMENSIONS, manifestor_scales
from hustings.scheme.scales import as_percentages, hand_shares, logit_rile, rile, with_rile


def shares(*codes):
    return hand_shares(pl.Series(codes, dtype=pl.String))[None]


def test_scales_by_hand():
    one = shares("504", "504", "505", "401", "403", "501", "000", "108", None)
    assert rile(one) == pytest.approx(-12.5)
    assert logit_rile(one, np.array([8])) == pytest.approx(np.log(2.5 / 3.5))
    assert DIMENSIONS["eu"](one) == pytest.approx(np.log(0.13 / 0.005))
    issues = np.array([3, 1, 1, 1, 1]) / 7
    expected = {
        "rile_ratio_1": -1 / 5,
        "rile_ratio_2": 2 / 3,
        "planeco": 12.5,
        "markeco": 12.5,
        "welfare": 25,
        "intpeace": 0,
        "diversity_shannon": np.exp(-(issues * np.log(issues)).sum()),
        "diversity_herfindahl": 49 / 13,
        "clarity": 2 / 6,
    }
    assert {name: value[0] for name, value in manifestor_scales(one).items()} == pytest.approx(expected)


def test_length_variance_is_the_closed_form_of_the_bootstrap():
    one = shares(*["401"] * 2, *["504"] * 5, *["501"] * 3)
    assert length_variance(rile, one, np.array([50])) == pytest.approx(1e4 * (0.2 + 0.5 - 0.3**2) / 50)


@given(st.integers(0, 1000), st.floats(-99, 99))
def test_shares_can_be_given_any_rile(seed, target):
    before = np.random.default_rng(seed).dirichlet(np.full(57, 0.3), 1)
    after = with_rile(before, np.array([target]))
    assert (rile(after)[0], after.sum()) == pytest.approx((target, 1), abs=1e-6)
    np.testing.assert_allclose(with_rile(before, rile(before)), before, atol=1e-7)


def simulate(seed, n=900):
    """A model that halves every position, and errs more on raw text and more again in an uncoded language."""
    generator = np.random.default_rng(seed)
    truth, kind = generator.normal(-5, 20, n).clip(-90, 90), np.arange(n) % 3
    hand = with_rile(generator.dirichlet(np.full(len(CODES), 5), n), truth)
    estimate = (truth + generator.normal(0, np.array([4, 7, 10])[kind])) / 2
    documents = as_percentages(with_rile(hand, estimate)).with_columns(
        units=generator.integers(300, 3000, n),
        rile_polarity=estimate,
        rile_hand=truth,
        raw_text=kind > 0,
        language_trained=kind < 2,
        kind=kind,
        language=generator.choice(["de", "en"], n),
    )
    vectors = generator.normal(size=(n, 3, 4))
    # The experts' score shows in the economic units' wording, and so does a language, which says nothing of it.
    stance = vectors[:, 1, 0].copy()
    vectors[:, 1, 0] += 5 * (documents["language"] == "de").to_numpy()
    surveyed = documents.with_row_index("row").with_columns(
        party=pl.col("row") // 3,
        lrgen=5 + truth / 20 + stance,
        **dict.fromkeys(("lrecon", "galtan", "eu_position"), pl.lit(None, pl.Float64)),
    )
    return documents, vectors, np.where(kind[:, None] == 0, hand, np.nan), surveyed[:300]


@pytest.fixture(scope="module")
def placement():
    return Placement.fit(*simulate(seed=0), np.diag([1.0, 2, 3, 4]))


def test_shrinkage_is_undone_and_each_kind_of_document_is_covered(placement):
    documents, vectors, _, _ = simulate(seed=1)
    placed = placement.place(documents, vectors).hstack(documents["rile_hand", "kind"])
    assert placed["rile"].std() == pytest.approx(placed["rile_hand"].std(), rel=0.05)
    by_kind = (
        placed.group_by("kind")
        .agg(
            covered=pl.col("rile_hand").is_between("rile_low", "rile_high").mean(),
            width=(pl.col("rile_high") - pl.col("rile_low")).mean(),
        )
        .sort("kind")
    )
    assert by_kind["covered"].to_list() == pytest.approx([0.9] * 3, abs=0.05)
    assert by_kind["width"].is_sorted()


def test_an_anchored_scale_is_on_the_surveys_range_and_absent_with_no_scores(placement):
    documents, vectors, _, surveyed = simulate(seed=1)
    placed = placement.place(documents, vectors)[:300]
    assert (placed["expert_left_right"] - surveyed["lrgen"]).abs().mean() < 0.4
    assert placed["expert_eu"].count() == 0


def test_an_anchored_interval_allows_for_the_offset_of_a_language_that_it_has_not_seen(placement):
    documents, vectors, _, _ = simulate(seed=1, n=1)
    scale = placement.anchored["expert_left_right"].model_copy(update={"language_offsets": {"en": 0.1, "de": -0.7}})
    both = pl.concat(documents.with_columns(language=pl.lit(language)) for language in ("en", "it"))
    placed = placement.model_copy(update={"anchored": {"expert_left_right": scale}}).place(both, vectors.repeat(2, 0))
    seen, unseen = (placed["expert_left_right_high"] - placed["expert_left_right"]) / 1.6449
    assert unseen**2 - seen**2 == pytest.approx((0.1**2 + 0.7**2 + 0.4**2) / 3, abs=0.001)


def test_an_anchored_scale_can_be_moved_to_other_vectors(placement):
    documents, _, _, _ = simulate(seed=1, n=20)
    generator = np.random.default_rng(0)
    other, matrix, offset = (generator.normal(0, 0.5, shape) for shape in [(20, 3, 6), (6, 4), 4])
    anchored = {name: scale.through(matrix, offset) for name, scale in placement.anchored.items()}
    moved = placement.model_copy(update={"anchored": anchored}).place(documents, other)
    expected = placement.place(documents, other @ matrix + offset)
    assert moved["expert_left_right"].to_list() == pytest.approx(expected["expert_left_right"].to_list(), abs=1e-3)


def test_a_short_text_gets_a_wide_interval_and_an_empty_one_no_position(placement):
    documents, vectors, _, _ = simulate(seed=1, n=1)
    empty = documents.with_columns(pl.selectors.float() * None, units=pl.lit(0, pl.Int64))
    three = pl.concat([documents, documents.with_columns(units=pl.lit(10, pl.Int64)), empty])
    placed = placement.place(three, vectors.repeat(3, axis=0))
    widths = placed["rile_high"] - placed["rile_low"]
    assert widths[1] > 3 * widths[0]
    assert set(placed.row(2)) == {None}
