"""Paragraphs to text, each with its role: prose, list item, or matter that coders leave uncoded."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from hustings.documents.document import BULLET, Block
from hustings.documents.pdf.hyphens import Hyphenation
from hustings.documents.pdf.layout import POSSIBLE_MARKER, SURE_MARKER, Line, Style, main_style
from hustings.documents.wording import could_be_title, ends_clause, is_apparatus, is_caption

_NOTE_START = re.compile(r"\d{1,3}\s*[^\W\d]|[*†¹²³]|\[\d+\]")


@dataclass
class _Paragraph:
    text: str
    pages: list[tuple[int, int]]
    lines: list[Line]
    style: Style


def to_blocks(groups: list[list[Line]]) -> Iterator[Block]:
    if not groups:
        return
    hyphenation = Hyphenation([[line.text for line in lines] for lines in groups])
    paragraphs = [_join(lines, hyphenation) for lines in groups]
    body = main_style(line for lines in groups for line in lines)
    small_print = _small_print_sizes(paragraphs, body)
    titled = [_looks_like_title(paragraph, body) for paragraph in paragraphs]
    for index, paragraph in enumerate(paragraphs):
        if (
            (titled[index] and not _in_series(paragraphs, titled, index))
            or (paragraph.style.size in small_print and _is_note(paragraph, body))
            or _has_source_line(paragraph, paragraphs[index + 1 : index + 2])
            or (paragraph.lines[0].tabular and not ends_clause(paragraph.text))
            or is_apparatus(paragraph.text)
        ):
            yield Block(paragraph.text, uncoded=True, pages=tuple(paragraph.pages))
        else:
            yield _prose(paragraph)


def _join(lines: list[Line], hyphenation: Hyphenation) -> _Paragraph:
    text = lines[0].text
    pages = [(0, lines[0].page)]
    for line in lines[1:]:
        text = hyphenation.join(text, line.text)
        if line.page != pages[-1][1]:
            pages.append((len(text), line.page))
        text += line.text
    return _Paragraph(text, pages, lines, main_style(lines))


def _prose(paragraph: _Paragraph) -> Block:
    """The paragraph, with any list marker made a plain bullet."""
    marker = SURE_MARKER.match(paragraph.text) or POSSIBLE_MARKER.match(paragraph.text)
    # A guillemet may open a quotation.
    if marker is None or (marker[0][0] in "»›" and re.search("[«‹]", paragraph.text)):
        return Block(paragraph.text, pages=tuple(paragraph.pages))
    shift = len(BULLET) - marker.end()
    pages = tuple((offset and max(offset + shift, 1), page) for offset, page in paragraph.pages)
    return Block(BULLET + paragraph.text[marker.end() :], pages=pages)


def _looks_like_title(paragraph: _Paragraph, body: Style) -> bool:
    text, style = paragraph.text, paragraph.style
    marker = POSSIBLE_MARKER.match(text)
    if SURE_MARKER.match(text) or (marker and not text[0].isalnum()):
        return False
    text = text[marker.end() :] if marker else text
    signs = (style.size > 1.12 * body.size) + (style.bold > body.bold) + (style.colour != body.colour) + text.isupper()
    if style.size > 1.4 * body.size or signs >= 2:
        return could_be_title(text, 25)
    return signs == 1 and not text[:1].islower() and could_be_title(text, 14)


def _in_series(paragraphs: list[_Paragraph], titled: list[bool], index: int) -> bool:
    """Whether three in a row look alike. Then they are a list of pledges, since a heading has text under it."""
    style = paragraphs[index].style
    alike = "".join(
        "x" if titled[other] and paragraphs[other].style == style and len(paragraphs[other].text.split()) > 2 else " "
        for other in range(max(0, index - 2), min(len(paragraphs), index + 3))
    )
    return "xxx" in alike


def _has_source_line(paragraph: _Paragraph, following: list[_Paragraph]) -> bool:
    """Whether the paragraph is the title of a chart, as "Source: ..." under it shows."""
    lines = [paragraph.lines[-1], *(other.lines[0] for other in following)]
    return any(is_caption(line.text) for line in lines) and could_be_title(paragraph.text, 40)


def _small_print_sizes(paragraphs: list[_Paragraph], body: Style) -> set[float]:
    """Sizes well under the body's, unless so much is set in them that they are a second body type."""
    characters: Counter[float] = Counter()
    for paragraph in paragraphs:
        characters[paragraph.style.size] += 0 if _NOTE_START.match(paragraph.text) else len(paragraph.text)
    return {size for size, count in characters.items() if size < 0.87 * body.size and count < 0.1 * characters.total()}


def _is_note(paragraph: _Paragraph, body: Style) -> bool:
    """Whether small print is a footnote or a label, and not the prose or list of a box."""
    text = paragraph.text
    if SURE_MARKER.match(text) or POSSIBLE_MARKER.match(text):
        # The key of a chart looks like a list.
        return paragraph.style.size < 0.7 * body.size and could_be_title(text, 8)
    return bool(_NOTE_START.match(text)) or could_be_title(text, 25)
