"""Bytes to text."""

from pathlib import Path

import chardet

from hustings.errors import HustingsError

# The longest manifestos are about 1 MB, and the largest source table about 3 MB.
MAX_BYTES = 100_000_000
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "euc-jp", "cp949", "gb18030", "big5"),
    # Excel's Macintosh and MS-DOS formats, and what old Unix archives hold.
    *("mac-roman", "cp850", "cp852", "cp866", "iso8859-2", "iso8859-5", "koi8-r"),
]
# Some code page gives every byte a letter. Below this confidence, they make no words.
_NO_FIT = 0.05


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
    """The text of a file in Unicode or in a common code page. Line ends are kept.

    Raises HustingsError if the file cannot be read, is binary, is ambiguous or is over MAX_BYTES.
    """
    content = read_bytes(path)
    guesses = chardet.detect_all(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, ignore_threshold=True)
    texts = [(content.decode(one["encoding"], "replace"), one["confidence"]) for one in guesses if one["encoding"]]
    (text, confidence), western = texts[0] if texts else ("\0", 0), content.decode("cp1252", "replace")
    if "\0" in text or ("\ufffd" in western and (guesses[0]["encoding"] == "Windows-1252" or confidence < _NO_FIT)):
        raise HustingsError(f"{path}: is binary, or text in an unknown encoding. Save it as UTF-8 text.")
    # A file that is nearly all UTF-8 would pass for a code page, with every accent garbled.
    as_utf8 = content.decode("utf-8", "replace")
    if len(text) == len(content) and len(content) - len(as_utf8) > 2 * as_utf8.count("\ufffd"):
        line = as_utf8.count("\n", 0, as_utf8.find("\ufffd")) + 1
        raise HustingsError(f"{path}, line {line}: is not UTF-8, as most of the file is. Type that line again.")
    if text != western and any(other == western and 2 * rival > confidence for other, rival in texts):
        ours, theirs = next(pair for pair in zip(text, western, strict=False) if pair[0] != pair[1])
        raise HustingsError(f"{path}: its encoding is ambiguous, and {ours} could be {theirs}. Save it as UTF-8 text.")
    return text.removeprefix("\ufeff")
