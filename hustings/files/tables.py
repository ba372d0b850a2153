"""Named columns from a CSV, TSV or Excel file, as people and spreadsheets save them."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from types import MappingProxyType

import polars as pl

from hustings.errors import HustingsError
from hustings.files.grids import SEPARATORS, QuoteError, Row, read_sheets, split_one_column, split_rows
from hustings.files.text import read_text

Spellings = Mapping[str, Sequence[str]]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)

_HEADER_SEARCH_ROWS = 30
_OPENING_CHARACTERS = 20_000
_EXCEL_CELL_LIMIT = 32_767
_CLOSING_FENCE = re.compile(r"```\s*\Z")


@dataclass(frozen=True)
class _Header:
    row: Row
    # Our column's name, and the positions of the cells that carry its most preferred spelling.
    columns: dict[str, list[int]]


def read_table(
    path: Path | str, required: Spellings, optional: Spellings = MappingProxyType({}), *, sheet: str | None = None
) -> pl.DataFrame:
    """`line` and the wanted columns, as exact strings, for every row below the header that holds anything.

    The mappings go from our name for a column to the headers accepted for it, most preferred first. Case, spaces
    and punctuation in a header do not matter. An empty cell is "", and an absent optional column is null.
    A workbook's table may be on any sheet, unless `sheet` names one.

    Raises HustingsError if the file is unreadable, lacks a required column or can be read in two ways.
    """
    path = Path(path)
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        header, rows = _read_workbook(path, required, optional, sheet)
    else:
        header, rows = _read_delimited(path, required, optional)

    table: dict[str, list[int] | list[str] | list[None]] = {"line": [row.line for row in rows]}
    for name in (*required, *optional):
        match header.columns.get(name):
            case None:
                table[name] = [None] * len(rows)
            case [index]:
                table[name] = [row.cells[index] if index < len(row.cells) else "" for row in rows]
            case indices:
                raise HustingsError(
                    f"{path}, line {header.row.line}: {len(indices)} columns are named "
                    f"{header.row.cells[indices[0]].strip()!r}. Rename or remove all but one."
                )
    return pl.DataFrame(table, schema=dict.fromkeys(table, pl.String) | {"line": pl.Int64})


def holds_table(text: str, required: Spellings, optional: Spellings) -> bool:
    """Whether a text file is a table, as Excel's "Unicode Text" is. Prose may name one column, but hardly two."""
    headers = _headers(_openings(text[:_OPENING_CHARACTERS]), required, optional)
    return any(len(header.columns) > 1 for header in headers.values())


def _openings(text: str) -> dict[str, list[Row]]:
    return {separator: list(islice(split_rows(text, separator), _HEADER_SEARCH_ROWS)) for separator in SEPARATORS}


def _headers(grids: Mapping[str, list[Row]], required: Spellings, optional: Spellings) -> dict[str, _Header]:
    return {key: header for key, rows in grids.items() if (header := _find_header(rows, required, optional))}


def _read_workbook(
    path: Path, required: Spellings, optional: Spellings, sheet: str | None
) -> tuple[_Header, list[Row]]:
    sheets = {name: rows for name, rows in read_sheets(path).items() if sheet in (None, name)}
    if sheet is not None and not sheets:
        raise HustingsError(f"{path}: has no sheet named {sheet!r}.")
    headers = _headers(sheets, required, optional)
    if not headers:
        raise _missing_columns(path, [row for rows in sheets.values() for row in rows[:_HEADER_SEARCH_ROWS]], required)

    tables = {name: _below(header, sheets[name]) for name, header in headers.items()}
    filled = [name for name, rows in tables.items() if rows] or list(tables)[:1]
    if len(filled) > 1:
        raise HustingsError(
            f"{path}: the sheets {', '.join(map(repr, filled))} each hold such a table. Keep one in each file."
        )
    header, rows = headers[filled[0]], tables[filled[0]]
    for row in rows:
        if any(len(row.cells[indices[0]]) == _EXCEL_CELL_LIMIT for indices in header.columns.values()):
            raise HustingsError(
                f"{path}, line {row.line}: a cell was cut short at Excel's limit of {_EXCEL_CELL_LIMIT:,} characters. "
                "Use the original CSV or text file."
            )
    return header, rows


