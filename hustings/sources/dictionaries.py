"""Bilingual dictionaries in MUSE's format, and the fastText files beside them."""

import re
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.hashes import file_sha256
from hustings.files.text import read_text
from hustings.sources.layout import subfolder

_DICTIONARY = re.compile(r"en-([a-z]{2,3})\.(train|test|0-5000|5000-6500)\.txt")
# MUSE names its two parts by the ranks of their words.
_PARTS = {"0-5000": "train", "5000-6500": "test"}
_VECTORS = re.compile(r"(?:wiki\.|cc\.)?([a-z]{2,3})(?:\.300)?\.vec")
_SEPARATOR = re.compile(r"\s*[\t,;]\s*")


def read_dictionaries(data: Path) -> pl.DataFrame:
    """language, part, english and foreign, from dictionaries/en-<language>.<train or test>.txt."""
    rows = [
        (match[1], _PARTS.get(match[2], match[2]), *pair)
        for match, path in _files(subfolder(data, "dictionaries"), _DICTIONARY)
        for pair in read_pairs(path)
    ]
    columns = dict.fromkeys(("language", "part", "english", "foreign"), pl.String)
    return pl.DataFrame(rows, schema=columns, orient="row").unique()


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """Each English word with its translation."""
    pairs = []
    for number, line in enumerate(read_text(path).lower().splitlines(), start=1):
        pair = _SEPARATOR.split(line.strip()) if _SEPARATOR.search(line.strip()) else line.split(maxsplit=1)
        if len(pair) == 2:
            pairs.append((pair[0].strip(), pair[1].strip()))
        elif pair:
            raise HustingsError(f"{path}, line {number}: expected an English word and its translation.")
    return pairs


def find_vector_files(data: Path) -> pl.DataFrame:
    """language, file and sha256 of each wiki.<language>.vec or cc.<language>.300.vec."""
    found: dict[str, tuple[str, str, str]] = {}
    for match, path in _vector_files(data):
        if match[1] in found:
            raise HustingsError(f"{path} and {found[match[1]][1]} are vectors of one language. Keep one.")
        found[match[1]] = match[1], str(path.relative_to(data)), file_sha256(path)
    return pl.DataFrame(
        list(found.values()), schema=dict.fromkeys(("language", "file", "sha256"), pl.String), orient="row"
    )


def find_dictionary(data: Path, language: str, part: str) -> list[Path]:
    """The files that hold this language's `train` or `test` pairs."""
    files = _files(subfolder(data, "dictionaries"), _DICTIONARY)
    return [path for match, path in files if (match[1], _PARTS.get(match[2], match[2])) == (language, part)]


def find_vectors(data: Path, language: str) -> list[Path]:
    return [path for match, path in _vector_files(data) if match[1] == language]


def _vector_files(data: Path) -> list[tuple[re.Match[str], Path]]:
    return _files(subfolder(data, "vectors"), _VECTORS) + _files(subfolder(data, "dictionaries"), _VECTORS)


def _files(folder: Path, pattern: re.Pattern[str]) -> list[tuple[re.Match[str], Path]]:
    return [(match, path) for path in sorted(folder.glob("*")) if (match := pattern.fullmatch(path.name.lower()))]
