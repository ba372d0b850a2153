"""The whole pipeline on the sample, with real DVC, Prefect, Great Expectations, PSL and the real encoder."""

import csv
import json
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import polars as pl
import psutil
import pytest
from polars.testing import assert_frame_equal
from ruamel.yaml import YAML

import hustings
from hustings.calibration.periods import calibrate_corpus
from hustings.workspace.params import set_settings

TEXTS = "data/manifesto-project/texts"


def rewrite(path, change):
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows({**row, **change(row)} for row in rows)


def test_the_sample_is_coded_placed_and_reported(finished):
    sentences, positions = finished.table("sentences"), finished.table("positions")
    assert {"manifesto_id", "position", "text", "split", "cmp_code", "predicted_code", "probability"} <= set(
        sentences.columns
    )
    assert dict(positions["split"].value_counts().rows()) == {"train": 33, "test": 24, "new": 5}
    assert positions.select(pl.col("rile_calibrated").is_between("rile_low", "rile_high")).to_series().all()
    assert (
        pl.read_csv(finished.path / "outputs/positions.csv")["rile_text"].to_list() == positions["rile_text"].to_list()
    )
    assert positions.filter(manifesto_id="tidewater-list")["rile_calibrated"].count() == 1
    metrics = json.loads((finished.path / "reports/metrics.json").read_bytes())
    accuracy = {system: figures["accuracy"]["value"] for system, figures in metrics["sentences"]["unseen"].items()}
    assert accuracy["hustings"] > max(0.7, accuracy["baseline"])
    assert metrics["rile"]["main"]["rile_calibrated"]["rho"]["value"] > 0.8
    assert metrics["experts"]["main"]["rile_calibrated"]["rho"]["value"] > 0.6
    assert "manifesto-project/texts/notes.txt" in (finished.path / "outputs/skipped.csv").read_text()


def test_every_rule_family_has_work_in_the_sample(finished, settings):
    names = ("scale/placed", "ingest/dataset", "link/coalitions")
    placed, dataset, coalitions = (pl.read_parquet(finished.path / f"work/{name}.parquet") for name in names)
    all_on = settings.calibrate.model_copy(update={"weights": dict.fromkeys(settings.calibrate.families, 1.0)})
    placed = placed.with_columns(pl.col("split").replace("new", "test"))
    ablation = calibrate_corpus(placed, dataset, coalitions, settings.period.test_start, all_on).ablation
    moved = ablation.join(placed, on="manifesto_id").filter(
        (pl.col("rile_calibrated") - pl.col("rile_text")).abs() > 0.1
    )
    assert set(moved["family"]) == set(all_on.families)


def test_prefect_records_each_stage_and_the_metrics(finished, root):
    with closing(sqlite3.connect(finished.prefect_home / "prefect.db")) as database:
        tasks = {name for (name,) in database.execute("SELECT name FROM task_run")}
        artifacts = {key for (key,) in database.execute("SELECT key FROM artifact")}
    assert tasks == set(YAML().load(root / "dvc.yaml")["stages"])
    assert artifacts == {"hustings-metrics", "hustings-results"}
    for noise in ("Traceback", "database is locked", "Calculating Metrics", "Warning"):
        assert noise not in finished.log


def test_dvc_finds_nothing_to_do_and_shows_metrics_and_plots(finished, tmp_path):
    assert finished.repro() == []
    assert "accuracy" in finished.call("dvc", "metrics", "show", "--json").stdout
    assert "rile_calibrated" in finished.call("dvc", "plots", "show", "--json", "--out", tmp_path).stdout
    untracked = finished.call("git", "status", "--porcelain", "--untracked-files=all").stdout
    assert not [line for line in untracked.splitlines() if "work/" in line or "published" in line or "data" in line]


def test_the_report_opens_in_a_browser(finished, open_page):
    page = open_page(finished.path / "reports/index.html")
    assert "This data is invented" in page.locator(".notice").first.inner_text()
    assert page.locator("svg").count() == 3
    assert "Reference: hand-coded RILE" in page.locator("#experts").inner_text()
    assert "Prior + previous manifesto" in page.locator("#ablation").inner_text()


