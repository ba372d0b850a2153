"""Cut raw text into units."""

import re
from collections.abc import Iterable
from itertools import pairwise

import polars as pl

from hustings.text.clean import blank_field_codes, tidy
from hustings.text.rules import rule_boundaries
from hustings.text.splitter import Splitter

_WORD = re.compile(r"[^\W\d_]{2}")
_SCHEMA = pl.Schema({"position": pl.Int64, "text": pl.String, "start": pl.Int64, "end": pl.Int64})


def segment(text: str, language: str, splitter: Splitter | None = None, breaks: Iterable[int] = ()) -> pl.DataFrame:
    """The units of a text: position, tidied text, and start and end offsets into the text as given.

    `breaks` are offsets that the document's markup shows to be boundaries. A piece with no word in it, such as a page
    number, joins a neighbour, so no part of a text with words is lost.
    """
    text = blank_field_codes(text)
    found = sorted({*rule_boundaries(text, language), *breaks})
    if splitter is not None:
        found += splitter.boundaries(text, language, found)
    starts = [0]
    for start, end in pairwise(sorted({0, *found, len(text)})):
        if _WORD.search(text, start, end):
            starts.append(end)
    if len(starts) > 1:
        starts[-1] = len(text)
    rows = []
    for position, (start, end) in enumerate(pairwise(starts)):
        piece = text[start:end]
        rows.append((position, tidy(piece), end - len(piece.lstrip()), start + len(piece.rstrip())))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")
