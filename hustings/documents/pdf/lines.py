"""Words to lines that stay inside their column."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from hustings.documents.pdf.glyphs import Box, Frame
from hustings.documents.pdf.layout import POSSIBLE_MARKER, SURE_MARKER, Line, Span, gaps, main_style
from hustings.documents.wording import one_line

# In ems. Only justification stretches a space further than this, and no gutter is narrower.
_WIDE_SPACE = 0.7
_ONE_LETTER_WORDS = "AIOEYÀÉ"
_SECTION_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,3})+\.?|o")
_NOTE_MARK = re.compile(r"\d{1,3}(?:,\d{1,3})*|\*+")
_TAKES_NOTE_MARK = re.compile(r"(?:[^\W\d_]{3}|[.,;:!?)”’%])$")


def to_lines(frame: Frame, page: int, dropped: Counter[str]) -> list[Line]:
    """The frame's lines, in the order in which they are drawn."""
    runs = _runs(_without_overprints(frame.spans, dropped))
    pieces = [_line(run, page, drawn, dropped) for drawn, run in enumerate(runs)]
    pieces = [piece for piece in pieces if piece.text]
    neighbours = _Neighbours(pieces)
    lines = _attach_drop_caps([line for row in _rows(pieces) for line in _join_row(row, neighbours)])
    _attach_dots(lines, frame.dots)
    return sorted((line for line in lines if not SURE_MARKER.fullmatch(line.text)), key=lambda line: line.drawn)


