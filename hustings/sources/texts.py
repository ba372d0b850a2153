"""The manifesto files in a data folder, and what each one holds."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import TABLE_SUFFIXES
from hustings.files.text import read_text
from hustings.files.units import holds_units, is_running_text, read_units
from hustings.sources.layout import files_under, list_folder, subfolder
from hustings.text.segment import has_words

_DOWNLOAD_SUFFIXES = (".txt", *TABLE_SUFFIXES)
_FEW_HEADINGS = 20
_DOWNLOAD_NAME = re.compile(r"([1-9]\d{3,6})_((?:1[89]|2\d)\d\d)(0[1-9]|1[0-2])", re.ASCII)


@dataclass(frozen=True)
class Content:
    text: str
    # `text` and `code` of each hand-made unit, or None for raw text that has yet to be split.
    units: pl.DataFrame | None = None
    empty_rows: int = 0
    unused: str | None = None
    """What was left out of it, and why."""
    heading_edges: tuple[int, ...] = ()

    @property
    def coded(self) -> bool:
        return self.units is not None and self.units["code"].is_not_null().any()


def find_downloads(data: Path) -> list[Path]:
    """Every file in the texts folders, and the loose files whose name starts like a manifesto's."""
    project = subfolder(data, "manifesto-project")
    folders = (subfolder(project, "texts"), subfolder(data, "texts"))
    filed = [path for folder in folders for path in files_under(folder)]
    loose = [path for folder in (project, data) for path in list_folder(folder) if re.match(r"\d{4}", path.name)]
    return [path for path in filed + loose if not path.is_dir()]


def parse_download_name(path: Path) -> tuple[int, date]:
    """The party's id and the first day of the election's month. Raises HustingsError for any other name."""
    match = _DOWNLOAD_NAME.fullmatch(path.stem)
    if not match:
        raise HustingsError(
            f"{path}: is not named <party>_<yyyymm>, as in 11320_202209.csv. Rename it, or list it in documents.csv."
        )
    return int(match[1]), date(int(match[2]), int(match[3]), 1)


def read_download(path: Path) -> Content:
    """A table or plain text, kept exactly. Raises HustingsError if it is neither, is unreadable or has no words."""
    if path.suffix.lower() == ".txt" and not holds_units(text := read_text(path)):
        return _with_words(Content(text), path)
    if path.suffix.lower() not in _DOWNLOAD_SUFFIXES:
        raise HustingsError(f"{path}: is of an unknown type. Use .csv, .xlsx or .txt, or list it in documents.csv.")
    rows = read_units(path)
    units = rows.filter(pl.col("text") != "").select("text", "code")
    coded, empty_rows, unused = units["code"].count(), rows.height - units.height, None
    if is_running_text(units):
        return _with_words(Content("\n\n".join(units["text"]), None, empty_rows), path)
    # The other rows would be learned as headings, and these few would give the whole manifesto's RILE.
    if coded and units.height - coded > max(coded, _FEW_HEADINGS):
        unused = f"has codes for only {coded:,} of its {units.height:,} rows, so it is read as uncoded."
        units = units.with_columns(code=pl.lit(None, pl.String))
    return _with_words(Content("\n".join(units["text"]), units, empty_rows, unused), path)


def read_own_document(path: Path) -> Content:
    """A table of units, or any document that `analyze` reads. Raises HustingsError as `read_download` does."""
    if not path.is_file():
        raise HustingsError(f"{path}: is listed in the documents table, but there is no such file.")
    if path.suffix.lower() in _DOWNLOAD_SUFFIXES:
        return read_download(path)
    # The PDF and DOCX libraries are slow to import, and most data folders never need them.
    from hustings.documents import losses, read_document

    document = read_document(path)
    unused = " ".join(losses(document.dropped))
    content = Content(
        document.text, unused=unused and f"is read in part. {unused}", heading_edges=document.heading_edges
    )
    return _with_words(content, path)


def _with_words(content: Content, path: Path) -> Content:
    if not has_words(content.text):
        raise HustingsError(f"{path}: is empty: it holds no words.")
    return content
