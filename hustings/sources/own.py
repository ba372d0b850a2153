"""The tables in which users describe their own documents and coalitions."""

import logging
import unicodedata
from pathlib import Path, PureWindowsPath

import polars as pl

from hustings.errors import HustingsError
from hustings.files.paths import document_id
from hustings.files.tables import read_table
from hustings.files.values import parse_dates, parse_labels, refuse, require_values
from hustings.sources.layout import list_folder, subfolder
from hustings.sources.names import name_keys
from hustings.sources.parties import PARTIES_SCHEMA, Party, PartyDirectory

ARENAS = ("national", "european")
COALITIONS_SCHEMA = pl.Schema(
    {"coalition_id": pl.String, "arena": pl.String, "start_date": pl.Date, "party": pl.String}
)

_PARTY_HEADERS = {"party": ["party", "party_id_cmp", "party_id", "party_name"], "country": ["country", "country_name"]}


def read_document_table(path: Path, parties: pl.DataFrame, names_are_ids: bool = True) -> pl.DataFrame:
    """`file, party, party_id_cmp, party_name, country, election_date`, in the table's order.

    `file` is the path from the table's folder or from `documents/` beside it, joined to that folder. It need not
    exist. Raises HustingsError for a missing or unclear cell, and for two rows with one file or one id.
    """
    table = read_table(
        path,
        {
            "file": ["file", "file_name", "document", "path"],
            **_PARTY_HEADERS,
            "election_date": ["election_date", "edate", "date", "election"],
        },
    )
    table = table.with_columns(*_trimmed(table, "file", "party", "country"), _days(table, "election_date", path))
    require_values(table, ["file", "party", "country", "election_date"], path)
    files = [_locate(path.parent, name) for name in table["file"]]
    keys = pl.Series([document_id(file) if names_are_ids else str(file) for file in files], dtype=pl.String)
    same_id = "has the same name as an earlier row's, apart from its folder or ending. Rename one of the files"
    refuse(table, ~keys.is_first_distinct(), "file", path, same_id if names_are_ids else "is on an earlier row too")
    return _resolve_parties(table, parties, path).select(
        pl.Series("file", [str(file) for file in files], dtype=pl.String), *Party._fields, table["election_date"]
    )


def read_coalition_table(path: Path, parties: pl.DataFrame) -> pl.DataFrame:
    """One row of COALITIONS_SCHEMA for each member. Raises HustingsError for a missing or unclear cell.

    A national coalition's id is "<country>: <coalition>". A European one spans countries, so its id is its name.
    """
    table = read_table(
        path,
        {
            "coalition": ["coalition", "coalition_id", "coalition_name", "cabinet"],
            **_PARTY_HEADERS,
            "start_date": ["start_date", "start", "date"],
        },
        {"arena": ["arena"]},
    )
    table = table.with_columns(
        *_trimmed(table, "coalition", "party", "country"),
        parse_labels(table, "arena").str.to_lowercase().fill_null("national"),
        _days(table, "start_date", path),
    )
    require_values(table, ["coalition", "party", "country", "start_date"], path)
    refuse(table, ~table["arena"].is_in(ARENAS), "arena", path, "is neither national nor european")
    name = pl.col("coalition").first().over("key")
    members = (
        _resolve_parties(table, parties, path)
        .with_columns(table["coalition"], table["arena"], table["start_date"], key=name_keys(table["coalition"]))
        .with_columns(
            coalition_id=pl.when(pl.col("arena") == "national")
            .then(pl.format("{}: {}", "country", name))
            .otherwise(name)
        )
        .select(COALITIONS_SCHEMA.names())
    )
    again = members.select(pl.col("start_date") != pl.first("start_date").over("coalition_id", "arena", "party"))
    refuse(table, again.to_series(), "coalition", path, "has this party with two dates. Give each term its own name")
    if unknown := sorted(set(members["party"]) - set(parties["party"])):
        logging.getLogger(__name__).warning(f"Warning: {path}: no manifesto is known of {', '.join(unknown)}.")
    return members.unique().sort("coalition_id", "party")


def _days(table: pl.DataFrame, column: str, path: Path) -> pl.Series:
    days = parse_dates(table, column, path)
    refuse(table, ~days.dt.year().is_between(1800, 2100), column, path, "is not between 1800 and 2100")
    return days


def _trimmed(table: pl.DataFrame, *columns: str) -> list[pl.Series]:
    # NA is not missing here: it is the abbreviation of more than one party.
    return [parse_labels(table, column, missing=[""]) for column in columns]


def _resolve_parties(table: pl.DataFrame, parties: pl.DataFrame, path: Path) -> pl.DataFrame:
    directory = PartyDirectory(parties)
    resolved = []
    for line, name, country in table["line", "party", "country"].iter_rows():
        likely = directory.likely_meant(name, country)
        try:
            resolved.append(party := directory.resolve(name, country))
        except ValueError as error:
            raise HustingsError(f"{path}, line {line}: {error}.") from None
        # No error, since real parties do have names that nearly match: one is often another's splinter.
        if likely:
            choices = " or ".join(f"{each.party_name!r} ({each.party})" for each in likely)
            logging.getLogger(__name__).warning(
                f"Warning: {path}, line {line}: {name!r} is taken for a new party. Did you mean {choices}? "
                f"If it is new, write it as {party.party!r}."
            )
    return pl.DataFrame(resolved, schema={name: PARTIES_SCHEMA[name] for name in Party._fields}, orient="row")


def _locate(folder: Path, name: str) -> Path:
    """The file meant, allowing for a table typed on Windows or macOS, where case does not matter."""
    name = name.replace("\\", "/")
    # A drive's letter shows a path on another machine, of which only the name can hold here.
    names = [name, Path(name).name] if PureWindowsPath(name).drive else [name]
    places = [start / one for one in names for start in (folder, subfolder(folder, "documents"))]
    for place in places:
        entries = {unicodedata.normalize("NFC", entry.name): entry for entry in list_folder(place.parent)}
        alike = [entry for spelling, entry in entries.items() if spelling.casefold() == place.name.casefold()]
        if alike:
            return entries.get(place.name, alike[0])
    return places[0]
