"""Party Facts: one id for a party across many datasets."""

from pathlib import Path

import polars as pl

from hustings.files.tables import read_table
from hustings.files.values import parse_integers, parse_labels
from hustings.sources.layout import find_table, subfolder

EXTERNAL_NAME = ".*external.?parties.*"

_SCHEMA = pl.Schema(
    {
        "dataset": pl.String,
        "source_id": pl.String,
        "party_id_partyfacts": pl.Int64,
        "name": pl.String,
        "year_first": pl.Int64,
        "year_last": pl.Int64,
    }
)


def find_external_parties(data: Path) -> Path | None:
    return find_table(subfolder(data, "partyfacts"), EXTERNAL_NAME)


def find_ches_parties(data: Path) -> Path | None:
    return find_table(subfolder(data, "partyfacts"), "ches")


def read_partyfacts(external: Path | None, ches: Path | None) -> pl.DataFrame:
    """One row for each party of each dataset. The CHES import file adds ids that the main table lacks."""
    frames = [_SCHEMA.to_frame()]
    if external:
        frames.append(_read(external, {"dataset_key": ["dataset_key"], "source_id": ["dataset_party_id"]}))
    if ches:
        frames.append(_read(ches, {"source_id": ["party_id"]}))
    return pl.concat(frames).unique(["dataset", "source_id"], keep="first", maintain_order=True)


def _read(path: Path, keys: dict[str, list[str]]) -> pl.DataFrame:
    optional = {name: [name] for name in ("name", "year_first", "year_last")}
    table = read_table(path, {**keys, "partyfacts_id": ["partyfacts_id"]}, optional)
    return table.select(
        (parse_labels(table, "dataset_key") if "dataset_key" in keys else pl.lit("ches")).alias("dataset"),
        parse_labels(table, "source_id").str.replace(r"^(\d+)\.0$", "$1"),
        parse_integers(table, "partyfacts_id", path).alias("party_id_partyfacts"),
        parse_labels(table, "name"),
        parse_integers(table, "year_first", path),
        parse_integers(table, "year_last", path),
    ).drop_nulls(["dataset", "source_id", "party_id_partyfacts"])
