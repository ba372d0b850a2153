"""Running headers, footers and page numbers: what recurs at one height in the margins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from hustings.documents.pdf.layout import Line, Page, main_style, same_size
from hustings.documents.wording import ends_sentence

_MARGIN = 0.15
_PAGE_NUMBER = re.compile(
    r"[-–—|/\[(•\s]*(?:(?:page|seite|pagina|página|pàgina|sida|side|sivu|pág\.|[ps]\.)\s*)?"
    r"(?:\d{1,3}|[ivx]{1,5})(?:\s*(?:/|\||of|von|van|de|sur|av|af|di)\s*\d{1,3})?[-–—|/\])•\s]*",
    re.IGNORECASE,
)


def drop_furniture(pages: list[Page], dropped: Counter[str]) -> None:
    everything = [line for page in pages for line in page.lines]
    if not everything:
        return
    body_size = main_style(everything).size
    heights = {line: _height(line, page) for page in pages for line in page.lines}
    marginal = {line for page in pages for line in _marginal(page)}
    numbers = {line for line in marginal if _PAGE_NUMBER.fullmatch(line.text)}
    repeated = _repeated(marginal, heights, least=2 if len(pages) <= 4 else 3)
    at_height = defaultdict(list)
    for line, height in heights.items():
        at_height[height].append(line)
    running = set()
    for line in marginal - numbers:
        level = [other for step in (-1, 0, 1) for other in at_height[heights[line] + step]]
        peers = {other for other in level if same_size(other.size, line.size)}
        # Where body text stands at this height on other pages, a repeat is a refrain such as "We will:".
        recurring = len(peers & repeated | peers & numbers) >= 0.5 * len(peers)
        if line in repeated:
            is_running = recurring
        else:
            # The header of a short chapter does not recur, but it stands where the others do.
            among_headers = recurring and bool(peers & repeated - numbers) and not ends_sentence(line.text)
            is_running = (
                len(peers) >= 4
                and line.size <= body_size
                and (among_headers or _is_small_strip(peers, body_size, len(pages)))
            )
        if is_running:
            running.add(line)
    for page in pages:
        page.lines = [line for line in page.lines if line not in numbers and line not in running]
    dropped.update({"page numbers": len(numbers), "running headers and footers": len(running)})


def _is_small_strip(peers: set[Line], body_size: float, page_count: int) -> bool:
    """Whether most pages have a few words in small type at this height. Footnotes are longer, or end in a stop."""
    labels = {p.page for p in peers if p.size < 0.9 * body_size and len(p.text) < 70 and p.text[-1].isalpha()}
    return len(labels) >= 0.6 * page_count


def _height(line: Line, page: Page) -> int:
    """Steps of 2 points from the nearer edge, so that pages of different sizes compare. Negative from the foot."""
    above, below = line.baseline - page.top, page.bottom - line.baseline
    return round((above if above < below else -below) / 2)


def _marginal(page: Page) -> Iterator[Line]:
    """Lines near the top or foot that white space parts from the rest of their column."""
    margin = _MARGIN * (page.bottom - page.top)
    for edge, sign in ((page.top, 1), (page.bottom, -1)):
        inwards = sorted(page.lines, key=lambda line: sign * line.baseline)
        for index, line in enumerate(inwards):
            if sign * (line.baseline - edge) > margin:
                break
            stack = [line]
            for other in inwards[index + 1 :]:
                if sign * (other.baseline - stack[-1].baseline) > 1.7 * line.size:
                    break
                if other.left < line.right and line.left < other.right and other.size < 1.15 * line.size:
                    stack.append(other)
            if len(stack) <= 3 and sign * (stack[-1].baseline - edge) <= margin:
                yield line


def _repeated(lines: set[Line], heights: dict[Line, int], least: int) -> set[Line]:
    groups = defaultdict(list)
    for line in lines:
        for key in _keys(line):
            groups[key].append(line)
    repeated: set[Line] = set()
    for group in groups.values():
        pages_at = defaultdict(set)
        for line in group:
            for step in (-1, 0, 1):
                pages_at[heights[line] + step].add(line.page)
        repeated.update(line for line in group if len(pages_at[heights[line]]) >= least)
    return repeated


def _keys(line: Line) -> Iterator[tuple[object, ...]]:
    """The text, and the text with each number read as a page number, at one or two pages to the sheet."""
    yield (line.text,)
    for number in re.finditer(r"\b\d{1,4}\b", line.text):
        rest = (line.text[: number.start()] + line.text[number.end() :]).strip(" |–-•")
        for step in (1, 2):
            yield rest, step, int(number[0]) - step * line.page
