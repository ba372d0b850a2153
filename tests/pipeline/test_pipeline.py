"""The whole pipeline on the sample, with real DVC, Prefect, Great Expectations, PSL and the real encoder."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from itertools import pairwise

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from ruamel.yaml import YAML

import hustings
from hustings.calibration.periods import calibrate_corpus
from hustings.cli import main
from hustings.workspace.params import set_settings
from tests.pipeline.helpers import TEXTS, rewrite

MODELS = {"chronological": "model", "release": "release"}


def test_a_run_prints_no_librarys_warnings(finished):
    assert "Published run" in finished.log
    assert not [line for line in finished.log.splitlines() if "Warning:" in line or "leaked" in line]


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


def test_the_samples_headlines_are_learned_scored_and_summed_up(finished):
    sentiment, tone = finished.table("headlines/sentiment"), finished.table("headlines/tone")
    assert sentiment["line"].n_unique() == 72
    assert set(tone["by"]) == {"target", "outlet", "week"}
    assert tone.filter(by="target")["headlines"].sum() == len(sentiment)
    own = hustings.score_headlines(["Gana Quirós"], "Quirós", model=finished.path / "outputs/headlines/model")
    assert "invented" in own.notices[0]


def test_every_rule_family_has_work_in_the_sample(finished, settings):
    names = ("scale/placed", "ingest/dataset", "link/coalitions")
    placed, dataset, coalitions = (pl.read_parquet(finished.path / f"work/{name}.parquet") for name in names)
    # At any distance, so that it is the sample's links that are tested, and not where the network put the parties.
    changes = {"weights": dict.fromkeys(settings.calibrate.families, 1.0), "reach": 100.0}
    all_on = settings.calibrate.model_copy(update=changes)
    placed = placed.with_columns(pl.col("split").replace("new", "test"))
    ablation = calibrate_corpus(placed, dataset, coalitions, settings.period.test_start, all_on).ablation
    moved = ablation.join(placed, on="manifesto_id").filter(
        (pl.col("rile_calibrated") - pl.col("rile_text")).abs() > 0.1
    )
    assert set(moved["family"]) == set(all_on.families)


def test_prefect_records_each_stage_and_the_metrics(finished, root):
    with closing(sqlite3.connect(finished.prefect_home / "prefect.db")) as database:
        tasks = {name for (name,) in database.execute("SELECT name FROM task_run")}
        spans = database.execute("SELECT start_time, end_time, cache_key FROM task_run ORDER BY start_time").fetchall()
        artifacts = {key for (key,) in database.execute("SELECT key FROM artifact")}
    assert tasks == set(YAML().load(root / "dvc.yaml")["stages"])
    # DVC's lock allows one caller at a time, and DVC alone decides what is stale.
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans))
    assert {key for *_, key in spans} == {None}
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
    assert page.locator("svg").count() == 6
    assert "Reference: hand-coded RILE" in page.locator("#experts").inner_text()
    assert "Prior + the party's previous manifesto" in page.locator("#ablation").inner_text()


def test_a_second_run_by_dvc_alone_publishes_the_same_bytes(finished, copy):
    for name in ("work", "published", ".dvc/cache"):
        shutil.rmtree(copy.path / name)
    (copy.path / "dvc.lock").unlink()
    assert "train" in copy.repro()
    assert copy.run == finished.run


def test_a_psl_setting_reruns_only_calibrate_and_what_follows_and_analyze_agrees(finished, copy, root):
    set_settings(copy.path / "params.yaml", ["calibrate.families=[national]", "calibrate.weights.national=2"])
    set_settings(copy.path / "params.yaml", ["gate.rile_error=10"])
    assert copy.repro() == ["calibrate", "evaluate", "score", "report", "publish"]
    assert finished.table("positions")["rile_text"].equals(copy.table("positions")["rile_text"])
    published = copy.table("positions").row(by_predicate=pl.col("manifesto_id") == "tidewater-list", named=True)
    assert abs(published["rile_calibrated"] - published["rile_text"]) > 0.1

    # One document alone meets its partner among the workspace's manifestos of that election.
    file = root / "sample/documents/tidewater-list.txt"
    found = hustings.analyze(
        file, model=copy.path / f"outputs/{MODELS[published['model']]}", workspace=copy.path
    ).documents
    assert found["rile_calibrated"].item() == pytest.approx(published["rile_calibrated"], abs=0.01)


def test_a_later_uncoded_manifesto_retrains_nothing_and_moves_no_earlier_position(finished, copy, root):
    shutil.copy(root / "sample/documents/middle-way.txt", copy.path / TEXTS / "97320_202610.txt")
    shutil.copy(copy.path / TEXTS / "99610_201602.csv", twin := copy.path / TEXTS / "99610_202702.csv")
    rewrite(twin, lambda _: {"cmp_code": "NA"})
    with (copy.path / TEXTS / "97320_202610.txt").open("a") as text:
        text.write("\n\nWe say " + "qzx" * 300 + ".\n")
    assert [stage for stage in copy.repro() if "headline" not in stage] == [
        "ingest",
        "link",
        "score",
        "report",
        "publish",
    ]
    after, added = copy.table("positions"), pl.col("manifesto_id").is_in(["97320_202610", twin.stem])
    assert after.filter(added)["split", "model", "raw_text", "seen_by_model"].rows() == [
        ("new", "release", True, False),
        ("new", "release", False, True),
    ]
    assert_frame_equal(finished.table("positions"), after.remove(added), check_exact=True)
    for workspace, cut_short in ((finished, 0), (copy, 1)):
        assert f"tokens: {cut_short}." in (workspace.path / "reports/index.html").read_text()


def test_editing_an_imported_helper_reruns_the_stage(copy, root):
    (copy.path / "tasks").unlink()
    shutil.copytree(root / "tasks", copy.path / "tasks")
    assert copy.repro("--single-item", "refit") == []
    with (copy.path / "tasks/reading.py").open("a") as helper:
        helper.write("# edited\n")
    assert copy.repro("--single-item", "refit") == ["refit"]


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
    (linked := texts.with_name("elsewhere")).mkdir()
    texts.mkdir()
    (texts / "texts").symlink_to(linked)
    for path in (copy.path / TEXTS).glob("98*_20[01]*"):
        if path.stem[-6:] < "201601":
            shutil.copy(path, linked)
    log = copy.call("hustings", "run", "--accept", "--data", texts).stdout
    report = (copy.path / "reports/index.html").read_text()
    for source in ("main dataset", "dictionaries", "ches", "parlgov", "parliament"):
        assert f"Left out: {source}" in log
        assert f"Left out: {source}" in report
    assert "This data is invented" not in report
    assert copy.table("positions")["rile_calibrated"].count() == len(list(linked.iterdir()))

    # DVC itself sees nothing new behind the link.
    shutil.copy(copy.path.parent / "sample/documents/middle-way.txt", linked / "97320_202610.txt")
    copy.call("hustings", "run")
    assert "97320_202610" in copy.table("positions")["manifesto_id"]


def test_a_change_to_a_later_document_outside_the_data_folder_is_published(copy, root):
    outside = shutil.copy(root / "sample/documents/middle-way.txt", copy.path.parent / "outside.txt")
    with (copy.path / "data/documents.csv").open("a") as table:
        table.write(f"{outside},Harbour List,Alderland,2026-10-01\n")
    copy.call("hustings", "run")
    outside.write_text(f"{outside.read_text()}\n\nWe will build a second harbour.\n")
    copy.call("hustings", "run")
    assert copy.table("sentences").filter(manifesto_id="outside")["text"][-1] == "We will build a second harbour."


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
    main(["analyze", *map(str, files), "--out", str(tmp_path / "out"), *(f"--{k}={v}" for k, v in options.items())])
    inputs = json.loads((tmp_path / "out/run.json").read_bytes())["inputs"]
    assert [any("Not calibrated" in notice for notice in one["notices"]) for one in inputs] == [False, False, True]


@pytest.mark.parametrize("name", ["99610_201602.csv", "97320_202410.txt"])
def test_the_model_that_a_row_names_gives_that_rows_numbers(finished, root, name):
    file = root / "sample/manifesto-project/texts" / name
    published = finished.table("positions").row(by_predicate=pl.col("manifesto_id") == file.stem, named=True)
    found = hustings.analyze(file, model=finished.path / "outputs" / MODELS[published["model"]]).documents
    assert found["rile"].item() == pytest.approx(published["rile_text"], abs=0.01)


def test_a_release_learns_from_everything_and_holds_no_text(copy, root):
    assert "Error" not in copy.call("hustings", "release").stdout
    release = copy.path / "release"
    assert json.loads((release / "model.json").read_bytes())["data"]["coded_manifestos"] == 40
    assert "invented" in (release / "README.md").read_text()
    stored = b"".join(path.read_bytes() for path in release.rglob("*") if path.is_file())
    assert (release / "headlines/adapter.json").exists()
    assert not [
        text
        for text in copy.table("sentences")["text"].unique().sort()[::20]
        if len(text) > 30 and text.encode() in stored
    ]
    documents = hustings.analyze(root / "sample/documents", model=release).documents
    assert documents.sort("rile")["document"][-1] == "hearth-enterprise"


def test_the_report_names_the_stage_and_versions_behind_its_figures(finished):
    page = " ".join((finished.path / "reports/index.html").read_text(encoding="utf-8").split())
    encoder = YAML().load(finished.path / "params.yaml")["encode"]["model"]
    assert f"Made by Hustings {version('hustings')} with the encoder {encoder}" in page
    assert "stage <code>evaluate</code>" in page
    metrics = json.loads((finished.path / "reports/metrics.json").read_bytes())
    assert {"dataset_version", "corpus_version"} <= metrics.keys()
    inputs = YAML().load(finished.path / "dvc.lock")["stages"]["evaluate"]["deps"]
    assert any(one["path"].startswith("work/calibrate") for one in inputs)
    assert all(one["md5"] for one in inputs)
    made_with = YAML().load(finished.path / f"versions/{finished.run}.dvc")["meta"]
    assert all(made_with[name] for name in ("hustings", "code", "data", "params"))
