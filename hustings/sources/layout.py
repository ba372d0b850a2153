"""Where things are in a data folder. Names match whatever their case."""

import re
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import TABLE_SUFFIXES

ABSENT_SCHEMA = pl.Schema({"source": pl.String, "consequence": pl.String})


def list_folder(folder: Path) -> list[Path]:
    """The folder's entries in order of name, or none if there is no such folder."""
    try:
        return sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise HustingsError(f"{folder}: cannot be read ({error.strerror}).") from error


def subfolder(folder: Path, name: str) -> Path:
    """The subfolder of this name, which need not exist."""
    matches = (path for path in list_folder(folder) if re.sub("[ _]", "-", path.name.lower()) == name)
    return next(matches, folder / name)


def find_tables(folder: Path, pattern: str) -> list[Path]:
    """The tables whose name, without its ending, matches the regular expression."""
    return [
        path
        for path in list_folder(folder)
        if path.suffix.lower() in TABLE_SUFFIXES
        # Hidden files and Excel's lock files carry the name of the file that they belong to.
        and not path.name.startswith((".", "~$"))
        and re.fullmatch(pattern, path.stem, re.IGNORECASE)
    ]


def find_table(folder: Path, pattern: str) -> Path | None:
    """The one such table, if any. Raises HustingsError if there are several."""
    paths = find_tables(folder, pattern)
    if len(paths) > 1:
        raise HustingsError(f"{folder}: holds {' and '.join(path.name for path in paths)}. Keep only one of them.")
    return paths[0] if paths else None
