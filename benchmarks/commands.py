"""Analysis and headlines, on a small and a large input: `python -m benchmarks.commands WORKSPACE`.

Start-up is included, the encoder is converted already, and no vectors are cached unless the line says so.
"""

import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from benchmarks.measure import HUSTINGS, measure, report
from hustings.files.cache import cache_folder
from hustings.headlines.labels import LABELS
from schemas import headlines, ingest


def forget_vectors() -> None:
    for path in Path("cache").rglob("vectors*"):
        path.unlink()


def analysis(workspace: Path) -> None:
    texts = pl.read_parquet(workspace / ingest.TEXTS.file).with_columns(words=pl.col("text").str.count_matches(r"\S+"))
    for size in (1_000, 30_000):
        text, words = texts.sort((pl.col("words") - float(size)).abs())["text", "words"].row(0)
        Path("one.txt").write_text(text, encoding="utf-8")
        report(f"analyze, {words:,} words", HUSTINGS, "analyze", "one.txt", "--out", f"out{size}")
        forget_vectors()
        report(f"hustings.analyze, {words:,} words", sys.executable, "-c", "import hustings as h; h.analyze('one.txt')")
        forget_vectors()
        sheet = Path(f"audit{size}.csv")
        report(f"audit export, {words:,} words", HUSTINGS, "audit", "export", f"out{size}", sheet)
        pl.read_csv(sheet).with_columns(cmp_code=504).write_csv(sheet)
        report(f"audit check, {words:,} words", HUSTINGS, "audit", "check", f"out{size}", sheet)


def cached_analysis(workspace: Path) -> None:
    coded = pl.read_parquet(workspace / ingest.MANIFESTOS.file).filter("coded")
    files = [workspace / "data" / file for file in coded["source_file"].shuffle(seed=0).head(100)]
    # The workspace has cached the vectors of its own encoder, which the shipped model may not share.
    options: list[str | Path] = ["--out", "many", "--model", workspace / "outputs/release"]
    for some in (files[:10], files):
        report(f"analyze, {len(some)} documents, vectors cached", HUSTINGS, "analyze", *some, *options)


def sentiment(workspace: Path) -> None:
    unlabelled = pl.read_parquet(workspace / headlines.UNLABELLED.file).select("headline", "outlet", "date")
    aliases = pl.read_parquet(workspace / headlines.ALIASES.file).filter(~pl.col("alias").str.contains("[,;=]"))
    targets = [f"{target}={','.join(names)}" for target, names in aliases.group_by("target").agg("alias").rows()]
    unlabelled.head(200).write_csv("in.csv")
    measure(HUSTINGS, "headlines", "in.csv", "--out", "converting", "--target", *targets)
    for index, rows in enumerate((unlabelled.head(200), unlabelled)):
        rows.write_csv("in.csv")
        size, out = f"{len(rows):,} headlines", Path(f"sheets{index}")
        report(f"headlines, {size}", HUSTINGS, "headlines", "in.csv", "--out", "tone", "--target", *targets)
        script = "import hustings, sys; hustings.score_headlines('in.csv', sys.argv[1:])"
        report(f"hustings.score_headlines, {size}", sys.executable, "-c", script, *targets)
        report(f"annotate mask, {size}", HUSTINGS, "annotate", "mask", "in.csv", "--out", out, "--target", *targets)
        sheets = [out / f"{name}.csv" for name in "abc"]
        for seed, path in enumerate(sheets):
            sheet = pl.read_csv(out / "sheet.csv")
            votes = pl.Series("TARGET A", LABELS).sample(len(sheet), with_replacement=True, seed=seed)
            sheet.with_columns(votes).write_csv(path)
        report(f"annotate merge, {size}", HUSTINGS, "annotate", "merge", *sheets, "--key", out / "key.csv")


def main(workspace: Path) -> None:
    cached_analysis(workspace)
    if len(pl.read_parquet(workspace / headlines.UNLABELLED.file)):
        sentiment(workspace)
    shutil.copytree(cache_folder() / "encoders", "cache/encoders", ignore=shutil.ignore_patterns("vectors*"))
    os.environ["HUSTINGS_CACHE"] = str(Path("cache").absolute())
    analysis(workspace)


if __name__ == "__main__":
    given = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder, chdir(folder):
        main(given)
