"""Lines in reading order to paragraphs."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from hustings.documents.pdf.layout import POSSIBLE_MARKER, SURE_MARKER, Line, main_style, same_size
from hustings.documents.wording import could_be_title, ends_clause, ends_sentence, is_apparatus
from hustings.text.clean import is_caseless

# How many paragraphs of a box, chart or footnotes may come between the halves of a paragraph.
_MAX_INTERRUPTION = 80


@dataclass
class _Measures:
    leading: dict[float, float]  # By type size, the usual distance between the baselines of a paragraph.
    room: dict[Line, float]  # By line, the distance to the right edge of its column.
    body_size: float

    def is_short(self, line: Line, following: Line) -> bool:
        """Whether the next word would have fitted, so that the line was ended on purpose."""
        letter = (following.right - following.left) / len(following.text)
        return self.room[line] > letter * (len(following.text.split()[0]) + 1) + line.size


def to_paragraphs(lines: list[Line]) -> list[list[Line]]:
    if not lines:
        return []
    measures = _Measures(_leading(lines), _room(lines), main_style(lines).size)
    pieces = [[lines[0]]]
    for line in lines[1:]:
        if _continues(pieces[-1], line, measures):
            pieces[-1].append(line)
        else:
            pieces.append([line])
    paragraphs = [list(pieces[0])]
    for before, piece in pairwise(pieces):
        at_top = not _is_next_down(before[-1], piece[0])
        if at_top and (beginning := _beginning(piece, paragraphs[-_MAX_INTERRUPTION:], measures)):
            beginning += piece
        else:
            paragraphs.append(list(piece))
    return paragraphs


def _leading(lines: list[Line]) -> dict[float, float]:
    steps = defaultdict(list)
    for above, below in pairwise(lines):
        step = below.baseline - above.baseline
        # Only lines that break in mid-sentence are sure to be in one paragraph.
        no_capital = below.text[0].islower() or is_caseless(below.text[0])
        if above.is_over(below) and step < 2.6 * below.size and no_capital and not ends_clause(above.text):
            steps[below.size].append(step)
    return {size: median_low(found) for size, found in steps.items()}


def _room(lines: list[Line]) -> dict[Line, float]:
    room = {}
    for index, line in enumerate(lines):
        right = line.right
        for side in (lines[index + 1 : index + 6], reversed(lines[max(0, index - 5) : index])):
            for other in side:
                if not (line.is_over(other) or other.is_over(line)) or abs(other.left - line.left) > 5 * line.size:
                    break
                if not same_size(other.size, line.size):
                    break
                right = max(right, other.right)
        room[line] = right - line.right
    return room


def _is_next_down(above: Line, below: Line) -> bool:
    """Whether the lines follow each other in one column and one type, with no room for a picture between."""
    return above.is_over(below) and _same_type(above, below) and below.top - above.bottom < 3 * below.size


def _same_type(first: Line, second: Line) -> bool:
    return same_size(first.size, second.size) and first.style.family == second.style.family


def _continues(paragraph: list[Line], line: Line, measures: _Measures) -> bool:
    """Whether a line belongs to the paragraph straight above it."""
    first, last = paragraph[0], paragraph[-1]
    if not last.is_over(line) or last.tabular or line.tabular or SURE_MARKER.match(line.text):
        return False
    step = line.baseline - last.baseline
    finished, short = ends_clause(last.text), measures.is_short(last, line)
    if POSSIBLE_MARKER.match(line.text) and (finished or short or _is_next_item(first, line)):
        return False
    mid_sentence = line.text[0].islower() and not finished
    if not same_size(last.size, line.size):
        # Text from OCR, and a paragraph whose first line is larger, change size from line to line.
        return mid_sentence and step < 1.7 * line.size and 0.7 < last.size / line.size < 1.4
    leading = measures.leading.get(line.size, 1.4 * line.size)
    if len(paragraph) > 1:
        leading = max(leading, last.baseline - paragraph[-2].baseline)
    elif last.style == line.style and last.style.bold and not finished:
        # Headings have their own leading, which a document may use too seldom to measure.
        leading = max(leading, 1.3 * line.size)
    if step > leading + 0.2 * line.size:
        return mid_sentence and not short and step < 2.6 * line.size and not POSSIBLE_MARKER.match(line.text)
    if line.text[0].islower() and not (finished and short):
        return True
    if finished:
        hanging = len(paragraph) == 1 and _has_marker(first)
        indented = line.left - last.left > 0.7 * line.size and not hanging
        outdented = last.left - line.left > 0.7 * line.size and len(paragraph) > 1
        return not (short or indented or outdented)
    if last.style != line.style and len(paragraph) <= 3 and all(other.style == last.style for other in paragraph):
        # A heading ends here, unless this is the bold lead of a list item.
        in_item = _has_marker(first) and line.left - first.left > 0.5 * line.size
        bold_ends = last.style.bold and not line.opens_bold
        if last.style.colour != line.style.colour or (bold_ends and (short or not in_item)):
            return False
    # Titles are broken into lines by hand.
    if line.size > 1.15 * measures.body_size or (last.style.bold and line.style.bold) or last.text[-1] in ",-":
        return True
    return not (short and measures.room[last] > 0.3 * (last.right - last.left))


def _has_marker(line: Line) -> bool:
    return bool(SURE_MARKER.match(line.text) or POSSIBLE_MARKER.match(line.text))


def _is_next_item(first: Line, line: Line) -> bool:
    """Whether the line's marker is like the one that began the paragraph above, and stands under it."""
    alike = first.text[0] == line.text[0] or (first.text[0].isalnum() and line.text[0].isalnum())
    return alike and _has_marker(first) and (first.page != line.page or abs(first.left - line.left) < line.size)


