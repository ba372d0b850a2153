"""Reading order, by cutting the page along its white space (the XY-cut of Nagy and Seth, 1984).

Geometry decides, since design programs draw text frames in the order in which they were made. The order of drawing
only settles what geometry leaves open.
"""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

from hustings.documents.pdf.layout import Line, gaps, same_size

_GUTTER = 3.0


@dataclass
class _Stack:
    """Lines drawn one straight under another, which no cut may part."""

    lines: list[Line]

    def __post_init__(self) -> None:
        self.across = min(line.left for line in self.lines), max(line.right for line in self.lines)
        self.down = self.lines[0].top, self.lines[-1].bottom
        self.drawn = self.lines[0].drawn


def reading_order(lines: list[Line]) -> list[Line]:
    """The lines of one page, given in the order of drawing, as a person would read them."""
    # Some programs draw across all columns, a line at a time, and then their order says nothing.
    sideways = sum(abs(a.baseline - b.baseline) < 0.5 * a.size and len(b.text) > 20 for a, b in pairwise(lines))
    drawn_by_column = sideways < 0.25 * len(lines)
    ordered = []
    regions = [_stacks(lines)]
    while regions:
        region = regions.pop()
        parts = _cut(region, drawn_by_column) if len(region) > 1 else [region]
        if len(parts) > 1:
            regions += reversed(parts)
        else:
            ordered += [line for stack in sorted(region, key=lambda stack: stack.drawn) for line in stack.lines]
    return ordered


def _stacks(lines: list[Line]) -> list[_Stack]:
    groups: list[list[Line]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        if last and last.is_over(line) and same_size(last.size, line.size) and line.top - last.bottom < 0.8 * line.size:
            groups[-1].append(line)
        else:
            groups.append([line])
    return [_Stack(group) for group in groups]


def _cut(region: list[_Stack], drawn_by_column: bool) -> list[list[_Stack]]:
    bands = _split(region, "down", 0)
    if not _has_gutter(region):
        return _join_bands(bands)
    if drawn_by_column and len(sections := _sections(bands)) > 1:
        return sections
    return _split(region, "across", _GUTTER)


def _split(region: list[_Stack], axis: str, least: float) -> list[list[_Stack]]:
    cuts = [start for start, _ in gaps((getattr(stack, axis) for stack in region), least)]
    parts: list[list[_Stack]] = [[] for _ in range(len(cuts) + 1)]
    for stack in region:
        parts[bisect(cuts, sum(getattr(stack, axis)) / 2)].append(stack)
    return [part for part in parts if part]


def _has_gutter(region: list[_Stack]) -> bool:
    return bool(gaps((stack.across for stack in region), _GUTTER))


def _join_bands(bands: list[list[_Stack]]) -> list[list[_Stack]]:
    """Rejoin bands that share a gutter: there the columns only happen to have white space at the same height."""
    joined = [bands[0]]
    for band in bands[1:]:
        if _has_gutter(joined[-1] + band):
            joined[-1] = joined[-1] + band
        else:
            joined.append(band)
    return joined


def _sections(bands: list[list[_Stack]]) -> list[list[_Stack]]:
    """Cut across columns where all above is drawn before all below: under a short heading, or between table rows."""
    above: list[_Stack] = []
    for index, band in enumerate(bands[:-1]):
        above += band
        below = [stack for later in bands[index + 1 :] for stack in later]
        if max(stack.drawn for stack in above) < min(stack.drawn for stack in below):
            return [above, below]
    return [above + bands[-1]]
