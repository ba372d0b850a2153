import numpy as np
import polars as pl
import pytest

from hustings.analysis.audit import check_sample, corrected_rile, export_sample
from hustings.cli import main
from hustings.errors import HustingsError


@pytest.fixture
def results(tmp_path):
    """The model calls all 40 sentences 504. A coder would call the first ten 401."""
    sentences = pl.DataFrame(
        {
            "document": "plan",
            "position": range(41),
            "text": [f"Pledge {n}" for n in range(41)],
            "predicted_code": "504",
            "pull": -0.9,
            "scored": [True] * 40 + [False],
        }
    )
    sentences.write_parquet(tmp_path / "sentences.parquet")
    pl.DataFrame({"document": ["plan"], "rile": [-90.0]}).write_parquet(tmp_path / "documents.parquet")
    (tmp_path / "run.json").write_text("{}")
    return tmp_path


def test_the_sample_is_blind_and_a_full_one_gives_the_coders_rile(results):
    sheet = results / "sheet.csv"
    assert export_sample(results, sheet, size=100, seed=0) == 40
    sample = pl.read_csv(sheet)
    assert sample.columns == ["id", "before", "text", "after", "cmp_code"]
    numbers = sample["text"].str.extract(r"(\d+)").cast(int)
    assert not numbers.is_sorted()
    sample.with_columns(cmp_code=pl.when(numbers < 10).then(401.0).otherwise(504.0)).write_csv(sheet, separator=";")
    row = check_sample(results, sheet).row(0, named=True)
    assert (row["agreement"], row["rile"]) == (0.75, -90)
    assert [row[f"rile_corrected{end}"] for end in ("", "_low", "_high")] == pytest.approx([-50] * 3)
    with pytest.raises(HustingsError, match="where the audit's summary goes"):
        check_sample(results, results / "audit-summary.csv")
    with pytest.raises(HustingsError, match="may hold your coding"):
        export_sample(results, sheet, size=100, seed=0)


def test_an_empty_or_foreign_sheet_is_explained(results):
    export_sample(results, results / "sheet.csv", size=12, seed=0)
    with pytest.raises(HustingsError, match="has no codes yet"):
        check_sample(results, results / "sheet.csv")
    (results / "other.csv").write_text("id,cmp_code\ns123,504\n")
    with pytest.raises(HustingsError, match="line 2: the id 's123' is no sentence"):
        check_sample(results, results / "other.csv")


def test_the_interval_covers_the_coders_rile_however_biased_the_model():
    generator = np.random.default_rng(0)
    side = generator.choice([-1, 0, 1, np.nan], 2000, p=[0.35, 0.35, 0.2, 0.1])
    pull = 0.5 * np.nan_to_num(side) + 0.25 + generator.normal(0, 0.1, 2000)
    samples = (generator.choice(2000, 100, replace=False) for _ in range(1000))
    estimates, half_widths = np.array([corrected_rile(pull, pull[rows], side[rows]) for rows in samples]).T
    truth = 100 * np.nanmean(side)
    assert estimates.mean() == pytest.approx(truth, abs=0.5)
    assert np.mean(np.abs(estimates - truth) <= half_widths) == pytest.approx(0.9, abs=0.03)


def test_a_huge_seed_and_damaged_results_are_explained(results):
    with pytest.raises(HustingsError, match="18 digits"):
        export_sample(results, results / "sheet.csv", size=100, seed=2**64)
    (results / "sentences.parquet").write_bytes(b"PAR1 and no more")
    with pytest.raises(HustingsError, match="is damaged"):
        export_sample(results, results / "sheet.csv", size=100, seed=0)


def test_the_commands_export_a_sample_and_report_on_it(results, capsys):
    sheet = results / "sheet.csv"
    assert main(["audit", "export", str(results), str(sheet)]) == 0
    pl.read_csv(sheet).with_columns(cmp_code=504).write_csv(sheet)
    assert main(["audit", "check", str(results), str(sheet)]) == 0
    assert "40 sentences coded, agreement 100%" in capsys.readouterr().out