def _read_delimited(path: Path, required: Spellings, optional: Spellings) -> tuple[_Header, list[Row]]:
    text = read_text(path)
    if text.startswith("```"):
        text = _CLOSING_FENCE.sub("", text)
    # The separator is the one that reveals the header. Titles and Excel's "sep=" line then need no rule of their own.
    headers = _headers(openings := _openings(text), required, optional)
    if not headers:
        raise _missing_columns(path, [row for rows in openings.values() for row in rows], required)
    separator, header = max(headers.items(), key=lambda item: (len(item[1].columns), len(item[1].row.cells)))
    if len(header.row.cells) == 1:
        return header, _below(header, split_one_column(text))

    width = len(header.row.cells)
    padded = all(cell.startswith(" ") for cell in header.row.cells[1:])
    split = partial(split_rows, text, separator, first_line=header.row.line, skipinitialspace=padded)

    def unquoted() -> list[Row]:
        """Some programs never quote, and leave a sentence's own quotation marks as they are."""
        rows = _below(header, split(quoting=csv.QUOTE_NONE))
        return [] if any(len(row.cells) != width for row in rows) or _quotes_cells(rows) else rows

    try:
        rows = _below(header, split(strict=True))
    except QuoteError as error:
        if not (rows := unquoted()):
            raise HustingsError(
                f"{path}, line {error.line}: a quotation mark opens a cell and does not close it. "
                "The file may be cut short, or a quotation mark inside the cell needs doubling."
            ) from None
    spanning = [row.line for row in rows if any("\t" in cell and "\n" in cell for cell in row.cells)]
    if separator == "\t" and spanning and unquoted():
        raise HustingsError(
            f"{path}, line {spanning[0]}: a quotation that runs over several lines could be one cell or several rows. "
            "Remove its quotation marks, or the tabs inside it."
        )
    for row in rows:
        if any(cell.strip() for cell in row.cells[width:]):
            raise HustingsError(
                f"{path}, line {row.line}: has {len(row.cells)} cells, but the header has {width}. "
                f"Put quotation marks around any cell that contains {separator!r}."
            )
    return header, rows


def _quotes_cells(rows: list[Row]) -> bool:
    """Whether quotation marks are CSV syntax in these rows, and so would end up in the text if taken literally."""
    return any(len(cell) > 1 and cell[0] == cell[-1] == '"' for row in rows for cell in row.cells)


def _below(header: _Header, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.line > header.row.line]


def _find_header(rows: list[Row], required: Spellings, optional: Spellings) -> _Header | None:
    """The earliest of the opening rows that name the most wanted columns, if it names all the required ones."""
    candidates = (_Header(row, _locate(row, {**required, **optional})) for row in rows[:_HEADER_SEARCH_ROWS])
    complete = (header for header in candidates if header.columns and header.columns.keys() >= required.keys())
    return max(complete, key=lambda header: len(header.columns), default=None)


def _locate(row: Row, wanted: Spellings) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for index, cell in enumerate(row.cells):
        positions.setdefault(_header_key(cell), []).append(index)
    found = {
        name: [positions[key] for key in map(_header_key, spellings) if key in positions]
        for name, spellings in wanted.items()
    }
    return {name: matches[0] for name, matches in found.items() if matches}


def _header_key(cell: str) -> str:
    return re.sub(r"[\s_.\-\"\ufeff]+", "", cell[:200]).casefold()


def _missing_columns(path: Path, rows: list[Row], required: Spellings) -> HustingsError:
    if not rows:
        return HustingsError(f"{path}: is empty.")
    nearest = max(rows, key=lambda row: len(_locate(row, required)))
    found = _locate(nearest, required)
    missing = "; ".join(
        " or ".join(map(repr, spellings[:4])) for name, spellings in required.items() if name not in found
    )
    shown = ", ".join(repr(cell[:30]) for cell in nearest.cells[:8]) + (", ..." if len(nearest.cells) > 8 else "")
    return HustingsError(f"{path}: has no column named {missing}. Line {nearest.line} has {shown}.")
