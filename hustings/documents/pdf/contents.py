"""Tables of contents: titles beside page numbers that rise."""

import re
from collections import Counter
from itertools import pairwise

from hustings.documents.pdf.layout import Line, Page

_TITLE = re.compile(
    r"(?:table of )?contents?|index|inhalt(?:sverzeichnis|sübersicht)?|inhoud(?:sopgave|stafel)?|sommaire"
    r"|table des matières|[ií]nd[ie](?:ce|x)|sum[aá]ri?o|sumari|sommario|contenidos?|indhold(?:sfortegnelse)?"
    r"|innhold|innehåll(?:sförteckning)?|sisällys(?:luettelo)?|sisältö|saturs|spis treści",
    re.IGNORECASE,
)
_MAX_ENTRIES = 200
_LEADER = re.compile(r"(?:[._·…] ?){4}\D{0,8}\d{0,3}$")
_LAST_NUMBER = re.compile(r"(?:^|\s|[._…]{2})(\d{1,3})$")
_FIRST_NUMBER = re.compile(r"(\d{1,3})\s+\D")


def drop_contents(pages: list[Page], dropped: Counter[str]) -> None:
    """Take the entries, and their title, out of pages whose lines are in reading order. Prose beside them stays."""
    continued = False
    for page in pages:
        titles = [line for line in page.lines if _TITLE.fullmatch(line.text.rstrip(": "))]
        at_either_end = page.number <= 6 or page.number > pages[-1].number - 3
        entries = _entries(page.lines, _LAST_NUMBER)
        if titles and len(entries) < 3:
            entries = _entries(page.lines, _FIRST_NUMBER)
        table = _covered(page.lines, list(entries)) if len(entries) <= _MAX_ENTRIES else []
        numbers = list(entries.values())
        wordy = sum(any(map(str.isalpha, line.text)) for line in table)
        rising = sum(first <= second for first, second in pairwise(numbers)) >= 0.7 * (len(numbers) - 1)
        if sum(bool(_LEADER.search(line.text)) for line in table) >= 3:
            continued = rising
        elif titles or continued:
            continued = (
                rising and len(numbers) >= 3 and 0.5 * len(numbers) <= wordy <= (5 if titles else 2) * len(numbers)
            )
        else:
            # With neither title nor leaders, it must differ from a table of figures and from a numbered list.
            continued = (
                at_either_end
                and len(numbers) >= 5
                and numbers == sorted(numbers)
                and numbers[0] + len(numbers) <= numbers[-1] <= 2 * pages[-1].number
                and 0.8 * len(numbers) <= wordy <= 2 * len(numbers)
            )
        if continued:
            unwanted = {*table, *titles}
            page.lines = [line for line in page.lines if line not in unwanted]
            dropped["contents pages"] += 1


def _entries(lines: list[Line], pattern: re.Pattern[str]) -> dict[Line, int]:
    """The longest series of lines with a page number, and their numbers."""
    series: list[dict[Line, int]] = [{}]
    prose = 0
    for line in lines:
        if match := (pattern.match if pattern is _FIRST_NUMBER else pattern.search)(line.text):
            if prose > 6:
                series.append({})
            series[-1][line] = int(match[1])
            prose = 0
        else:
            prose += len(line.text) > 40
    return max(series, key=len)


def _covered(lines: list[Line], entries: list[Line]) -> list[Line]:
    """The lines from the first entry to the last, with the titles that stand level with their numbers."""
    if not entries:
        return []
    level = set(entries)
    for entry in entries:
        if entry.text.isdigit():
            beside = [line for line in lines if abs(line.baseline - entry.baseline) < 0.5 * entry.size]
            beside = [line for line in beside if not line.text.isdigit()]
            before = [line for line in beside if line.right <= entry.left]
            level.update(sorted(before, key=lambda line: -line.right)[:1] or beside[:1])
    places = [index for index, line in enumerate(lines) if line in level]
    top, bottom = min(line.top for line in entries), max(line.bottom for line in entries)
    return [line for line in lines[places[0] : places[-1] + 1] if top < line.baseline < bottom]
