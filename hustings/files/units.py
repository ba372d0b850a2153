"""A table with one unit of text a row, and perhaps its hand code."""

from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import holds_table, read_table
from hustings.scheme.codes import recode

TEXT_HEADERS = ("text", "content", "quasi_sentence", "sentence", "quasi_sentences", "sentences", "texts")
CODE_HEADERS = ("cmp_code", "code", "hand_code")
_COLUMNS = {"text": TEXT_HEADERS}, {"code": CODE_HEADERS}


def holds_units(text: str) -> bool:
    return holds_table(text, *_COLUMNS)


def read_units(path: Path | str) -> pl.DataFrame:
    """`line`, exact `text` and handbook-4 `code` of every row that holds anything.

    `text` is "" where a row has none. `code` is null for a heading or a unit left uncoded.
    Raises HustingsError for an unreadable table or a cell that is not a code.
    """
    table = read_table(path, *_COLUMNS)
    return table.with_columns(
        text=pl.when(pl.col("text").str.strip_chars() != "").then("text").otherwise(pl.lit("")),
        code=parse_codes(table, path),
    )


def parse_codes(table: pl.DataFrame, path: Path | str) -> pl.Series:
    """The table's `code` column in handbook 4."""
    codes = {}
    for line, spelling in table.drop_nulls("code").unique("code", keep="first").sort("line")["line", "code"].rows():
        try:
            codes[spelling] = recode(spelling)
        except ValueError:
            raise HustingsError(
                f"{path}, line {line}: {spelling[:60]!r} is not a Manifesto Project code. "
                "Use a category such as 504 or 201.1, 000 for none, H for a heading, or leave the cell empty."
            ) from None
    return table["code"].replace_strict(codes, default=None, return_dtype=pl.String)