def _beginning(piece: list[Line], earlier: list[list[Line]], measures: _Measures) -> list[Line] | None:
    """The paragraph that a piece at the top of a column, or after a box or picture, carries on."""
    line = piece[0]
    if (
        _has_marker(line)
        or line.tabular
        or (is_apparatus(line.text) and len(piece) == 1 and not ends_clause(line.text))
    ):
        return None
    lower = line.text[0].islower()
    # Text under a heading starts afresh, whatever was left open before it.
    if not lower and _is_heading_of(earlier[-1], line):
        return None
    for paragraph in reversed(earlier):
        last = paragraph[-1]
        if line.page - last.page > 3:
            break
        if not (_same_type(last, line) or (lower and paragraph is earlier[-1] and same_size(last.size, line.size))):
            continue
        if _runs_on(paragraph, piece, measures):
            return paragraph
        # Only half a sentence is reason enough to look past other text in the same type.
        if not lower or line.page - last.page > 1:
            break
    return None


def _is_heading_of(paragraph: list[Line], line: Line) -> bool:
    return paragraph[-1].size > 1.1 * line.size and could_be_title(" ".join(part.text for part in paragraph), 25)


def _runs_on(paragraph: list[Line], piece: list[Line], measures: _Measures) -> bool:
    last, line = paragraph[-1], piece[0]
    if last.tabular or (len(paragraph) == 1 and len(last.text) < 20) or is_apparatus(paragraph[0].text):
        return False
    short = measures.is_short(last, line)
    if line.text[0].islower():
        return not ends_sentence(last.text) and not (short and (ends_clause(last.text) or last.style.bold))
    # A line on its own has no neighbours to show where its column ends.
    alone = len(paragraph) == 1 and last.right - last.left < 0.7 * (line.right - line.left)
    if short or alone or _is_title(paragraph, line, measures) or _is_title(piece, last, measures):
        return False
    if not ends_clause(last.text):
        return True
    # After a full stop, only a justified line that reaches the margin shows that the paragraph goes on.
    justified = len(paragraph) > 2 and all(measures.room[other] < 0.1 * last.size for other in paragraph[-3:])
    return justified and not (len(piece) > 1 and line.left - piece[1].left > 0.7 * line.size)


def _is_title(paragraph: list[Line], neighbour: Line, measures: _Measures) -> bool:
    style = main_style(paragraph)
    text = " ".join(line.text for line in paragraph)
    stands_out = (
        style.bold > neighbour.style.bold
        or style.colour != neighbour.style.colour
        or style.size > 1.15 * measures.body_size
        or text.isupper()
    )
    return stands_out and could_be_title(text, 14)
