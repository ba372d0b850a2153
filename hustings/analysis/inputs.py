"""From what the user names to a list of documents, each with a name of its own."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from hustings.documents import SUFFIXES
from hustings.files.paths import is_hidden, printable
from hustings.files.results import holds_results
from hustings.files.tables import TABLE_SUFFIXES

READABLE = (*SUFFIXES, *TABLE_SUFFIXES)
# Documents that we cannot read. In a folder they fail with a reason, where other files are merely passed over.
_UNREADABLE = (".doc", ".rtf", ".odt", ".pages", ".epub")
_PAGE_PARTS = re.compile(r"(.+)[_-](?:files?|filer|Dateien|fichiers|archivos|bestanden|arquivos|ficheiros|pliki)")
_BARE_PATH = re.compile(r"[^ ]*/[^ ]*|[\w-]+", re.ASCII)


@dataclass(frozen=True)
class Input:
    name: str
    source: Path | str
    """A file, or the text itself."""


def list_inputs(sources: Iterable[Path | str], ignored: Iterable[Path] = ()) -> tuple[list[Input], list[Path]]:
    """The documents, and the files in folders that were passed over. `ignored` files and folders are not searched."""
    skip = {path.resolve() for path in ignored}
    found: dict[Path | int, Path | str] = {}
    passed_over = []
    for number, source in enumerate(sources):
        if isinstance(source, str):
            # Half of a surrogate pair, as a text cut short in JSON has, is no character.
            found[number] = source.encode(errors="ignore").decode()
            continue
        files = _walk(source, skip) if source.is_dir() else []
        documents = [file for file in files if file.suffix.lower() in (*READABLE, *_UNREADABLE)]
        passed_over += sorted(set(files) - set(documents))
        for file in documents or [source]:
            found.setdefault(Path(os.path.abspath(file)), file)  # noqa: PTH100  (two links to one file are two documents)
    return _named(list(found.values())), passed_over


def is_path(source: str) -> bool:
    """Whether a string names a file, even a missing one: a mistyped path must not be coded as a sentence."""
    if "\n" in source or "\0" in source or not source.strip() or len(source.encode(errors="replace")) > 1000:
        return False
    looks_like = Path(source).suffix.lower() in (*READABLE, *_UNREADABLE) or _BARE_PATH.fullmatch(source)
    return bool(looks_like) or os.path.exists(source)  # noqa: PTH110  (pathlib raises on a name that is too long)


def numbered(names: list[str]) -> list[str]:
    """A name that is taken gets a number."""
    taken: dict[str, None] = {}
    for name in names:
        candidates = chain([name], (f"{name}-{number}" for number in count(2)))
        taken[next(candidate for candidate in candidates if candidate not in taken)] = None
    return list(taken)


def _walk(folder: Path, skip: set[Path]) -> list[Path]:
    files = []
    for entry in sorted(folder.iterdir()):
        if is_hidden(entry) or entry.resolve() in skip or holds_results(entry, "documents"):
            continue
        if not entry.is_dir():
            files.append(entry)
        elif not (entry.is_symlink() or _belongs_to_page(entry)):
            files += _walk(entry, skip)
    return files


def _belongs_to_page(folder: Path) -> bool:
    """A browser saves the pictures and frames of Page.html in Page_files, under the word of its own language."""
    match = _PAGE_PARTS.fullmatch(folder.name)
    return bool(match and any(folder.with_name(match[1] + end).is_file() for end in (".html", ".htm")))


def _named(sources: list[Path | str]) -> list[Input]:
    """A file's name without its ending; where two share that, with the ending, and then with their folders."""
    options = [
        [f"text-{number}"]
        if isinstance(source, str)
        else [printable(name) for name in (source.stem, source.name, Path(*source.parts[-2:]), source.absolute())]
        for number, source in enumerate(sources, start=1)
    ]
    uses = Counter(name for names in options for name in set(names))
    chosen = [next((name for name in names if name and uses[name] == 1), names[-1]) for names in options]
    return list(map(Input, numbered(chosen), sources, strict=True))
