import csv
import runpy
from pathlib import Path

import pytest

from hustings.scheme.codes import LEFT, RIGHT, recode

SAMPLE = Path(__file__).parents[2] / "sample"


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_regenerating_gives_the_committed_files(tmp_path):
    runpy.run_path(str(SAMPLE / "source/generate.py"))["generate"](tmp_path)

    generated = {folder.name for folder in tmp_path.iterdir()}
    assert generated == {"ches", "dictionaries", "european-parliament", "manifesto-project", "parlgov", "partyfacts"}
    for name in generated:
        assert contents(tmp_path / name) == contents(SAMPLE / name)


def test_published_rile_matches_the_coded_files():
    dataset = read_rows(SAMPLE / "manifesto-project/MPDataset_sample.csv")
    published = {f"{row['party']}_{row['date']}": row for row in dataset}
    checked = 0
    for path in (SAMPLE / "manifesto-project/texts").glob("*.csv"):
        if codes := [code for row in read_rows(path) if (code := recode(row["cmp_code"]))]:
            rile = 100 * sum((code in RIGHT) - (code in LEFT) for code in codes) / len(codes)
            assert float(published[path.stem]["rile"]) == pytest.approx(rile, abs=0.001), path.name
            assert int(published[path.stem]["total"]) == len(codes), path.name
            checked += 1
    assert checked >= 35
