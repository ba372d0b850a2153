"""What every format is read into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

BULLET = "• "


class Loss(StrEnum):
    """The reasons in `Document.dropped` for which body text, and not clutter, may be missing."""

    NO_TEXT_LAYER = "pages with no text layer"
    GARBLED = "pages with unreadable text"
    EMBEDDED = "embedded files, which are readable once Word has saved the document again"
    SET_ASIDE = "words that the page hides or sets aside"


@dataclass(frozen=True)
class Document:
    """Body text in reading order.

    Attributes:
        text: One line for each paragraph, heading, list item or table cell, with blank lines between.
        pages: The offset in `text` and the page number, from 1, wherever text from another page starts. Offsets
            rise. A number can recur, since a box follows the end of the paragraph that it interrupts.
        headings: Start and end offsets of what coders leave uncoded: headings, captions, footnotes and imprints.
        dropped: How much was left out of `text`, by reason.
    """

    text: str
    pages: tuple[tuple[int, int], ...] = ()
    headings: tuple[tuple[int, int], ...] = ()
    dropped: dict[str, int] = field(default_factory=dict)

    @property
    def heading_edges(self) -> tuple[int, ...]:
        return tuple(offset for span in self.headings for offset in span)


def losses(dropped: Mapping[str, int]) -> list[str]:
    return [f"Left out: {count} {reason}." for reason, count in dropped.items() if reason in Loss]


@dataclass(frozen=True)
class Block:
    """One line of a Document. The offsets in `pages` count from the start of the block."""

    text: str
    uncoded: bool = False
    pages: tuple[tuple[int, int], ...] = ()


def assemble(blocks: Iterable[Block], dropped: Mapping[str, int]) -> Document:
    """Join blocks into a Document."""
    texts = []
    pages: list[tuple[int, int]] = []
    headings = []
    start = 0
    for block in blocks:
        for offset, page in block.pages:
            if not pages or pages[-1][1] != page:
                pages.append((start + offset, page))
        if block.uncoded:
            headings.append((start, start + len(block.text)))
        texts.append(block.text)
        start += len(block.text) + 2
    counts = {str(reason): count for reason, count in sorted(dropped.items()) if count}
    return Document("\n\n".join(texts), tuple(pages), tuple(headings), counts)