def test_a_second_run_by_dvc_alone_publishes_the_same_bytes(finished, copy):
    for name in ("work", "published", ".dvc/cache"):
        shutil.rmtree(copy.path / name)
    (copy.path / "dvc.lock").unlink()
    assert "train" in copy.repro()
    assert copy.run == finished.run


def test_scrambling_every_test_period_label_changes_no_prediction(finished, copy):
    generator = random.Random(0)
    for path in (copy.path / TEXTS).glob("*.csv"):
        if path.stem[-6:] >= "201601" and len(path.read_text().splitlines()) > 20 and path.stem != "98320_201711":
            rewrite(path, lambda _: {"cmp_code": generator.choice(["H", "104", "504", "000"])})
    (dataset,) = (copy.path / "data/manifesto-project").glob("MPDataset*")
    rewrite(dataset, lambda row: {"rile": generator.uniform(-90, 90)} if row["date"] >= "201601" else {})
    scores = ("lrgen", "lrecon", "galtan", "eu_position")
    for path in (copy.path / "data/ches").iterdir():
        rewrite(
            path, lambda row: {name: generator.uniform(1, 7) for name in scores if row.get("year", "2024") >= "2016"}
        )

    assert "evaluate" in copy.repro()
    for name, label in (("sentences", "cmp_code"), ("positions", "rile_hand")):
        before, after = finished.table(name), copy.table(name)
        assert not before[label].equals(after[label])
        assert_frame_equal(before.drop(label), after.drop(label), check_exact=True)


def test_a_psl_setting_reruns_only_calibrate_and_what_follows_and_analyze_agrees(finished, copy, root):
    set_settings(copy.path / "params.yaml", ["calibrate.families=[national]", "calibrate.weights.national=2"])
    assert copy.repro() == ["calibrate", "evaluate", "report", "publish"]
    assert finished.table("positions")["rile_text"].equals(copy.table("positions")["rile_text"])
    published = copy.table("positions").row(by_predicate=pl.col("manifesto_id") == "tidewater-list", named=True)
    assert abs(published["rile_calibrated"] - published["rile_text"]) > 0.1

    # One document alone meets its partner among the workspace's manifestos of that election.
    file = root / "sample/documents/tidewater-list.txt"
    found = hustings.analyze(file, model=copy.path / "outputs/model", workspace=copy.path).documents
    assert found["rile_calibrated"].item() == pytest.approx(published["rile_calibrated"], abs=0.01)


def test_a_later_uncoded_manifesto_retrains_nothing_and_moves_no_earlier_position(finished, copy, root):
    shutil.copy(root / "sample/documents/middle-way.txt", copy.path / TEXTS / "97320_202610.txt")
    ran = copy.repro()
    assert "predict" in ran
    assert not {"boundaries", "align", "baseline", "train"} & set(ran)
    after = copy.table("positions")
    assert after.filter(manifesto_id="97320_202610")["split"].item() == "new"
    assert_frame_equal(
        finished.table("positions"), after.filter(pl.col("manifesto_id") != "97320_202610"), check_exact=True
    )


def test_a_broken_contract_stops_the_run_and_keeps_the_last_results(finished, copy):
    # The readers refuse a score off the scale themselves, so a faulty stage has to supply it.
    stage = (copy.path / "tasks/link.py").read_text().replace("links.experts", "links.experts.with_columns(lrgen=25.0)")
    (copy.path / "faulty.py").write_text(stage)
    graph = copy.path / "dvc.yaml"
    graph.write_text(graph.read_text().replace("-m tasks.link", "faulty.py"))
    done = copy.call("hustings", "run", check=False)
    assert done.returncode == 1
    assert "Column lrgen must lie between 0 and 10" in done.stdout
    assert "{'party': '97220', 'wave': 2006, 'lrgen': 25.0}" in done.stdout
    assert "Traceback" not in done.stdout
    assert_frame_equal(copy.table("positions"), finished.table("positions"))


