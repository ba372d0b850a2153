"""The steps from a PDF file to a Document."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium

from hustings.documents import limits
from hustings.documents.document import Document, Loss, assemble
from hustings.documents.pdf.blocks import to_blocks
from hustings.documents.pdf.contents import drop_contents
from hustings.documents.pdf.furniture import drop_furniture
from hustings.documents.pdf.glyphs import Sheet, read_sheet
from hustings.documents.pdf.layout import Page
from hustings.documents.pdf.lines import to_lines
from hustings.documents.pdf.order import reading_order
from hustings.documents.pdf.paragraphs import to_paragraphs
from hustings.errors import HustingsError

# Illustrated manifestos give up to half of their pages to pictures.
_SCANNED_SHARE = 0.8
_OCR_ADVICE = "Run it through OCR first (for example `ocrmypdf --force-ocr`), or use a copy with text you can select."


def read_pdf(path: Path) -> Document:
    limits.check_size(path, path.stat().st_size, limits.MAX_FILE_BYTES)
    dropped: Counter[str] = Counter()
    pages: list[Page] = []
    pictured, garbled = set(), set()
    for number, sheet in enumerate(_sheets(path, dropped), start=1):
        if sheet.garbled:
            garbled.add(number)
            continue
        if sheet.has_graphics:
            pictured.add(number)
        pages += [Page(number, frame.top, frame.bottom, to_lines(frame, number, dropped)) for frame in sheet.frames]
    textless = pictured - {page.number for page in pages if page.lines}
    drop_furniture(pages, dropped)
    _check_text_layer(path, pages, pictured, garbled)
    dropped.update({Loss.NO_TEXT_LAYER: len(textless), Loss.GARBLED: len(garbled)})
    for page in pages:
        page.lines = reading_order(page.lines)
    drop_contents(pages, dropped)
    return assemble(to_blocks(to_paragraphs([line for page in pages for line in page.lines])), dropped)


def _sheets(path: Path, dropped: Counter[str]) -> Iterator[Sheet]:
    try:
        with path.open("rb") as file, closing(pdfium.PdfDocument(file)) as pdf:
            if len(pdf) > limits.MAX_PAGES:
                raise HustingsError(
                    f"{path}: has {len(pdf):,} pages, over the limit of {limits.MAX_PAGES:,}. "
                    "Split it into smaller files."
                )
            characters = 0
            for index in range(len(pdf)):
                with closing(pdf[index]) as page:
                    text = page.get_textpage()
                    characters += text.count_chars()
                    if characters > limits.MAX_PDF_CHARACTERS:
                        raise HustingsError(
                            f"{path}: is over the limit of {limits.MAX_PDF_CHARACTERS:,} characters. "
                            "Split it into smaller files."
                        )
                    yield read_sheet(page, text, dropped)
    except OSError as error:
        raise HustingsError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from error
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise HustingsError(
                f"{path}: is encrypted. Open it with its password and save a copy without one."
            ) from error
        raise HustingsError(f"{path}: is damaged, or is not a PDF. Download or export it again.") from error


def _check_text_layer(path: Path, pages: list[Page], pictured: set[int], garbled: set[int]) -> None:
    """Refuse a file whose readable text is too small a part of it to stand for the whole."""
    words: Counter[int] = Counter()
    for page in pages:
        words[page.number] += sum(len(line.text.split()) for line in page.lines)
    # A scan may still carry a stamp or a shelf mark as text.
    scanned = {number for number in pictured if words[number] < 5}
    readable = {number for number in words if words[number]} - scanned
    total = len(scanned) + len(readable) + len(garbled)
    if garbled and len(garbled) >= len(readable):
        raise HustingsError(
            f"{path}: has unreadable text on {len(garbled)} of {total} pages: its fonts do not say which letter "
            f"each shape is. {_OCR_ADVICE}"
        )
    if scanned and len(scanned) >= _SCANNED_SHARE * total:
        raise HustingsError(
            f"{path}: is a scan or a set of images, with no text layer on {len(scanned)} of {total} pages. "
            f"{_OCR_ADVICE}"
        )
