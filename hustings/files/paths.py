"""File names as users and their programs leave them."""

import os
import unicodedata
from pathlib import Path

from hustings.errors import HustingsError

Location = str | os.PathLike[str]


def as_path(location: Location) -> Path:
    """A path from a Python caller."""
    if not isinstance(location, str | os.PathLike):
        raise HustingsError(f"Give a path, not {type(location).__name__}.")
    return Path(os.path.expanduser(location))  # noqa: PTH111  (pathlib raises on an unknown user)


def printable(path: Path | str) -> str:
    """A name from an old archive may not be UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(path).decode(errors="replace"))


def document_id(file: Path | str) -> str:
    """The file's name without its ending, spelled alike on every file system."""
    return unicodedata.normalize("NFC", Path(file).stem)


def is_hidden(path: Path) -> bool:
    """Office's lock files count too."""
    return path.name.startswith((".", "~$"))
