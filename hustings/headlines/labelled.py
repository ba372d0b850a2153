"""Labelled headlines: the authors' JSON, the Hub's layout, or a plain table."""

import io
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import read_table
from hustings.files.text import read_bytes, read_text
from hustings.files.values import parse_numbers, refuse, require_values
from hustings.headlines.cells import HEADLINE, TARGET, parse_headlines, parse_text
from hustings.headlines.labels import LABELS, SHARES, parse_sentiments
from hustings.headlines.mentions import Pair, bare, labelled_pair, plain

RECORD_SUFFIXES = (".json", ".jsonl", ".parquet")
SCHEMA = pl.Schema(
    {"id": pl.String, "headline": pl.String, "target": pl.String, "party": pl.String, "label": pl.String}
    | dict.fromkeys(SHARES, pl.Float64)
)
REQUIRED = {"headline": HEADLINE, "target": TARGET, "label": ("label", "etiqueta", "sentiment", "polarity")}
_OPTIONAL = {"id": ("id_noticia", "id"), "party": ("party", "partido")} | {name: (f"votes_{name}",) for name in SHARES}


def read_labelled(path: Path) -> tuple[pl.DataFrame, list[str]]:
    """A row for each headline and target, and the reason for each row that was left out."""
    table = _read_records(path) if path.suffix.lower() in RECORD_SUFFIXES else read_table(path, REQUIRED, _OPTIONAL)
    table = table.with_columns(
        parse_headlines(table, path),
        *(parse_text(table, column) for column in ("id", "target", "party")),
        parse_sentiments(table, "label", path),
        *(parse_numbers(table, column, path) for column in SHARES),
    )
    require_values(table, ["headline", "target"], path)
    table = table.with_columns(_vote_shares(table, path))
    reasons = {
        row: f"line {line}: " + (f"{target!r} does not occur in its headline." if label else "has no label.")
        for row, (line, headline, target, label) in enumerate(table.select("line", *REQUIRED).rows())
        if not (label and labelled_pair(headline, target, []))
    }
    kept = table.filter(~pl.int_range(pl.len()).is_in(list(reasons)))
    kept = kept.with_columns(pl.Series("target", [bare(target) for target in kept["target"]], pl.String))
    return kept.select(SCHEMA.names()), list(reasons.values())


def pairs_of(labelled: pl.DataFrame) -> list[Pair]:
    rows, names = labelled.select("headline", "target").rows(), defaultdict(set)
    for headline, target in rows:
        names[plain(headline)].add(target)
    found = [labelled_pair(headline, target, names[plain(headline)]) for headline, target in rows]
    return [pair for pair in found if pair]


def truth_of(labelled: pl.DataFrame) -> np.ndarray:
    return labelled["label"].replace_strict(LABELS, range(len(LABELS)), return_dtype=pl.Int64).to_numpy()


def mixed_polarity(labelled: pl.DataFrame) -> np.ndarray:
    """Whether each row's headline has targets with different labels."""
    return labelled.select(pl.col("label").n_unique().over("headline") > 1).to_series().to_numpy()


def _vote_shares(table: pl.DataFrame, path: Path) -> list[pl.Expr]:
    """Votes count only where the label won them. Elsewhere someone has overruled them, or there are none."""
    votes = [pl.col(name).fill_null(0) for name in SHARES]
    for name in SHARES:
        refuse(table, table[name] < 0, name, path, "is a negative number of votes")
    total = pl.sum_horizontal(votes)
    won = pl.any_horizontal(
        (pl.col("label") == label) & (2 * n > total) for label, n in zip(LABELS, votes, strict=True)
    )
    return [
        pl.when(won).then(n / total).otherwise((pl.col("label") == label).cast(pl.Float64)).alias(name)
        for name, label, n in zip(SHARES, LABELS, votes, strict=True)
    ]


def _read_records(path: Path) -> pl.DataFrame:
    """As `read_table` gives a table, with `line` counting the records."""
    wanted, rows = REQUIRED | _OPTIONAL, []
    for number, record in _records(path):
        row = {name: next((record[key] for key in keys if key in record), None) for name, keys in wanted.items()}
        if missing := [name for name in REQUIRED if not record.keys() & set(REQUIRED[name])]:
            raise HustingsError(f"{path}, record {number}: has no {' or '.join(map(repr, REQUIRED[missing[0]][:2]))}.")
        rows.append({"line": number} | {name: "" if value is None else str(value) for name, value in row.items()})
    return pl.DataFrame(rows, {"line": pl.Int64} | dict.fromkeys(wanted, pl.String))


def _records(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    try:
        if path.suffix.lower() == ".parquet":
            records = pl.read_parquet(io.BytesIO(read_bytes(path))).to_dicts()
        elif (text := read_text(path).strip()).startswith("["):
            records = json.loads(text)
        else:
            records = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError, pl.exceptions.PolarsError) as error:
        raise HustingsError(f"{path}: is not a list of records that can be read: {error}") from error
    for number, record in enumerate(records, start=1):
        targets = record.get("targets", [{}]) if isinstance(record, dict) else None
        if not isinstance(targets, list) or not all(isinstance(target, dict) for target in targets):
            raise HustingsError(f"{path}, record {number}: is not a headline with a target or a list of targets.")
        for target in targets:
            yield number, {key.strip().lower(): value for key, value in (record | target).items()}
