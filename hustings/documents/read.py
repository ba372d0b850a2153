"""Choose the reader for a file. Each is imported on first use, so that no one waits for a format they do not have."""

from pathlib import Path

from hustings.documents.document import Document
from hustings.errors import HustingsError

SUFFIXES = (".pdf", ".docx", ".html", ".htm", ".md", ".markdown", ".txt")


def read_document(path: Path) -> Document:
    """The body text of a file whose name ends in one of SUFFIXES, in any letter case.

    Raises HustingsError if the file is of another type, unreadable, empty, damaged, encrypted, a scan or too large.
    """
    try:
        size = path.stat().st_size
    except OSError as error:
        raise HustingsError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    suffix = path.suffix.lower()
    if suffix == ".doc":
        raise HustingsError(f"{path}: is in Word's old .doc format. Save it as .docx or PDF.")
    if suffix not in SUFFIXES:
        raise HustingsError(f"{path}: is of an unknown type. Save it as a table, or as one of {', '.join(SUFFIXES)}.")
    if not path.is_file():
        raise HustingsError(f"{path}: is not a regular file. Give the path of a document.")
    if size == 0:
        raise HustingsError(f"{path}: is empty. Download or save it again.")
    document = _read(path, suffix)
    if not document.text.strip():
        raise HustingsError(f"{path}: is empty of body text. Check that it is the right file, with text you can copy.")
    return document


def _read(path: Path, suffix: str) -> Document:
    if suffix == ".pdf":
        from hustings.documents.pdf import read_pdf

        return read_pdf(path)
    if suffix == ".docx":
        from hustings.documents.word import read_docx

        return read_docx(path)
    if suffix == ".txt":
        from hustings.files.text import read_text

        return Document(read_text(path))
    from hustings.documents.markup import read_html, read_markdown

    return read_html(path) if suffix in (".html", ".htm") else read_markdown(path)
