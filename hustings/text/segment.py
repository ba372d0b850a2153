"""Cut raw text into units."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import numpy as np
import polars as pl
from tqdm import tqdm

from hustings.text.clean import blank_field_codes, tidy
from hustings.text.rules import rule_boundaries
from hustings.text.splitter import Splitter

_WORD = re.compile(r"[^\W\d_]{2}")
# Accents, the later letters of a Korean syllable, and the marks that voice kana.
_COMBINING = "\u0300-\u036f\u1160-\u11ff\u3099\u309a"
# A run of characters with the combining accents that follow it.
_ACCENTED = re.compile(f"[^{_COMBINING}]+[{_COMBINING}]*|[{_COMBINING}]+")
_SCHEMA = pl.Schema({"position": pl.Int64, "text": pl.String, "start": pl.Int64, "end": pl.Int64})


def has_words(text: str) -> bool:
    """Whether `segment` finds any unit."""
    return _WORD.search(blank_field_codes(text)) is not None


def segment(text: str, language: str, splitter: Splitter | None = None, breaks: Iterable[int] = ()) -> pl.DataFrame:
    """The units of a text: position, tidied text, and start and end offsets into the text as given.

    `breaks` are offsets that the document's markup shows to be boundaries. A piece with no word in it, such as a page
    number, joins a neighbour, so no part of a text with words is lost.
    """
    text = blank_field_codes(text)
    found = _boundaries(text, language, splitter, list(breaks))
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


def in_headings(units: pl.DataFrame, edges: Sequence[int]) -> pl.Series:
    """Which units lie in a heading. `edges` has the start and end of each heading in turn."""
    # A unit's middle decides, since a bare number may have been joined to either end of it.
    middles = ((units["start"] + units["end"]) // 2).to_numpy()
    return pl.Series(np.searchsorted(edges, middles, side="right") % 2 == 1)


def all_units(hand_units: pl.DataFrame, texts: pl.DataFrame, splitter: Splitter) -> pl.DataFrame:
    """The hand-made units, and those of each raw text, in order of manifesto and position."""
    parts = [_SCHEMA.to_frame(), hand_units.select("manifesto_id", "position", "text", "cmp_code", heading=False)]
    rows = texts["manifesto_id", "text", "language", "heading_edges"].rows()
    for name, text, language, edges in tqdm(rows, desc="Segmenting", delay=5, mininterval=2):
        units = segment(text, language, splitter, edges)
        parts.append(units.with_columns(manifesto_id=pl.lit(name), heading=in_headings(units, edges)))
    return pl.concat(parts, how="diagonal").sort("manifesto_id", "position")


def _boundaries(text: str, language: str, splitter: Splitter | None, breaks: list[int]) -> list[int]:
    """Found in the text with its accents composed, so that it does not matter how they were stored."""
    runs = _ACCENTED.findall(text)
    composed = [unicodedata.normalize("NFC", run) for run in runs]
    given, ours = (np.array([0, *accumulate(map(len, parts))]) for parts in (runs, composed))

    def moved(offsets: list[int], source: np.ndarray, target: np.ndarray) -> list[int]:
        run = np.searchsorted(source, offsets, side="right") - 1
        return [int(offset) for offset in offsets + (target - source)[run]]

    text = "".join(composed)
    found = sorted({*rule_boundaries(text, language), *moved(breaks, given, ours)})
    if splitter is not None:
        found += splitter.boundaries(text, language, found)
    return moved(found, ours, given)
