"""Numbers and dates from the string columns of `read_table`.

Each parser takes the table, a column's name and the file's path. It returns a series of that name, null where a
cell is empty or says NA, and raises HustingsError with the line and value of the first cell that it cannot read.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import islice
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.months import month_numbers

_MISSING = ("", "na", "n.a.", "n/a", "#n/a", "nan", "null", ".", "-")
# A weekday, a time of day, and the last letter of "Sept".
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_EXTRAS = re.compile(
    rf"(?i)^{_WEEKDAY},? |,? {_WEEKDAY}$|(?:,? |T)\d{{1,2}}:\d\d.*|(?<=^\d{{8}})T?\d{{6}}Z?$|(?<=sep)t\b"
)
_DAY_AND_MONTH = re.compile(r"(\d{1,2})([/.\-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
# As in "domingo, 11 de agosto de 2019", "1er août 2019" and "11-ago-2019".
_NAMED_MONTH = re.compile(
    r"(?i)(?:[^\W\d][\w\-]*\.?,? )?(\d{1,2})(?:er|\.?º)?[ ./\-]+(?:de |d['’])?([^\W\d]+)[ .,/\-]+(?:del? )?(\d{4})"
)
# Each takes a moment to look up, and a column with more holds something else.
_MOST_MONTH_NAMES = 250
_CLEAR_FORMATS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def parse_labels(table: pl.DataFrame, column: str, missing: Sequence[str] = _MISSING) -> pl.Series:
    """Names and keywords, with composed accents and plain spaces. `missing` lists the null cells in lower case."""
    cells = pl.col(column).str.normalize("NFC").str.replace_all(r"\s", " ").str.strip_chars()
    return table.select(pl.when(~cells.str.to_lowercase().is_in(list(missing))).then(cells)).to_series()


def parse_numbers(table: pl.DataFrame, column: str, path: Path) -> pl.Series:
    """Floats with a decimal point or comma. "1,234" is refused unless another cell shows a decimal comma."""
    cells = parse_labels(table, column).str.replace("−", "-", literal=True)
    numbers = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    refuse(table, cells.is_not_null() & ~numbers.is_finite().fill_null(False), column, path, "is not a number")

    may_be_thousands = cells.str.contains(r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$")
    has_comma = cells.str.contains(",", literal=True)
    commas_are_decimal = (has_comma & ~may_be_thousands).any()
    unclear = may_be_thousands & (~has_comma if commas_are_decimal else has_comma)
    refuse(table, unclear, column, path, "could be a decimal or thousands. Use decimal points throughout")
    return numbers


def parse_integers(table: pl.DataFrame, column: str, path: Path) -> pl.Series:
    """Whole numbers, also as spreadsheets format them: "11320.0", "11,320"."""
    cells = parse_labels(table, column)
    digits = pl.when(cells.str.contains(r"^\d{1,3}([.,'’\s]\d{3})+$")).then(cells.str.replace_all(r"\D", ""))
    plain = digits.otherwise(cells.str.replace(r"[.,]0+$", ""))
    integers = pl.select(plain.cast(pl.Int64, strict=False).alias(column)).to_series()
    refuse(table, cells.is_not_null() & integers.is_null(), column, path, "is not a whole number")
    return integers


def parse_dates(
    table: pl.DataFrame, column: str, path: Path, months: pl.Series | None = None, *, recent: bool = False
) -> pl.Series:
    """Dates as 2024-01-31, 20240131, 31.01.2024, 31 Jan 2024, 31/01/2024, 1/31/2024 or a spreadsheet's serial.
    A month's name may be in any of Europe's main languages.

    Whether 03/04/2024 has the day first is settled by `months`, each row's month as the number YYYYMM, or else by
    the column's other dates. A year of two digits needs `months`, or `recent`: one from 1969 to now.
    """
    keys = list(zip(parse_labels(table, column), [None] * table.height if months is None else months, strict=True))
    bare = {(cell, month): _EXTRAS.sub("", cell) for cell, month in set(keys) if cell is not None}
    readings = {(cell, month): _readings(text, month, recent) for (cell, month), text in bare.items()}
    named = {key: match for key, text in bare.items() if not readings[key] and (match := _NAMED_MONTH.fullmatch(text))}
    numbers = month_numbers(islice(sorted({match[2] for match in named.values()}), _MOST_MONTH_NAMES))
    for key, match in named.items():
        with suppress(KeyError, ValueError):
            readings[key] = {"clear": date(int(match[3]), numbers[match[2]], int(match[1]))}
    orders = {order for found in readings.values() if len(found) == 1 for order in found} - {"clear"}

    dates: list[date | None] = []
    for line, key in zip(table["line"], keys, strict=True):
        found = readings.get(key)
        if found is None:
            dates.append(None)
        elif len(set(found.values())) == 1:
            dates.append(next(iter(found.values())))
        elif found and len(orders) == 1:
            dates.append(found[next(iter(orders))])
        else:
            cause = "could have the day or the month first" if found else "is not a full date in a form that we read"
            raise HustingsError(f"{path}, line {line}: {column} {key[0]!r} {cause}. Write it as YYYY-MM-DD.")
    return pl.Series(column, dates, dtype=pl.Date)


def require_values(table: pl.DataFrame, columns: list[str], path: Path) -> None:
    """Raises HustingsError at the first null in these parsed columns."""
    for column in columns:
        lines = table["line"].filter(table[column].is_null())
        if not lines.is_empty():
            raise HustingsError(f"{path}, line {lines[0]}: {column} is missing.")


def refuse(table: pl.DataFrame, faulty: pl.Series, column: str, path: Path, cause: str) -> None:
    """Raises HustingsError at the first row where `faulty` is true."""
    rows = table.filter(faulty)
    if not rows.is_empty():
        raise HustingsError(f"{path}, line {rows['line'][0]}: {column} {rows[column][0]!r} {cause}.")


def _readings(cell: str, month: int | None, recent: bool) -> dict[str, date]:
    """The dates that a cell can mean, by the order of day and month that each assumes."""
    if match := _DAY_AND_MONTH.fullmatch(cell):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        # With dashes, the year may come first.
        if len(match[4]) == 2 and recent and match[2] != "-":
            # A year to come shows that it stood first, as in Japan.
            if (year := datetime.strptime(match[4], "%y").year) > date.today().year:
                return {}
        elif year < 100:
            if month is None or month // 100 % 100 != year:
                return {}
            year = month // 100
        # No country writes the month first with dots.
        orders = {"clear": (second, first)} if match[2] == "." else {"day": (second, first), "month": (first, second)}
        found = {}
        for order, month_and_day in orders.items():
            with suppress(ValueError):
                found[order] = date(year, *month_and_day)
        return {order: day for order, day in found.items() if day.year * 100 + day.month == month} or found
    if match := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", cell, re.ASCII):
        return {"clear": _SPREADSHEET_EPOCH + timedelta(days=int(match[1]))}
    spaced = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", re.sub(r"(?:st|nd|rd|th)(?<=\d..)|[/.,\-]", " ", cell))
    for layout in _CLEAR_FORMATS:
        with suppress(ValueError):
            return {"clear": datetime.strptime(spaced.strip(), layout).date()}
    return {}
