"""The cells of a delimited text or a workbook, before any row is taken for the header."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import fastexcel

from hustings.errors import HustingsError
from hustings.files.text import MAX_BYTES, read_bytes

SEPARATORS = ",;\t|"

# An uncoded download holds a whole manifesto in one cell.
csv.field_size_limit(MAX_BYTES)

_QUOTED_CELL_OR_LINE = re.compile(r'(?:"((?:[^"]++|"")*+)"|([^\r\n]*))(?:\r\n|\r|\n|\Z)')
_LINE_END = re.compile(r"\r\n|\r|\n")


class Row(NamedTuple):
    line: int
    cells: list[str]


class QuoteError(Exception):
    """A quotation mark opens a cell on this line and does not close it."""

    def __init__(self, line: int) -> None:
        self.line = line


def split_rows(text: str, separator: str, *, first_line: int = 1, **dialect: Any) -> Iterator[Row]:
    """The rows that hold anything, each with the line it starts on. `dialect` goes to `csv.reader`."""
    reader = csv.reader(islice(io.StringIO(text, newline=""), first_line - 1, None), delimiter=separator, **dialect)
    line = first_line
    try:
        for cells in reader:
            if _holds_anything(cells):
                yield Row(line, cells)
            line = first_line + reader.line_num
    except csv.Error as error:
        raise QuoteError(line) from error


def split_one_column(text: str) -> Iterator[Row]:
    """The rows of a file with no separator, where commas belong to the text whether or not it is quoted."""
    line = 1
    for match in _QUOTED_CELL_OR_LINE.finditer(text):
        cell = match[2] if match[1] is None else match[1].replace('""', '"')
        if cell.strip():
            yield Row(line, [cell])
        line += len(_LINE_END.findall(match[0]))


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """The rows that hold anything, by sheet name."""
    try:
        workbook = fastexcel.read_excel(read_bytes(path))
        frames = {
            name: workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in workbook.sheet_names
        }
    except fastexcel.FastExcelError as error:
        raise HustingsError(
            f"{path}: is not a workbook that can be opened. It may be empty, damaged, protected by a password, "
            "or another kind of file under this name. Save it again as .xlsx or .csv."
        ) from error
    return {
        name: [
            Row(line, list(cells))
            for line, cells in enumerate(frame.fill_null("").iter_rows(), start=1)
            if _holds_anything(list(cells))
        ]
        for name, frame in frames.items()
    }


def _holds_anything(cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells)
