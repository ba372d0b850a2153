"""Where things are in a data folder. Names match whatever their case."""

import re
from itertools import filterfalse
from pathlib import Path

from hustings.errors import HustingsError
from hustings.files.paths import is_hidden
from hustings.files.tables import TABLE_SUFFIXES


def list_folder(folder: Path) -> list[Path]:
    """The folder's entries that are not hidden, in order of name. A missing folder has none."""
    try:
        return sorted(filterfalse(is_hidden, folder.iterdir())) if folder.is_dir() else []
    except OSError as error:
        raise HustingsError(f"{folder}: cannot be read ({error.strerror}).") from error


def files_under(folder: Path) -> list[Path]:
    """At any depth, but for those that are hidden or in a hidden folder."""
    found = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted(path for path in found if not any(map(is_hidden, map(Path, path.relative_to(folder).parts))))


def subfolder(folder: Path, name: str) -> Path:
    """The subfolder of this name, which need not exist."""
    matches = (path for path in list_folder(folder) if re.sub("[ _]", "-", path.name.lower()) == name)
    return next(matches, folder / name)


def find_tables(folder: Path, pattern: str) -> list[Path]:
    """The tables whose name, without its ending, matches the regular expression."""
    return [
        path
        for path in list_folder(folder)
        if path.suffix.lower() in TABLE_SUFFIXES and re.fullmatch(pattern, path.stem, re.IGNORECASE)
    ]


def find_table(folder: Path, pattern: str) -> Path | None:
    """The one such table, if any. Raises HustingsError if there are several."""
    paths = find_tables(folder, pattern)
    if len(paths) > 1:
        raise HustingsError(f"{folder}: holds {' and '.join(path.name for path in paths)}. Keep only one of them.")
    return paths[0] if paths else None
