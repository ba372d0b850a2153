"""One input as units."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from hustings.documents import Document, read_document
from hustings.errors import HustingsError
from hustings.files.tables import TABLE_SUFFIXES
from hustings.files.units import holds_units, is_running_text, read_units
from hustings.sources.language import identify_language
from hustings.text.segment import has_words, in_headings, segment
from hustings.text.splitter import Splitter

# The longest manifestos have about 1.5 million characters and 12,000 units.
MAX_CHARACTERS, MAX_UNITS = 15_000_000, 150_000


@dataclass(frozen=True)
class Reading:
    units: pl.DataFrame
    """position, text, page, heading and cmp_code."""
    language: str
    raw_text: bool
    """Whether we cut the units, rather than the user."""
    dropped: dict[str, int]


def read_input(source: Path | str, name: str, splitter: Splitter) -> Reading:
    label = name if isinstance(source, str) else source
    if isinstance(source, str):
        reading = _from_document(Document(source), splitter, label)
    elif source.is_dir():
        raise HustingsError(f"{source}: is a folder with no documents in it.")
    else:
        reading = _from_file(source, splitter)
    if not any(map(has_words, reading.units["text"])):
        raise HustingsError(f"{label}: holds no words.")
    if len(reading.units) > MAX_UNITS:
        raise HustingsError(f"{label}: is over the limit of {MAX_UNITS:,} sentences. Split it into smaller files.")
    return reading


def _from_file(path: Path, splitter: Splitter) -> Reading:
    if (suffix := path.suffix.lower()) not in TABLE_SUFFIXES:
        document = read_document(path)
        if not (suffix == ".txt" and holds_units(document.text)):
            return _from_document(document, splitter, path)
    return _from_table(read_units(path), splitter, path)


def _from_table(rows: pl.DataFrame, splitter: Splitter, label: Path | str) -> Reading:
    if is_running_text(rows):
        return _from_document(Document("\n\n".join(rows["text"])), splitter, label)
    _check_length(text := "\n".join(rows["text"]), label)
    units = rows.select(
        position=pl.int_range(pl.len()), text="text", page=pl.lit(None, pl.Int64), heading=False, cmp_code="code"
    )
    return Reading(units, identify_language(text), raw_text=False, dropped={})


def _from_document(document: Document, splitter: Splitter, label: Path | str) -> Reading:
    _check_length(document.text, label)
    language = identify_language(document.text)
    units = segment(document.text, language, splitter, document.heading_edges)
    pages = pl.Series([None, *(page for _, page in document.pages)], dtype=pl.Int64)
    units = units.select(
        "position",
        "text",
        page=pages.gather(np.searchsorted([offset for offset, _ in document.pages], units["start"], side="right")),
        heading=in_headings(units, document.heading_edges),
        cmp_code=pl.lit(None, pl.String),
    )
    return Reading(units, language, raw_text=True, dropped=document.dropped)


def _check_length(text: str, label: Path | str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise HustingsError(
            f"{label}: is over the limit of {MAX_CHARACTERS:,} characters. Split it into smaller files."
        )
