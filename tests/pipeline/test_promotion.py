"""The gate, and bringing earlier results back."""

import random
import shutil

import polars as pl
from polars.testing import assert_frame_equal

from hustings.workspace.publish import is_intact
from tests.pipeline.helpers import TEXTS, rewrite

LICENSED = {"text", "headline", "rile", "rile_hand"}


def test_scrambled_test_labels_change_no_evaluated_prediction_and_are_stopped_by_the_gate(finished, copy, tmp_path):
    generator = random.Random(0)
    for path in (copy.path / TEXTS).glob("*.csv"):
        if path.stem[-6:] >= "201601" and len(path.read_text().splitlines()) > 20 and path.stem != "98320_201711":
            rewrite(path, lambda _: {"cmp_code": generator.choice(["H", "104", "504", "000"])})
    (dataset,) = (copy.path / "data/manifesto-project").glob("MPDataset*")
    rewrite(dataset, lambda row: {"rile": generator.uniform(-90, 90)} if "201601" <= row["date"] < "2023" else {})
    scores = ("lrgen", "lrecon", "galtan", "eu_position")
    for path in (copy.path / "data/ches").iterdir():
        rewrite(
            path, lambda row: {name: generator.uniform(1, 7) for name in scores if row.get("year", "2024") >= "2016"}
        )

    (copy.path / "outputs/skipped.csv").write_text("file;reason;my notes\na;b;c\n")
    refused = copy.call("dvc", "repro", check=False).stdout
    for objection in ("Accuracy on the test manifestos fell", "error on the test manifestos rose", "release model's"):
        assert objection in refused
    assert "held-out training" not in refused
    assert copy.run == finished.run

    copy.call("hustings", "run", "--accept")
    for name, label in (("sentences", "cmp_code"), ("positions", "rile_hand")):
        before, after = (one.table(name).remove(model="release") for one in (finished, copy))
        assert not before[label].equals(after[label])
        assert_frame_equal(before.drop(label), after.drop(label), check_exact=True)
    first, second = (record.versions for record in copy.records)
    assert [name for name in first if first[name] != second[name]] == ["data", "release"]

    # The default remote stands for a public one. What is licensed goes to `private` alone, and comes back.
    public, private = tmp_path / "public", tmp_path / "private"
    copy.call("dvc", "remote", "add", "--default", "public", public)
    copy.call("dvc", "remote", "modify", "private", "url", private)
    copy.call("dvc", "push")
    assert not _licensed(public)
    assert _licensed(private) == LICENSED
    for folder in (".dvc/cache", f"published/{finished.run}"):
        shutil.rmtree(copy.path / folder)
    copy.call("hustings", "rollback", finished.records[0].id)
    assert copy.run == finished.run
    assert is_intact(copy.path / "published" / copy.run)
    assert (copy.records[-1].kind, copy.records[-1].versions) == ("rollback", first)
    assert "were rolled back" in copy.call("hustings", "release", check=False).stdout
    assert (copy.records[-1].status, copy.records[-1].versions) == ("unchanged", first)
    assert f"{finished.run}  20" in copy.call("hustings", "rollback", "none", check=False).stdout


def _licensed(remote):
    files = [path for path in remote.rglob("*") if path.is_file()]
    assert files
    columns = (pl.read_parquet_schema(path) for path in files if path.read_bytes().startswith(b"PAR1"))
    headers = (path.read_bytes().partition(b"\n")[0].decode(errors="replace").split(",") for path in files)
    return LICENSED & {name for names in (*columns, *headers) for name in names}