class _Neighbours:
    """Finds lines by their height on the page."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = sorted(lines, key=lambda line: line.baseline)
        self.baselines = [line.baseline for line in self.lines]

    def between(self, top: float, bottom: float) -> list[Line]:
        return self.lines[bisect_left(self.baselines, top) : bisect_right(self.baselines, bottom)]


def _without_overprints(spans: list[Span], dropped: Counter[str]) -> Iterator[Span]:
    """Shadows, outlines and imitation bold draw the same word again, a little to one side."""
    seen: dict[str, list[Span]] = defaultdict(list)
    for span in spans:
        reach = min(0.2 * span.style.size, 0.5 * (span.right - span.left))
        for other in seen[span.text][-200:]:
            if abs(other.baseline - span.baseline) < reach and abs(other.left - span.left) < reach:
                dropped["overprinted words"] += 1
                break
        else:
            seen[span.text].append(span)
            yield span


def _runs(spans: Iterator[Span]) -> Iterator[list[Span]]:
    """Words that are drawn one after another, side by side."""
    run: list[Span] = []
    for span in spans:
        if run:
            last = run[-1]
            small, large = sorted((last.style.size, span.style.size))
            beside = -0.5 * large < span.left - last.right < _WIDE_SPACE * large
            if not beside or abs(span.baseline - last.baseline) > 0.55 * large or large > 2.1 * small:
                yield run
                run = []
        run.append(span)
    if run:
        yield run


def _line(run: list[Span], page: int, drawn: int, dropped: Counter[str]) -> Line:
    style = main_style([span for span in run if not SURE_MARKER.fullmatch(span.text)] or run)
    baseline = next(span.baseline for span in run if span.style.size == style.size)
    text = run[0].text
    tracking = _tracking(run, style.size)
    for last, span in pairwise(run):
        raised = span.style.size < 0.85 * style.size and last.baseline - span.baseline > 0.2 * style.size
        if raised and _NOTE_MARK.fullmatch(span.text) and _TAKES_NOTE_MARK.search(text):
            dropped["footnote marks"] += 1
            continue
        # PDFium takes a change of baseline, as in "CO2" or "21st", for a new line.
        shifted = abs(span.baseline - last.baseline) > 0.1 * style.size
        spaced = span.left - last.right > 0.12 * style.size if shifted else span.after_space
        if tracking and not span.after_typed_space:
            spaced = span.left - last.right > tracking + 0.15 * style.size
        text += " " * spaced + span.text
    text = one_line(re.sub("\xad$", "-", text))
    return Line(text, run[0].left, run[-1].right, baseline, style, page, drawn, opens_bold=run[0].style.bold)


def _tracking(run: list[Span], em: float) -> float:
    """The gap between the letters of letter-spaced text, which PDFium takes for word spaces. Else 0."""
    letters = sum(len(span.text) == 1 and span.text.isalpha() for span in run)
    if letters < max(2, 0.3 * len(run)):
        return 0
    guessed = [b.left - a.right for a, b in pairwise(run) if b.after_space and not b.after_typed_space]
    gap = median(guessed) if guessed else 0
    return gap if gap < 0.2 * em or letters > max(3, 0.7 * len(run)) else 0


def _attach_drop_caps(pieces: list[Line]) -> list[Line]:
    caps = set()
    for cap in pieces:
        if not (cap.text[-1].isupper() and len(cap.text.lstrip('“‘«"')) == 1):
            continue
        beside = [
            line
            for line in pieces
            if cap.size > 1.7 * line.size
            and cap.top - 0.3 * line.size < line.baseline < cap.baseline + 0.5 * line.size
            and -line.size < line.left - cap.right < 1.5 * line.size
        ]
        first = min(beside, key=lambda line: line.baseline, default=None)
        if first is None:
            continue
        capitalised = first.text[0].isupper() and not first.text.split()[0].isupper()
        if capitalised and cap.text[-1] not in _ONE_LETTER_WORDS:
            continue
        first.text = cap.text + " " * (capitalised or _is_whole_word(cap.text, first, pieces)) + first.text
        for line in beside:
            line.left = cap.left
        caps.add(cap)
    return [piece for piece in pieces if piece not in caps]


def _is_whole_word(cap: str, line: Line, pieces: list[Line]) -> bool:
    """Tell "A | fair deal" from "A | fter the war" by the other words on the page."""
    if cap[-1] not in _ONE_LETTER_WORDS:
        return False
    rest = re.split(r"\W", line.text.lower())[0]
    words = Counter(re.findall(r"\w+", " ".join(piece.text for piece in pieces).lower()))
    return words[rest] > 1 and cap[-1].lower() + rest not in words


def _rows(pieces: list[Line]) -> Iterator[list[Line]]:
    row: list[Line] = []
    for piece in sorted(pieces, key=lambda line: line.baseline):
        if row and piece.baseline - row[-1].baseline > 0.25 * min(piece.size, row[-1].size):
            yield sorted(row, key=lambda line: line.left)
            row = []
        row.append(piece)
    if row:
        yield sorted(row, key=lambda line: line.left)


def _join_row(row: list[Line], neighbours: _Neighbours) -> list[Line]:
    stretched = _evenly_spaced(row)
    groups = [[row[0]]]
    for piece in row[1:]:
        for group in reversed(groups[-3:]):
            if (group[-1], piece) in stretched or _same_line(group, piece, neighbours):
                group.append(piece)
                break
        else:
            groups.append([piece])
    return _join_cells([_merge(group) for group in groups])


def _evenly_spaced(row: list[Line]) -> set[tuple[Line, Line]]:
    """Neighbouring words of a justified line. Its spaces can be wider than a gutter, but are all equal."""
    pairs = set()
    for a, b, c in zip(row, row[1:], row[2:], strict=False):
        words = a.drawn + 2 == b.drawn + 1 == c.drawn and " " not in b.text and b.text[0].isalpha()
        gap = b.left - a.right
        if words and 0 < gap < 6 * b.size and abs(c.left - b.right - gap) < 0.03 * b.size:
            pairs |= {(a, b), (b, c)}
    return pairs


def _same_line(group: list[Line], piece: Line, neighbours: _Neighbours) -> bool:
    last = group[-1]
    em = min(last.size, piece.size)
    gap = piece.left - last.right
    if gap < -0.5 * em or abs(piece.baseline - last.baseline) > 0.5 * em:
        return False
    if len(group) == 1 and any(p.fullmatch(last.text) for p in (SURE_MARKER, POSSIBLE_MARKER, _SECTION_NUMBER)):
        return gap < 4 * piece.size
    if max(last.size, piece.size) > 1.5 * em:
        return False
    if gap < _WIDE_SPACE * em:
        return True
    return piece.drawn == last.drawn + 1 and gap < 10 * em and not _is_gutter(last, piece, neighbours)


def _is_gutter(before: Line, after: Line, neighbours: _Neighbours) -> bool:
    """Whether the space between two pieces goes on up or down the page, as a stretched word space does not."""
    em = min(before.size, after.size)
    for above, below in ((3, 3), (5.5, 0.5), (0.5, 5.5)):
        near = neighbours.between(after.baseline - above * em, after.baseline + below * em)
        near = [line for line in near if line.right > before.left and line.left < after.right]
        for start, end in gaps(((line.left, line.right) for line in near), _WIDE_SPACE * em):
            if before.right <= start and end <= after.left:
                aligned = sum(abs(line.left - end) < 0.1 * em for line in near)
                if aligned >= 3 or (above == below and end - start > 1.5 * em):
                    return True
    return False


def _merge(group: list[Line]) -> Line:
    if len(group) == 1:
        return group[0]
    # Word draws its second-level bullet as an "o" in Courier.
    text = "•" if group[0].text == "o" and group[0].style.family != group[1].style.family else group[0].text
    for last, piece in pairwise(group):
        text += " " * (piece.left - last.right > 0.12 * piece.size or text in ("•", "-")) + piece.text
    longest = max(reversed(group), key=lambda line: len(line.text))
    style = main_style(group[1:] if len(group[0].text) < 5 else group)
    return replace(
        longest, text=text, left=group[0].left, right=group[-1].right, style=style, opens_bold=group[0].opens_bold
    )


def _join_cells(row: list[Line]) -> list[Line]:
    """Keep a row of short cells together, or the table would be read as columns."""
    groups: list[list[Line]] = []
    for line in row:
        if groups and line.drawn == groups[-1][-1].drawn + 1:
            groups[-1].append(line)
        else:
            groups.append([line])
    lines = []
    for group in groups:
        if len(group) >= 3 and sum(len(cell.text) for cell in group) < 14 * len(group):
            lines.append(replace(_merge(group), tabular=True))
        else:
            lines += group
    return lines


def _attach_dots(lines: list[Line], dots: list[Box]) -> None:
    """Browsers and design programs draw bullets as shapes."""
    neighbours = _Neighbours(lines)
    for dot in dots:
        middle = (dot.top + dot.bottom) / 2
        level = [
            line for line in neighbours.between(middle, middle + 20) if line.top < middle and line.right > dot.left
        ]
        line = min(level, key=lambda line: line.left, default=None)
        if line is None or SURE_MARKER.match(line.text):
            continue
        if 0 < line.left - dot.right < 2 * line.size and dot.bottom - dot.top < line.size:
            line.text, line.left = f"• {line.text}", dot.left
