"""The paper's set-up and its experiments, on the sample."""

import json

import polars as pl
import pytest

import hustings
from hustings.workspace.params import load_settings, set_settings

SMALL = [
    *(f"{section}.min_steps=15" for section in ("baseline", "train", "paper.train", "sweep")),
    *(f"{section}.epochs=1" for section in ("baseline", "train", "paper.train", "sweep")),
    "unit_encoder.hidden=16",
    "paper.train.context=8",
    "paper.train.window=4",
]


def test_the_paper_preset_runs_and_its_model_serves_analyze(copy, root):
    set_settings(copy.path / "params.yaml", ["paper.train.window=4", "unit_encoder.hidden=24", "calibrate.weights={}"])
    copy.call("hustings", "run", "--preset", "paper")
    settings = load_settings(copy.path / "params.yaml")
    assert (settings.unit_encoder.kind, settings.calibrate.rules) == ("words", "literal")
    positions = copy.table("positions")
    assert positions.filter(split="test")["election_date"].dt.year().is_between(2008, 2015).all()
    metrics = json.loads((copy.path / "reports/metrics.json").read_bytes())
    codes = copy.table("sentences").filter(split="test")["cmp_code"].drop_nulls()
    commonest = codes.value_counts(normalize=True)["proportion"].max()
    assert metrics["sentences"]["unseen"]["hustings"]["accuracy"]["value"] > 1.5 * commonest

    file = root / "sample/manifesto-project/texts/99610_201602.csv"
    found = hustings.analyze(file, model=copy.path / "outputs/model").documents
    assert found["rile"].item() == pytest.approx(positions.filter(manifesto_id=file.stem)["rile_text"].item(), abs=0.01)


def test_every_experiment_runs_and_a_second_time_computes_nothing(copy):
    names = ["table3", "table4", "table5", "table6", "figure2", "figure3"]
    first = copy.call("hustings", "experiment", *names, "--runs=1", *(f"--set={one}" for one in SMALL)).stdout
    assert "Traceback" not in first
    rows = {name: pl.read_csv(copy.path / f"experiments/{name}/runs.csv") for name in names}
    assert [rows[name]["system"].n_unique() for name in names[:4]] == [12, 7, 4, 16]
    assert [len(rows[name]) for name in names[4:]] == [30, 10]
    assert all(table["value"].is_between(-1.001, 1.001).all() for table in rows.values())
    assert (copy.path / "experiments/figure2/figure.png").read_bytes().startswith(b"\x89PNG")
    table = (copy.path / "experiments/table3/table.md").read_text()
    assert "(0.48)" in table
    assert table.startswith("The data is invented.")

    again = copy.call("hustings", "experiment", "table3", "--runs=1").stdout
    assert "Computing" not in again
    assert table in again
    record = json.loads((copy.path / "experiments/table3/run.json").read_bytes())
    assert record["params"]["train"]["epochs"] == 1
    assert record["trials"]


def test_the_headline_experiment_compares_the_views_that_are_not_skipped(copy):
    output = copy.call("hustings", "experiment", "headlines", "--runs=2", "--skip", "MARKED").stdout
    rows = pl.read_csv(copy.path / "experiments/headlines/runs.csv").filter(subset="test", column="macro")
    assert dict(rows["system"].value_counts().rows()) == dict.fromkeys(["party alone", "unaware", "aware", "masked"], 2)
    for part in ("The data is invented", "aware over unaware", "Renamed"):
        assert part in output
    assert "no system" in copy.call("hustings", "experiment", "headlines", "--skip", "other", check=False).stdout
