"""Who sat in which political group of the European Parliament.

Both readers give one row for each seat: `term`, `group` (null if non-attached), the party's `source_id`,
`country`, the day from which the member was `seated` in that term, and the day on which the source `observed`
the group. Neither source says when a member joined a group.
"""

import re
from datetime import date
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.grids import read_sheets
from hustings.files.tables import WORKBOOK_SUFFIXES, read_table
from hustings.files.values import parse_dates, parse_integers, parse_labels, require_values
from hustings.sources.layout import find_table, subfolder

_SCHEMA = pl.Schema(
    {
        "term": pl.Int64,
        "group": pl.String,
        "source_id": pl.String,
        "country": pl.String,
        "seated": pl.Date,
        "observed": pl.Date,
    }
)
_JULY_OPENING_DAYS = {1: 17, 2: 24, 3: 25, 4: 19, 5: 20, 6: 20, 7: 14, 8: 1, 9: 2, 10: 16}

# Each group under one name through its renamings: its letter in Hix, Noury and Roland, then its names in meps.csv.
_LINEAGES = {
    "People's Party": ("E", "PPE", "PPE-DE", "EPP"),
    "Socialists": ("S", "SOC", "PSE", "S&D"),
    "Liberals": ("L", "LD", "LDR", "ELDR", "ALDE", "RE", "Renew"),
    "Greens": ("V", "Verts/ALE", "Greens/EFA"),
    "Left": ("M", "COM", "GUE/NGL", "The Left"),
    "Left Unity": ("O", "LU"),
    "Rainbow": ("R", "CDI", "RBW", "ERA"),
    "European Democrats": ("C", "EDG"),
    "Europe of Nations": ("G", "DEP", "EDA", "UFE", "UEN"),
    "Forza Europa": ("F",),
    "Freedom and Democracy": ("A", "EDD", "IND/DEM", "EFD", "EFDD"),
    "European Right": ("X", "ER", "DR"),
    "Patriots": ("ENF", "ID", "PfE", "Patriots for Europe Group"),
    None: ("N", "NI", "Non-attached"),
}
_GROUPS = {label: group for group, labels in _LINEAGES.items() for label in labels}


def find_roll(data: Path) -> Path | None:
    return find_table(subfolder(data, "european-parliament"), "mep.?info.*")


def find_members(data: Path) -> Path | None:
    return find_table(subfolder(data, "european-parliament"), "meps.*")


def term_start(term: int) -> date:
    """The term's first sitting or, for a term still to come, the latest day on which that can fall."""
    return date(1974 + 5 * term, 7, _JULY_OPENING_DAYS.get(term, 31))


def read_roll(path: Path | None) -> pl.DataFrame:
    """Hix, Noury and Roland's workbook, with a sheet for each term. `source_id` is their party code."""
    if path is None:
        return _SCHEMA.to_frame()
    names = read_sheets(path) if path.suffix.lower() in WORKBOOK_SUFFIXES else {}
    terms = {name: int(match[1]) for name in names if (match := re.fullmatch(r"EP ?(\d\d?)", name.strip()))}
    if not terms:
        raise HustingsError(f"{path}: has no sheet named EP1, EP2 and so on. Use the workbook as it was published.")
    frames = []
    for sheet, term in terms.items():
        table = read_table(path, {"party": ["National Party"], "group": ["EP Group"]}, sheet=sheet)
        seats = table.select(
            term=pl.lit(term, pl.Int64),
            group=_groups(table),
            source_id=parse_integers(table, "party", path).cast(pl.String),
            country=pl.lit(None, pl.String),
            seated=term_start(term),
            observed=term_start(term + 1),
        )
        frames.append(seats.drop_nulls("source_id"))
    return pl.concat(frames)


def read_members(path: Path | None) -> pl.DataFrame:
    """meps.csv, which has each member once, as of their last day. `source_id` is the party's name."""
    if path is None:
        return _SCHEMA.to_frame()
    table = read_table(
        path,
        {"term": ["term"], "group": ["eugroup", "group"], "party": ["party"], "country": ["country"]},
        {"start": ["start"], "end": ["end"]},
    )
    table = table.with_columns(
        parse_integers(table, "term", path),
        parse_labels(table, "party"),
        parse_labels(table, "country"),
        parse_dates(table, "start", path),
        parse_dates(table, "end", path),
        group=_groups(table),
    )
    # A member who was elected and never took the seat has no term.
    table = table.filter(pl.col("term").is_between(1, 99), pl.col("party").is_not_null())
    require_values(table, ["country"], path)
    # `start` is the member's first day ever, often several terms before.
    opening = pl.Series([term_start(term) for term in table["term"]], dtype=pl.Date)
    table = table.with_columns(seated=pl.max_horizontal("start", opening))
    # A sitting member is observed on the day that the file was made, which its latest date stands for.
    snapshot = pl.max_horizontal(pl.col("seated").max(), pl.col("end").max())
    observed = pl.max_horizontal("seated", pl.col("end").fill_null(snapshot))
    return table.select("term", "group", pl.col("party").alias("source_id"), "country", "seated", observed=observed)


def _groups(table: pl.DataFrame) -> pl.Series:
    # meps.csv writes NA for the non-attached, which `parse_labels` makes null.
    return parse_labels(table, "group").replace(_GROUPS)
