"""The text columns that all headline tables share."""

import re
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.text.clean import tidy

# Beside any of the others, "text" is the article.
HEADLINE = (
    *("headline", "titulo", "título", "title", "titular", "headlines"),
    *("titolo", "titre", "titel", "schlagzeile", "tytuł", "text"),
)
TARGET = ("target", "nombre", "name")
MAX_CHARACTERS = 1000

# `write_csv` puts an apostrophe before what a spreadsheet would run, and our own files come back as input.
_DEFUSED = re.compile(r"^'(?=[=+\-@])")


def parse_text(table: pl.DataFrame, column: str) -> pl.Series:
    """On one line and with composed accents. Null where a cell is empty."""
    return pl.Series(column, [_DEFUSED.sub("", tidy(cell or "")) or None for cell in table[column]], pl.String)


def parse_headlines(table: pl.DataFrame, path: Path | str) -> pl.Series:
    headlines = parse_text(table, "headline")
    for line in table["line"].filter(headlines.str.len_chars() > MAX_CHARACTERS).head(1):
        raise HustingsError(f"{path}, line {line}: a headline is over the limit of {MAX_CHARACTERS:,} characters.")
    return headlines
