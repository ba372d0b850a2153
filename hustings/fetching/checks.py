"""Whether a delivery is whole. The pipeline's own readers judge it, so what is saved can be read."""

from collections.abc import Callable, Sized
from functools import partial
from pathlib import Path

from hustings.errors import HustingsError
from hustings.files.grids import QuoteError, split_rows
from hustings.files.text import read_text
from hustings.sources.dictionaries import read_pairs
from hustings.sources.texts import read_download


def check_table(path: Path, read: Callable[[Path], Sized]) -> None:
    _refuse_web_page(path)
    if not len(read(path)):
        raise HustingsError("has a header and no rows.")
    # The readers forgive short rows, which people type. In a download one means that the file was cut.
    try:
        header, *rows = split_rows(read_text(path), ",", strict=True)
    except QuoteError as error:
        raise HustingsError(f"line {error.line} is cut short inside a quotation.") from None
    if short := next((row for row in rows if len(row.cells) < len(header.cells)), None):
        raise HustingsError(f"line {short.line} is cut short: it has {len(short.cells)} of {len(header.cells)} cells.")


def check_text(path: Path, coded: bool) -> None:
    if not read_download(path).coded and coded:
        raise HustingsError("has no codes, though its metadata says that it is coded.")


def check_dictionary(path: Path) -> None:
    _refuse_web_page(path)
    if not read_pairs(path):
        raise HustingsError("holds no word pairs.")


def check_vectors(path: Path) -> None:
    """The first line gives the number of words and of dimensions."""
    with path.open("rb") as file:
        header = file.readline(100).split()
        if len(header) != 2 or not all(map(bytes.isdigit, header)):
            raise HustingsError("is no fastText .vec file: it does not begin with two numbers.")
        lines = sum(block.count(b"\n") for block in iter(partial(file.read, 1 << 20), b""))
    if lines != int(header[0]):
        raise HustingsError(f"has {lines:,} whole vectors, where its first line promises {int(header[0]):,}.")


def _refuse_web_page(path: Path) -> None:
    if read_text(path).lstrip().startswith("<"):
        raise HustingsError("is a web page, not data. The address may have changed, or a proxy may want a login.")
