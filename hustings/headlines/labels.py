"""The three sentiments, and how people write them."""

from pathlib import Path

import polars as pl

from hustings.files.values import refuse

LABELS = ("NEG", "NEU", "POS")
MEASURES = (*LABELS, "macro")
SHARES = ("negative", "neutral", "positive")
"""The columns that hold a number for each label: its probability, or its share of the annotators' votes."""

_SPELLINGS = {
    spelling: label
    for label, word in zip(LABELS, SHARES, strict=True)
    for spelling in (label.lower(), word, word.replace("ive", "ivo"), word.replace("ive", "iva"))
} | {"neutro": "NEU", "neutra": "NEU"}
_FROM_ZERO = dict(zip(("0", "1", "2"), LABELS, strict=True))
_SIGNED = dict(zip(("-1", "0", "1"), LABELS, strict=True))


def parse_sentiments(table: pl.DataFrame, column: str, path: Path) -> pl.Series:
    """Words, the Hub's 0, 1 and 2, or -1, 0 and 1. Null where a cell is empty."""
    # Spreadsheets leave invisible direction marks in cells that look empty.
    cells = table[column].str.replace_all(r"[\p{Cf}\s']|^\+|[.,]0+\s*$", "").str.replace("−", "-").str.to_lowercase()
    if not (cells.eq("-1").any() or cells.eq("2").any()):
        refuse(table, cells.is_in(["0", "1"]), column, path, "could count from -1 or from 0. Write NEG, NEU or POS")
    known = _SPELLINGS | (_SIGNED if cells.eq("-1").any() else _FROM_ZERO)
    labels = cells.replace_strict(known, default=None, return_dtype=pl.String)
    refuse(table, (cells != "") & labels.is_null(), column, path, "is not NEG, NEU or POS")
    return labels
