"""Text with its place on a page. Lengths are in points; x grows along the text and y grows down the page."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hustings.documents.wording import BULLET_SIGNS

SURE_MARKER = re.compile(rf"(?:[{BULLET_SIGNS}]\s*)+")
# These also begin a line by chance, as in "on / 1. May" or "tax / – and only tax –".
POSSIBLE_MARKER = re.compile(r"(?:[-–—−*>›»+]|\(?\d{1,3}[.)]|\(?(?:[a-z]|[ivx]{2,4})\)|[a-h]\.)(?:\s+|$)")


class Style(NamedTuple):
    size: float
    family: str
    bold: bool
    colour: tuple[int, ...]


@dataclass(slots=True)
class Span:
    """A word, or the part of one that is in one style."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    after_space: bool
    after_typed_space: bool  # The file has a space here; PDFium did not guess it from the gap.


@dataclass(slots=True, eq=False)
class Line:
    """Words side by side in one column.

    Attributes:
        style: That of most of the characters, but bold only if nearly all are.
        drawn: Rises in the order in which the file draws the page's lines.
        tabular: The line is a row of short table cells.
    """

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    page: int
    drawn: int
    opens_bold: bool
    tabular: bool = False

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def top(self) -> float:
        return self.baseline - 0.75 * self.style.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.2 * self.style.size

    def is_over(self, other: Line) -> bool:
        """Whether `other` is further down the same column."""
        return (
            self.page == other.page
            and other.baseline - self.baseline > 0.5 * min(self.size, other.size)
            and self.left < other.right
            and other.left < self.right
        )


@dataclass
class Page:
    number: int
    top: float
    bottom: float
    lines: list[Line]


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= 0.07 * max(first, second)


def main_style(pieces: Iterable[Span | Line]) -> Style:
    """The style of most of the characters, bold only if nearly all are."""
    counts: Counter[Style] = Counter()
    for piece in pieces:
        counts[piece.style] += len(piece.text)
    if len(counts) == 1:
        return next(iter(counts))
    bold = sum(count for style, count in counts.items() if style.bold)
    return counts.most_common(1)[0][0]._replace(bold=bold >= 0.9 * counts.total())


def gaps(intervals: Iterable[tuple[float, float]], least: float) -> list[tuple[float, float]]:
    """The stretches longer than `least` that lie between the intervals."""
    found = []
    reach = None
    for start, end in sorted(intervals):
        if reach is not None and start - reach > least:
            found.append((reach, start))
        reach = end if reach is None else max(reach, end)
    return found
