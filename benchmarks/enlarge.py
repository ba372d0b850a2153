"""A corpus of any size, for timing alone: a workspace's texts, reworded and filed under other manifestos' names."""

import shutil
from pathlib import Path

import polars as pl

from schemas import ingest

# Raw text has about this many characters to a unit.
_UNIT_CHARACTERS = 135


def enlarge(workspace: Path, data: Path, units: int) -> None:
    """Write a data folder of about so many units. The main dataset supplies real parties, dates and coalitions."""
    shutil.copytree(workspace / "data", data, ignore=shutil.ignore_patterns("texts", "headlines", "documents*"))
    data.chmod(0o755)
    (folder := data / "texts").mkdir()
    hand, raw, dataset = (
        pl.read_parquet(workspace / table.file) for table in (ingest.HAND_UNITS, ingest.TEXTS, ingest.DATASET)
    )
    texts = pl.concat([hand.select("manifesto_id", "text", "cmp_code"), raw], how="diagonal")
    originals = sorted(texts.partition_by("manifesto_id"), key=_units)
    # The full corpus is mostly recent, so copies take the latest names that are left.
    unused = dataset.join(texts, on="manifesto_id", how="anti").sort("election_date", "manifesto_id", descending=True)
    copies = units / sum(map(_units, originals))
    spare = iter(unused["manifesto_id"].head(round(copies * len(originals))).shuffle(seed=0))
    for index, original in enumerate(originals):
        # Evenly over short and long texts, so that each size has the same mix.
        for copy in range(int((index + 1) * copies) - int(index * copies)):
            name = next(spare) if copy else original["manifesto_id"][0]
            # Words of its own make a copy's sentences new to the cache, and to the search for repeats.
            text = pl.col("text").str.replace_all(r"((?:\S+ ){3}\pL+ )(\p{Ll}(?:\S* ){0,12})", f"${{1}}q{copy} ${{2}}")
            rows = original.with_columns(text) if copy else original
            if len(rows) == 1:
                (folder / f"{name}.txt").write_text(rows["text"][0], encoding="utf-8")
            else:
                rows["text", "cmp_code"].write_csv(folder / f"{name}.csv")


def _units(rows: pl.DataFrame) -> float:
    return len(rows) if len(rows) > 1 else len(rows["text"][0]) / _UNIT_CHARACTERS
