"""The Manifesto Project's main dataset: one row for each party and election."""

import re
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import read_table
from hustings.files.values import parse_dates, parse_integers, parse_labels, parse_numbers, refuse, require_values
from hustings.sources.layout import find_tables, subfolder
from hustings.sources.names import country_keys

DATASET_SCHEMA = pl.Schema(
    {
        "manifesto_id": pl.String,
        "party": pl.String,
        "party_id_cmp": pl.Int64,
        "party_name": pl.String,
        "country": pl.String,
        "election_date": pl.Date,
        "rile_published": pl.Float64,
    }
)

DATASET_NAME = r"(mpdataset|mpds|main.?dataset).*"
PARTY_LIST_NAME = r"parties.?(mpdataset|mpds).*"

_ESTIMATE_WITHOUT_DOCUMENT = 3


def find_dataset(data: Path) -> Path | None:
    """The newest version of the main dataset in the data folder."""
    return _newest(data, DATASET_NAME)


def find_party_list(data: Path) -> Path | None:
    """The newest version of the project's list of parties."""
    return _newest(data, PARTY_LIST_NAME)


def find_versions(data: Path, pattern: str) -> list[Path]:
    """Every version of the main dataset, or of the list of parties."""
    return find_tables(subfolder(data, "manifesto-project"), pattern) + find_tables(data, pattern)


def read_dataset(path: Path | None) -> pl.DataFrame:
    """The columns of DATASET_SCHEMA and `party_abbrev`. With no file, no rows."""
    if path is None:
        return pl.DataFrame(schema={**DATASET_SCHEMA, "party_abbrev": pl.String})
    table = read_table(
        path,
        {"party": ["party"], "date": ["date"], "countryname": ["countryname"], "rile": ["rile"]},
        {name: [name] for name in ("edate", "partyname", "partyabbrev", "progtype")},
    )
    if table.is_empty():
        raise HustingsError(f"{path}: has a header and no rows. Download it again.")
    table = table.with_columns(
        *(parse_integers(table, column, path) for column in ("party", "date", "progtype")),
        *(parse_labels(table, column) for column in ("countryname", "partyname", "partyabbrev")),
        parse_numbers(table, "rile", path),
    )
    require_values(table, ["party", "date", "countryname"], path)
    month = table["date"].cast(pl.String).str.to_date("%Y%m", strict=False)
    refuse(table, month.is_null() | (table["date"] < 100_000), "date", path, "is not a month written as YYYYMM")
    refuse(table, table["rile"].abs() > 100, "rile", path, "is outside -100 to 100. Check the decimal marks")
    repeated = table.select(~pl.struct("party", "date").is_first_distinct()).to_series()
    refuse(table, repeated, "party", path, "has a second row for the same election")

    day = parse_dates(table, "edate", path, months=table["date"])
    return table.select(
        manifesto_id=pl.format("{}_{}", "party", "date"),
        party=pl.col("party").cast(pl.String),
        party_id_cmp="party",
        party_name=pl.coalesce("partyname", "partyabbrev", pl.col("party").cast(pl.String)),
        country=pl.col("countryname").mode().min().over(country_keys(table["countryname"])),
        # A spreadsheet may swap edate's day and month on opening the file. It leaves `date` alone.
        election_date=pl.when(day.dt.month_start() == month).then(day).otherwise(month),
        rile_published=pl.when(pl.col("progtype").ne_missing(_ESTIMATE_WITHOUT_DOCUMENT)).then("rile"),
        party_abbrev="partyabbrev",
    ).sort("manifesto_id")


def read_party_list(path: Path | None) -> pl.DataFrame:
    """`party`, and each one's `name` in its own language and `name_english`."""
    if path is None:
        return pl.DataFrame(schema=dict.fromkeys(("party", "name", "name_english"), pl.String))
    table = read_table(path, {"party": ["party"], "name": ["name"]}, {"name_english": ["name_english"]})
    return table.select(
        parse_integers(table, "party", path).cast(pl.String),
        parse_labels(table, "name"),
        parse_labels(table, "name_english"),
    )


def _newest(data: Path, pattern: str) -> Path | None:
    def rank(path: Path) -> tuple[bool, list[str], bool]:
        name = path.name.lower()
        # MPDSSA is the former separate dataset for South America.
        return "mpdssa" not in name, re.findall(r"\d{4}[a-z]?", name)[:1], name.endswith(".csv")

    return max(find_versions(data, pattern), key=rank, default=None)
