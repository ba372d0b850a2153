"""Check the model against a user's own coding of a blind random sample, and correct RILE by it."""

import hashlib
from pathlib import Path

import numpy as np
import polars as pl
from scipy import stats

from hustings.errors import HustingsError
from hustings.files.results import AUDIT_SUMMARY, holds_results
from hustings.files.tables import read_table
from hustings.files.units import CODE_HEADERS, parse_codes
from hustings.files.write import write_csv
from hustings.scheme.scales import hand_side

_MIN_CODED = 10


def export_sample(results: Path, sheet: Path, size: int, seed: int) -> int:
    """Write `size` scored sentences of each document, shuffled, with their neighbours and nothing of the model's."""
    if size < _MIN_CODED or seed < 0 or max(size, seed) >= 10**18:
        raise HustingsError(
            f"A sample needs a size of {_MIN_CODED} or more, and a seed of 0 or more, within 18 digits."
        )
    if sheet.suffix.lower() != ".csv":
        raise HustingsError(f"The sample is written as CSV, so {sheet} should end in .csv.")
    _check_name(results, sheet)
    if sheet.exists():
        raise HustingsError(f"{sheet} exists and may hold your coding. Choose another name.")
    text = pl.col("text")
    sample = (
        _sentences(results)
        .with_columns(before=text.shift(1).over("document"), after=text.shift(-1).over("document"))
        .filter("scored")
        .sample(fraction=1, shuffle=True, seed=seed)
        .filter(pl.int_range(pl.len()).over("document") < size)
        .sample(fraction=1, shuffle=True, seed=seed)
    )
    if sample.is_empty():
        raise HustingsError(f"{results} has no scored sentence to check.")
    write_csv(sample.select("id", "before", "text", "after", cmp_code=pl.lit(None, pl.String)), sheet, to_fill_in=True)
    return len(sample)


def check_sample(results: Path, sheet: Path) -> pl.DataFrame:
    """Write the summary, one row a document. Rows of the sheet that have no code yet are left out."""
    _check_name(results, sheet)
    sentences = _sentences(results).filter("scored")
    rows = read_table(sheet, {"id": ["id"], "code": CODE_HEADERS})
    rows = rows.with_columns(pl.col("id").str.strip_chars().str.to_lowercase(), hand=parse_codes(rows, sheet))
    rows = rows.filter(pl.col("code").str.strip_chars() != "")
    for wrong, cause in (
        (
            ~pl.col("id").is_in(sentences["id"].implode()),
            f"is no sentence of {results}. Use the results that it came from",
        ),
        (~pl.col("id").is_first_distinct(), "is there twice"),
    ):
        for line, name in rows.filter(wrong)["line", "id"].head(1).rows():
            raise HustingsError(f"{sheet}, line {line}: the id {name!r} {cause}.")
    if rows.is_empty():
        raise HustingsError(f"{sheet} has no codes yet. Fill in its cmp_code column.")
    joined = sentences.join(rows.select("id", "hand", sampled=True), on="id", how="left", maintain_order="left")
    audited = pl.DataFrame([_audit(frame) for frame in joined.partition_by("document")], infer_schema_length=None)
    documents = _read(results / "documents.parquet", "document", "rile")
    audited = documents.join(audited, on="document", maintain_order="left")
    write_csv(audited, results / AUDIT_SUMMARY)
    return audited


def corrected_rile(pull: np.ndarray, sampled_pull: np.ndarray, side: np.ndarray) -> tuple[float, float]:
    """The difference estimator and the half-width of its 90% interval.

    The model's mean over all sentences, plus the coder's mean difference from it in the sample, is unbiased for what
    the coder would find in the whole text, however wrong the model is. `side` is 1, 0 or -1, or NaN for a heading.
    """
    counted, n = ~np.isnan(side), len(side)
    difference = np.nan_to_num(side) - sampled_pull
    estimate = (pull.mean() + difference.mean()) / counted.mean()
    spread = (difference - estimate * counted).std(ddof=1) / counted.mean()
    half_width = stats.t.ppf(0.95, n - 1) * spread * np.sqrt((1 - n / len(pull)) / n)
    return 100 * float(estimate), 100 * float(half_width)


def describe(audited: pl.DataFrame) -> str:
    lines = []
    for row in audited.to_dicts():
        line = f"{row['document']}: {row['coded']} sentences coded"
        if row["rile_corrected"] is None:
            lines.append(f"{line}, and {_MIN_CODED} are needed")
        else:
            interval = f"90% interval {row['rile_corrected_low']:+.1f} to {row['rile_corrected_high']:+.1f}"
            lines.append(
                f"{line}, agreement {row['agreement']:.0%}, corrected RILE {row['rile_corrected']:+.1f} ({interval})"
            )
    return "\n".join(lines)


def _check_name(results: Path, sheet: Path) -> None:
    if sheet.resolve() == (results / AUDIT_SUMMARY).resolve():
        raise HustingsError(f"{sheet} is where the audit's summary goes. Give the sample another name.")


def _audit(sentences: pl.DataFrame) -> dict[str, object]:
    sample = sentences.filter("sampled").with_columns(side=hand_side(pl.col("hand")))
    coded = sample.drop_nulls("hand")
    bounds: list[float | None] = [None, None, None]
    if len(coded) >= _MIN_CODED:
        estimate, half_width = corrected_rile(
            sentences["pull"].to_numpy(), sample["pull"].to_numpy(), sample["side"].cast(pl.Float64).to_numpy()
        )
        bounds = np.clip([estimate, estimate - half_width, estimate + half_width], -100, 100).tolist()
    return {
        "document": sentences["document"][0],
        "coded": len(coded),
        "agreement": (coded["hand"] == coded["predicted_code"]).mean(),
        "side_agreement": coded.select((pl.col("side") == hand_side(pl.col("predicted_code"))).mean()).item(),
        **dict(zip(("rile_corrected", "rile_corrected_low", "rile_corrected_high"), bounds, strict=True)),
    }


def _read(path: Path, *columns: str) -> pl.DataFrame:
    try:
        return pl.read_parquet(path.read_bytes(), columns=list(columns))
    except pl.exceptions.PolarsError as error:
        raise HustingsError(f"{path}: is damaged. Run `hustings analyze` again, into a new folder.") from error


def _sentences(results: Path) -> pl.DataFrame:
    """With an `id` that gives nothing away, and that a spreadsheet does not take for a number."""
    if not holds_results(results, "sentences"):
        raise HustingsError(f"{results} holds no results. Give the folder that `hustings analyze --out` wrote.")
    sentences = _read(results / "sentences.parquet", "document", "position", "text", "predicted_code", "pull", "scored")
    keys = sentences.select(pl.concat_str("document", "position", "text", separator="\n")).to_series()
    return sentences.with_columns(id=pl.Series([f"s{hashlib.sha256(key.encode()).hexdigest()[:12]}" for key in keys]))
