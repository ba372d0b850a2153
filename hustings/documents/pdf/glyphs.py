"""Words with their positions and styles, from PDFium.

The raw interface is used, a word at a time: the helper classes cost several times as much on a long manifesto.
"""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from hustings.documents.pdf.accents import join_accents
from hustings.documents.pdf.layout import Span, Style

# PDFium puts U+0002 for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|bld|-bd|cmbx", re.IGNORECASE)
_PICTURE_FONT = re.compile(r"dingbat|wingding|webding|awesome", re.IGNORECASE)
_FAMILY = re.compile(r"(?:[A-Z]{6}\+)?([^-,]*?)(?:PS)?(?:MT)?(?:[-,]|$)")
# Text that runs another way than the rest of its page is a tab, a credit or an axis label, unless there is this much.
_SIDEWAYS_PROSE_WORDS = 60
# A page with more objects than this holds a map or a chart, whose dots are no bullets.
_MAX_OBJECTS = 10_000


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass
class Frame:
    """The text of a page that runs one way, turned upright, and the small shapes that may be its bullets."""

    top: float
    bottom: float
    spans: list[Span]
    dots: list[Box]


@dataclass
class Sheet:
    frames: list[Frame]
    has_graphics: bool
    garbled: bool


class _Pen(NamedTuple):
    """How one text object is drawn. `turns` counts anticlockwise quarter turns."""

    style: Style
    turns: int
    pictorial: bool


def read_sheet(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, dropped: Counter[str]) -> Sheet:
    handle = text_page.raw
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    text = join_accents(text_page, _restore_stops(text))
    if _is_garbled(handle, text):
        return Sheet([], has_graphics=False, garbled=True)
    bounds = page.get_bbox()
    dots, has_graphics = _graphics(page)
    by_turns = defaultdict(list)
    for turns, span in _spans(handle, text):
        by_turns[turns].append(span)
    frames: list[Frame] = []
    for turns, spans in sorted(by_turns.items(), key=lambda item: -len(item[1])):
        box = _upright(turns, *bounds)
        visible = [
            s for s in spans if box.left < s.right and s.left < box.right and box.top <= s.baseline <= box.bottom
        ]
        dropped["words outside the page"] += len(spans) - len(visible)
        if frames and len(visible) < _SIDEWAYS_PROSE_WORDS:
            dropped["sideways words"] += len(visible)
        elif visible:
            if _is_ocr(handle, text):
                _even_out(visible)
            frames.append(Frame(box.top, box.bottom, visible, [_upright(turns, *dot) for dot in dots]))
    return Sheet(frames, has_graphics, garbled=False)


def _restore_stops(text: str) -> str:
    """InDesign loses the Unicode value of the full stop in a font that it also uses for dot leaders."""
    if "\ufffd" not in text or sum(map(str.isalpha, text)) < 20:
        return text
    if len(re.findall(r"\w\ufffd\s+[A-Z]", text)) > 1 + text.count("."):
        return text.replace("\ufffd", ".")
    return re.sub(r"\ufffd{4,}(?=\s*\d)", lambda leader: "." * len(leader[0]), text)


def _is_garbled(handle: object, text: str) -> bool:
    ink = "".join(text.split())
    if len(ink) < 20:
        return False
    if len(_UNMAPPED.findall(ink)) > 0.3 * len(ink):
        return True
    # With no map, PDFium passes glyph numbers off as letters. In some old fonts they are the right letters.
    sample = range(0, len(text), 7)
    guessed = sum(raw.FPDFText_HasUnicodeMapError(handle, index) == 1 for index in sample)
    return guessed > 0.5 * len(sample) and sum(map(ink.count, "aeiou")) < 0.2 * len(ink)


