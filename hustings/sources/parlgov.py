"""ParlGov's parties and cabinets."""

from pathlib import Path

import polars as pl

from hustings.files.tables import read_table
from hustings.files.values import parse_dates, parse_integers, parse_labels, require_values
from hustings.sources.layout import find_table, subfolder

CABINETS_NAME = "view.?cabinet.*"
PARTIES_NAME = "view.?party.*"
NAME_COLUMNS = ("party_name", "party_name_english", "party_name_short")

_PARTIES_SCHEMA = pl.Schema(
    {
        "party_id_parlgov": pl.String,
        "party_id_cmp": pl.Int64,
        "party_id_ches": pl.Int64,
        **dict.fromkeys(("country", *NAME_COLUMNS), pl.String),
    }
)
_CABINETS_SCHEMA = pl.Schema({"cabinet_id": pl.Int64, "start_date": pl.Date, "party_id_parlgov": pl.String})
_FLAGS = {"true": "1", "false": "0"}


def find_cabinets(data: Path) -> Path | None:
    return find_table(subfolder(data, "parlgov"), CABINETS_NAME)


def find_parties(data: Path) -> Path | None:
    """The party table or, failing that, the cabinet table, which has the names but no Manifesto Project ids."""
    return find_table(subfolder(data, "parlgov"), PARTIES_NAME) or find_cabinets(data)


def read_parties(path: Path | None) -> pl.DataFrame:
    """One row for each party. ParlGov's `party_id_cmp` is stale in places, and not unique."""
    if path is None:
        return _PARTIES_SCHEMA.to_frame()
    table = read_table(
        path, {"party_id": ["party_id"]}, {name: [name] for name in ("cmp", "chess", "country_name", *NAME_COLUMNS)}
    )
    table = table.with_columns(parse_integers(table, "party_id", path))
    require_values(table, ["party_id"], path)
    return table.select(
        pl.col("party_id").cast(pl.String).alias("party_id_parlgov"),
        parse_integers(table, "cmp", path).alias("party_id_cmp"),
        parse_integers(table, "chess", path).alias("party_id_ches"),
        parse_labels(table, "country_name").alias("country"),
        *(parse_labels(table, column) for column in NAME_COLUMNS),
    ).unique("party_id_parlgov", keep="first", maintain_order=True)


def read_cabinet_members(path: Path | None) -> pl.DataFrame:
    """One row for each governing party of each cabinet. Caretakers are left out: they chose no partners."""
    if path is None:
        return _CABINETS_SCHEMA.to_frame()
    required = ["cabinet_id", "start_date", "party_id", "cabinet_party"]
    table = read_table(path, {name: [name] for name in required}, {"caretaker": ["caretaker"]})
    table = table.with_columns(pl.col("cabinet_party", "caretaker").str.to_lowercase().replace(_FLAGS))
    table = table.with_columns(
        *(parse_integers(table, column, path) for column in ("cabinet_id", "party_id", "cabinet_party", "caretaker")),
        parse_dates(table, "start_date", path),
    ).filter(pl.col("cabinet_party") == 1, pl.col("caretaker").ne_missing(1))
    require_values(table, required, path)
    return table.select("cabinet_id", "start_date", party_id_parlgov=pl.col("party_id").cast(pl.String))