def test_texts_alone_are_enough_even_with_no_test_period(copy):
    texts = copy.path.parent / "texts only"
    texts.mkdir()
    for path in (copy.path / TEXTS).glob("98*_20[01]*"):
        if path.stem[-6:] < "201601":
            shutil.copy(path, texts)
    log = copy.call("hustings", "run", "--data", texts).stdout
    report = (copy.path / "reports/index.html").read_text()
    for source in ("main dataset", "dictionaries", "ches", "parlgov", "parliament"):
        assert f"Left out: {source}" in log
        assert f"Left out: {source}" in report
    assert "This data is invented" not in report
    assert copy.table("positions")["rile_calibrated"].count() == len(list(texts.iterdir()))


def test_a_killed_run_leaves_no_process_behind_and_holds_the_workspace_only_while_it_lives(copy):
    command = ["hustings", "run", "--set", "calibrate.slack=5"]

    def calibrating():
        with suppress(psutil.Error):
            return any(
                "tasks.calibrate" in child.cmdline() for child in psutil.Process(run.pid).children(recursive=True)
            )

    with subprocess.Popen(command, cwd=copy.path, env=copy.environment) as run:
        while run.poll() is None and not calibrating():
            time.sleep(0.05)
        second = copy.call("hustings", "run", check=False)
        children = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    assert f"in use by process {run.pid}" in second.stdout
    assert "calibrate" in copy.repro()
    assert not [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]


def test_analyze_calibrates_a_new_party_against_the_workspace(copy, root, tmp_path):
    set_weights = json.loads((path := copy.path / "outputs/context/calibration.json").read_text())
    path.write_text(json.dumps({**set_weights, "weights": {"national": 1.0}}))
    text = (root / "sample/documents/middle-way.txt").read_text()
    (tmp_path / "new.txt").write_text(text)
    (tmp_path / "ally.txt").write_text(text[: len(text) * 2 // 3])
    (tmp_path / "unlisted.txt").write_text(text)
    (tmp_path / "who.csv").write_text(
        "File;Party;Country;Election date\n"
        "new.txt;Fresh Start;Alderland;2026-10-14\nally.txt;97320;alderland;2026-10-14\n"
    )
    pacts = "".join(f"Pact {n},{party},Alderland,2025-01-01\n" for n in range(9) for party in ("fresh start", "97320"))
    (tmp_path / "pacts.csv").write_text(f"coalition,party,country,start_date\n{pacts}")
    files = [tmp_path / f"{name}.txt" for name in ("new", "ally", "unlisted")]
    options = {"workspace": copy.path, "documents": tmp_path / "who.csv"}

    alone = hustings.analyze(files, **options).documents
    allied = hustings.analyze(files, **options, coalitions=tmp_path / "pacts.csv").documents
    assert alone["rile_calibrated"][:2].to_list() == pytest.approx(alone["rile"][:2].to_list(), abs=0.01)
    assert abs(allied["rile_calibrated"].diff()[1]) < abs(allied["rile"].diff()[1]) / 2
    assert allied["basis"].to_list() == ["text, and calibrated", "text, and calibrated", "text alone"]
    assert allied["rile_calibrated"][2] is None


def test_the_published_model_gives_the_pipelines_own_numbers(finished, root):
    files = [root / "sample/manifesto-project/texts" / name for name in ("99610_201602.csv", "97320_202410.txt")]
    found = hustings.analyze(files, model=finished.path / "outputs/model").documents
    published = finished.table("positions").join(
        found.select(manifesto_id="document"), on="manifesto_id", maintain_order="right"
    )
    assert found["rile"].to_list() == pytest.approx(published["rile_text"].to_list(), abs=0.01)


def test_a_release_learns_from_everything_and_holds_no_text(copy, root):
    set_settings(copy.path / "params.yaml", ["release.networks=1"])
    assert "Error" not in copy.call("hustings", "release").stdout
    release = copy.path / "release"
    assert json.loads((release / "model.json").read_bytes())["data"]["coded_manifestos"] == 40
    assert "invented" in (release / "README.md").read_text()
    stored = b"".join(path.read_bytes() for path in release.iterdir())
    assert not [
        text
        for text in copy.table("sentences")["text"].unique().sort()[::20]
        if len(text) > 30 and text.encode() in stored
    ]
    documents = hustings.analyze(root / "sample/documents", model=release).documents
    assert documents.sort("rile")["document"][-1] == "hearth-enterprise"
