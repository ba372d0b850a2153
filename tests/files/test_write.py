import csv
import json
import resource
from datetime import date

import numpy as np
import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.files.write import new_vectors, replacing, write_csv, write_json, write_parquet


def test_equal_frames_give_equal_bytes(tmp_path):
    whole = pl.DataFrame({"n": range(3000), "text": [f"a sentence numbered {n}" for n in range(3000)]})
    pieces = pl.concat([whole[:7], whole[7:]], rechunk=False)
    frames = [whole, pieces, whole.reverse().sort("n")]
    for number, frame in enumerate(frames):
        write_parquet(frame, tmp_path / "new" / f"{number}.parquet")
    assert len({path.read_bytes() for path in (tmp_path / "new").iterdir()}) == 1


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_text_never_runs_as_a_formula(tmp_path, dtype):
    risky = ["=1+1", "+1", "- item", "@a", "\ta", "\ra", "  =1", "\n=1"]
    frame = pl.DataFrame({"=name": pl.Series([*risky, "é = a", " a", None], dtype=dtype), "rile": -1.5})
    write_csv(frame, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["'=name", "rile"]
    assert rows == [[text, "-1.5"] for text in [*(f"'{text}" for text in risky), "é = a", " a", ""]]


def test_json_is_valid_whatever_the_numbers(tmp_path):
    write_json({"é": [float("nan"), np.float32(0.5), np.arange(2)], "on": date(2024, 3, 4)}, tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_bytes()) == {"é": [None, 0.5, [0, 1]], "on": "2024-03-04"}


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(RuntimeError), replacing(tmp_path / "a") as temporary:
        temporary.write_text("half")
        raise RuntimeError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_unwritable_place_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(HustingsError, match="cannot be written"):
        write_json({}, tmp_path / "file" / "a.json")


def test_a_table_or_vectors_with_no_room_are_named(tmp_path):
    table, limits = (
        pl.DataFrame({"n": pl.int_range(100_000, eager=True).hash()}),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(HustingsError, match=r"a\.parquet: cannot be written"):
            write_parquet(table, tmp_path / "a.parquet")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with pytest.raises(HustingsError, match="no space left"):
        new_vectors(tmp_path / "a.npy", 10**13, 768)
    assert not list(tmp_path.iterdir())