def _is_ocr(handle: object, text: str) -> bool:
    """Whether the text is the invisible layer that OCR lays over a scan."""
    word = _WORD.search(text, len(text) // 2)
    item = raw.FPDFText_GetTextObject(handle, word.start() if word else 0)
    return raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _even_out(spans: list[Span]) -> None:
    """OCR guesses the size of each line anew, so only large differences mean anything."""
    usual = round(median(span.style.size for span in spans))
    for span in spans:
        if abs(span.style.size - usual) < 0.3 * usual:
            span.style = span.style._replace(size=usual)


def _spans(handle: object, text: str) -> Iterator[tuple[int, Span]]:
    pens: dict[bytes, _Pen] = {}
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()

    def pen_at(index: int) -> _Pen:
        address = bytes(raw.FPDFText_GetTextObject(handle, index))
        if address not in pens:
            pens[address] = _pen(handle, index)
        return pens[address]

    for word in _WORD.finditer(text):
        start, end = word.span()
        starts = [start]
        if pen_at(start) != pen_at(end - 1):
            starts += [index for index in range(start + 1, end) if pen_at(index) != pen_at(index - 1)]
        for begin, stop in zip(starts, [*starts[1:], end], strict=True):
            style, turns, pictorial = pen_at(begin)
            raw.FPDFText_GetLooseCharBox(handle, begin, first)
            raw.FPDFText_GetLooseCharBox(handle, stop - 1, last)
            raw.FPDFText_GetCharOrigin(handle, begin, x, y)
            box = _upright(
                turns,
                min(first.left, last.left),
                min(first.bottom, last.bottom),
                max(first.right, last.right),
                max(first.top, last.top),
            )
            baseline = (-y.value, x.value, y.value, -x.value)[turns]
            letters = "•" if pictorial else _letters(text[begin:stop])
            if letters and style.size:
                typed = begin == start > 0 and raw.FPDFText_IsGenerated(handle, start - 1) == 0
                yield turns, Span(letters, box.left, box.right, baseline, style, begin == start, typed)


def _letters(text: str) -> str:
    if text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if len(text) == 1 and _UNMAPPED.match(text):
        return "•"
    return re.sub("[\x02\ufffe]", "-", text)


def _pen(handle: object, index: int) -> _Pen:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    font_size = raw.FPDFText_GetFontSize(handle, index)
    # The height at right angles to the baseline, which slanting leaves as it is.
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    angle = math.atan2(matrix.b * font_size, matrix.a * font_size)
    buffer = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(handle, index, buffer, len(buffer), None)
    font = buffer.value.decode("latin-1")
    channels = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetFillColor(handle, index, *channels)
    family = _FAMILY.match(font)
    style = Style(
        size=round(abs(font_size) * scale, 1),
        family=family[1] if family else font,
        bold=bool(_BOLD_FONT.search(font)) or raw.FPDFText_GetFontWeight(handle, index) >= 600,
        colour=tuple(channel.value // 64 for channel in channels[:3]),
    )
    turns = round(angle / (math.pi / 2)) % 4 if math.isfinite(angle) else 0
    return _Pen(style, turns, pictorial=bool(_PICTURE_FONT.search(font)))


def _graphics(page: pdfium.PdfPage) -> tuple[list[tuple[float, ...]], bool]:
    """The bounds of the page's small, roughly square shapes, and whether it has an image or a large drawing."""
    count = raw.FPDFPage_CountObjects(page.raw)
    if count > _MAX_OBJECTS:
        return [], True
    dots = []
    pictures = shapes = 0
    sides = [ctypes.c_float() for _ in range(4)]
    for index in range(count):
        item = raw.FPDFPage_GetObject(page.raw, index)
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetBounds(item, *sides):
            continue
        shapes += 1
        pictures += kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
        left, bottom, right, top = bounds = tuple(side.value for side in sides)
        short, long = sorted((right - left, top - bottom))
        if short > 1.5 and long < min(16, 2 * short):
            dots.append(bounds)
    return dots, pictures > 0 or shapes > 50


def _upright(turns: int, left: float, bottom: float, right: float, top: float) -> Box:
    """A box in PDF coordinates, as seen by a reader of text that is turned so many times."""
    if turns == 0:
        return Box(left, -top, right, -bottom)
    if turns == 1:
        return Box(bottom, left, top, right)
    if turns == 2:
        return Box(-right, bottom, -left, top)
    return Box(-top, -right, -bottom, -left)
