"""The Chapel Hill Expert Survey: its trend file, and the files of single waves."""

import re
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import read_table
from hustings.files.values import parse_integers, parse_labels, parse_numbers, refuse, require_values
from hustings.scheme.survey import RANGES
from hustings.sources.layout import find_tables, subfolder

_SCHEMA = pl.Schema(
    {
        "party_id_ches": pl.Int64,
        "wave": pl.Int64,
        "party_id_cmp": pl.Int64,
        "label": pl.String,
        # A number in the trend file, and an abbreviation of the survey's own in 2024.
        "country_ches": pl.String,
        **dict.fromkeys(RANGES, pl.Float64),
    }
)


def find_surveys(data: Path) -> list[Path]:
    return find_tables(subfolder(data, "ches"), ".*")


def read_surveys(paths: list[Path]) -> pl.DataFrame:
    """One row for each party and wave. Where files overlap, a row with a Manifesto Project id wins."""
    return (
        pl.concat([_SCHEMA.to_frame(), *map(_read, paths)])
        .sort(pl.col("party_id_cmp").is_null(), maintain_order=True)
        .unique(["party_id_ches", "wave"], keep="first")
        .sort("party_id_ches", "wave")
    )


def _read(path: Path) -> pl.DataFrame:
    optional = {name: [name] for name in ("year", "cmp_id", "party", "country", *list(RANGES)[1:])}
    table = read_table(path, {"party_id": ["party_id"], "lrgen": ["lrgen"]}, optional)
    if table["year"].has_nulls():
        table = table.with_columns(year=pl.lit(_wave_in_name(path)))
    table = table.with_columns(
        *(parse_integers(table, column, path) for column in ("party_id", "year", "cmp_id")),
        *(parse_numbers(table, column, path) for column in RANGES),
    )
    require_values(table, ["party_id", "year"], path)
    for score, (low, high) in RANGES.items():
        refuse(table, ~table[score].is_between(low, high), score, path, f"is outside {low} to {high}")
    repeated = table.select(~pl.struct("party_id", "year").is_first_distinct()).to_series()
    refuse(table, repeated, "party_id", path, "has a second row in one wave. Use the means, not the experts' answers")
    return table.select(
        pl.col("party_id").alias("party_id_ches"),
        pl.col("year").alias("wave"),
        pl.col("cmp_id").alias("party_id_cmp"),
        parse_labels(table, "party").alias("label"),
        parse_labels(table, "country").alias("country_ches"),
        *RANGES,
    )


def _wave_in_name(path: Path) -> str:
    years = set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", path.stem))
    if len(years) != 1:
        raise HustingsError(f"{path}: has no year column, so its name must give the wave, as in CHES_2024.csv.")
    return years.pop()
