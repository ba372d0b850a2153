"""The speed and memory of `hustings analyze`: `python -m benchmarks.analyze WORKSPACE`."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import polars as pl

from benchmarks.measure import measure
from hustings.encoding.source import cache_folder

HUSTINGS = Path(sys.executable).with_name("hustings")


def main(workspace: Path, scratch: Path) -> None:
    print("--help:", measure(HUSTINGS, "--help"))
    texts = pl.read_parquet(workspace / "work/ingest/texts.parquet").join(
        pl.read_parquet(workspace / "work/ingest/manifestos.parquet"), on="manifesto_id", maintain_order="left"
    )
    texts = texts.with_columns(words=pl.col("text").str.count_matches(r"\S+"))

    # The converted encoder, and none of the vectors.
    shutil.copytree(cache_folder(), scratch / "cache", ignore=shutil.ignore_patterns("*.sqlite*"))
    for language in ("en", "de"):
        text, words = texts.filter(language=language).sort((pl.col("words") - 30_000.0).abs())["text", "words"].row(0)
        (scratch / "one.txt").write_text(text, encoding="utf-8")
        with patch.dict(os.environ, HUSTINGS_CACHE=str(scratch / "cache")):
            result = measure(HUSTINGS, "analyze", scratch / "one.txt", "--out", scratch / "out")
        print(f"{words:,} words ({language}), no vectors cached:", result)

    files = [workspace / "data" / file for file in texts["source_file"].sample(100, shuffle=True, seed=0)]
    measure(HUSTINGS, "analyze", *files, "--out", scratch / "out")  # so that neither run below loads the encoder
    for count in (10, 100):
        print(
            f"{count} documents, vectors cached:",
            measure(HUSTINGS, "analyze", *files[:count], "--out", scratch / "out"),
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
