"""`hustings analyze`: write the tables, the record and the report to a folder."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from hustings.analysis.analyzer import Analyzer
from hustings.analysis.batch import analyze_all
from hustings.analysis.context import Context
from hustings.analysis.inputs import list_inputs, numbered
from hustings.analysis.record import run_record
from hustings.files.paths import printable
from hustings.files.results import AUDIT_SUMMARY, check_free, own_files, replace_results
from hustings.files.write import write_csv, write_parquet, write_parts
from hustings.reporting.reader import write_reader

_RESULTS = ("sentences.csv", "sentences.parquet", "documents.csv", "documents.parquet", "report.html")
_OUTDATED = "audit-summary-outdated.csv"


def analyze_to_folder(
    paths: Sequence[Path], out: Path, model: Path | None, context: Context | None, manifesto_layout: bool
) -> int:
    """Returns how many documents failed. Earlier results in `out` stay as they are until the new ones are whole."""
    earlier = [out / name for name in (*own_files(out), AUDIT_SUMMARY, _OUTDATED)]
    inputs, passed_over = list_inputs(paths, [out, *earlier, *(context.tables if context else ())])
    layouts = _layout_files([one.name for one in inputs]) if manifesto_layout else {}
    check_free(out, [*_RESULTS, *layouts.values()], inputs=[Path(one.source) for one in inputs])
    analyzer = Analyzer(model, use_cache=True)
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out, prefix=".draft-") as name:
        draft = Path(name) / "results"
        parts: list[Path] = []

        def keep(sentences: pl.DataFrame) -> None:
            parts.append(Path(name) / f"part-{len(parts)}")
            write_parquet(sentences, parts[-1])

        def sentences() -> Iterator[pl.DataFrame]:
            return map(pl.read_parquet, parts)

        batch = analyze_all(analyzer, inputs, context, keep)
        record = run_record(analyzer, inputs, batch, context)
        write_parts(sentences(), draft / "sentences.csv", draft / "sentences.parquet")
        write_parts([batch.documents], draft / "documents.csv", draft / "documents.parquet")
        write_reader(batch.documents, sentences(), record, draft / "report.html")
        for frame in sentences() if manifesto_layout else ():
            write_csv(_manifesto_layout(frame), draft / layouts[frame["document"][0]])
        replace_results(draft, out, record)

    if (out / AUDIT_SUMMARY).exists():
        (out / AUDIT_SUMMARY).replace(out / _OUTDATED)
        print(f"The audit of the earlier results is now {printable(out / _OUTDATED)}.", file=sys.stderr)
    if context and context.invented:
        print("The workspace holds invented data. Do not cite the calibrated positions.", file=sys.stderr)
    for path in passed_over:
        print(f"Passed over {printable(path)}: not a document.", file=sys.stderr)
    for row, entry in zip(batch.documents.to_dicts(), record["inputs"], strict=True):
        print(_describe(row), *(f"  {notice}" for notice in entry["notices"]), sep="\n")
    print(f"Report: {printable(out / 'report.html')}")
    for reason in batch.failures.values():
        print(f"Error: {reason}", file=sys.stderr)
    return len(batch.failures)


def _layout_files(documents: list[str]) -> dict[str, str]:
    stems = numbered([document.replace("/", "_") for document in documents])
    return {document: f"manifesto-layout/{stem}.csv" for document, stem in zip(documents, stems, strict=True)}


def _manifesto_layout(sentences: pl.DataFrame) -> pl.DataFrame:
    code = pl.when("scored").then("predicted_code").otherwise(pl.lit("H"))
    return sentences.select("text", cmp_code=code, eu_code=pl.lit("NA"))


def _describe(row: dict[str, object]) -> str:
    if row["rile"] is None:
        return f"{row['document']}: nothing to score"
    calibrated = f"; calibrated {row['rile_calibrated']:+.1f}" if row.get("rile_calibrated") is not None else ""
    interval = f"90% interval {row['rile_low']:+.1f} to {row['rile_high']:+.1f}"
    return f"{row['document']}: RILE {row['rile']:+.1f} from the text alone ({interval}){calibrated}"
