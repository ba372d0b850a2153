"""A table with one unit of text a row, and perhaps its hand code."""

from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import holds_table, read_table
from hustings.files.values import parse_labels
from hustings.scheme.codes import recode

TEXT_HEADERS = ("text", "content", "quasi_sentence", "sentence", "quasi_sentences", "sentences", "texts")
CODE_HEADERS = ("cmp_code", "code", "hand_code")
_REQUIRED, _CODE = {"text": TEXT_HEADERS}, {"code": CODE_HEADERS}
# Columns that say which document a row is from.
_OWNERS = {name: (name,) for name in ("manifesto_id", "document", "document_id", "doc_id", "party", "party_name")}
# No quasi-sentence has this many characters.
_PASSAGE = 1000


def holds_units(text: str) -> bool:
    return holds_table(text, _REQUIRED, _CODE)


def read_units(path: Path | str) -> pl.DataFrame:
    """`line`, exact `text` and handbook-4 `code` of every row that holds anything.

    `text` is "" where a row has none. `code` is null for a heading or a unit left uncoded.
    Raises HustingsError for an unreadable table, a cell that is not a code, or the rows of several documents.
    """
    table = read_table(path, _REQUIRED, _CODE | _OWNERS)
    rows = table.select(
        "line",
        text=pl.when(pl.col("text").str.strip_chars() != "").then("text").otherwise(pl.lit("")),
        code=parse_codes(table, path),
    )
    # A value on one row alone is a slip or a sentence's own id, unless the rows are whole texts.
    fewest = 1 if is_running_text(rows) else 2
    for column in (name for name in _OWNERS if table[name].count()):
        owners = parse_labels(table, column).str.to_lowercase().str.strip_suffix(".0").filter(rows["text"] != "")
        if (documents := (owners.drop_nulls().unique_counts() >= fewest).sum()) > 1:
            raise HustingsError(
                f"{path}: holds {documents:,} documents, going by its column {column}. "
                "Save each as a file of its own, or remove that column to treat them as one."
            )
    return rows


def is_running_text(rows: pl.DataFrame) -> bool:
    """Whether the rows are uncoded, and have yet to be cut into units: a whole text in one, or mostly long passages."""
    lengths = rows["text"].str.len_chars()
    is_long = 2 * lengths.filter(lengths > _PASSAGE).sum() > lengths.sum()
    return not rows["code"].count() and ((lengths > 0).sum() == 1 or is_long)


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
