"""Bytes to text."""

from pathlib import Path

from charset_normalizer import from_bytes

from hustings.errors import HustingsError

# The longest manifestos are about 1 MB, and the largest source table about 3 MB.
MAX_BYTES = 100_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_bytes(path: Path | str) -> bytes:
    """The file's content. Raises HustingsError if it cannot be read or is over MAX_BYTES."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HustingsError(f"{path}: cannot be read ({error.strerror}).") from error
    if len(content) > MAX_BYTES:
        raise HustingsError(f"{path}: is over the limit of {MAX_BYTES // 1_000_000} MB. Split it into smaller files.")
    return content


def read_text(path: Path | str) -> str:
    """The text of a file in UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark. Line ends are kept.

    Raises HustingsError if the file cannot be read, is binary or is over MAX_BYTES.
    """
    # An empty sample turns off the scoring by plausibility, which can rank Windows-1252 above valid UTF-8 in short
    # or bullet-heavy text. The first of the encodings that decodes the whole file then wins.
    match = from_bytes(
        read_bytes(path), steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        cause = "text in an unknown encoding" if match is None else "text with NUL characters"
        raise HustingsError(f"{path}: is binary, or {cause}. Save it as UTF-8 text.")
    return str(match).removeprefix("\ufeff")
