"""Where units end by the rules of Däubler et al. (2012).

1. A unit ends at . ? ! or ; and not at a colon.
2. Every bullet or numbered item is a unit.
3. A list's lead-in joins the first item.
4. Lines are units where they are plainly separate statements.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from hustings.text.abbreviations import DOTTED_ORDINALS, abbreviations
from hustings.text.clean import BULLETS, DASHES, OTHER_STOPS, is_caseless

_CLOSERS = "\"'”’»«“)\\]"
_STOP = re.compile(rf"(?<![.!?;…])([.!?;…]++)(?:[{_CLOSERS}]|[ \xa0]»(?=\s))*+(\s++)(?=(\S))")
# Scripts that put no space after a stop, and stops whose space was lost in conversion.
_TIGHT_STOP = re.compile(rf"[{OTHER_STOPS}；]++(?![」』）])|．(?!\d)|(?<=[a-zà-ÿ]{{3}})[.!?](?=[A-ZÀ-Þ][a-zà-ÿ]++\s)")
# The Armenian stop looks like a colon, and is often typed as one.
_ARMENIAN_STOP = re.compile(r"(?<=[ա-և]):")
_NUMBER = r"(?:\d{1,3}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{1,4}|[IVX]{1,4}|[A-Z])"
_LABEL = rf"(?:\(?{_NUMBER}\.?\)|{_NUMBER}\.-?|\d{{1,2}}(?:\.\d{{1,2}}){{1,3}})"
_ITEM = re.compile(rf"[{BULLETS}]|[{DASHES}]\s|\(?{_NUMBER}\.?\)\s|{_LABEL}[ \t\xa0]+(?=\w)")
_INLINE_ITEM = re.compile(rf"[{BULLETS}]|(?:(?<=\s\s)|(?<=[.;:]\s))[{DASHES}]\s(?=\s*\w)")
_ONLY_LABEL = re.compile(rf"[{BULLETS}{DASHES}\s]*{_LABEL}")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}|[^\W\d_]")
# As in "2030 r.", where one letter stands for "year".
_YEAR = re.compile(r"\d{4} ?[rгр]$")
_ANY_STOP = re.compile(rf"\w[.!?{OTHER_STOPS}]")
_LAST_WORD = re.compile(r"[\w.]*$")
_LINE = re.compile(r"\S(?:[^\n\r\f\v\u2028\u2029]*\S)?")
_WIDE_GAP = re.compile(r"(?<=\w)  ++(?=[A-ZÀ-Þ])")
# Capitalised words that open a sentence. After "the U.S." or "Plan B." they show that it has ended.
_OPENERS = re.compile(
    r"(?:We|The|This|It|Our|They|That|But|Wir|Die|Der|Das|Wij|De|Het|Dit|Vi|Det|Nous|Le|La|Les|El|Los|Las) "
)


def rule_boundaries(text: str, language: str) -> list[int]:
    """The offsets at which a new unit starts, in order."""
    text = _ARMENIAN_STOP.sub("։", text)
    starts = {*_after_stops(text, language), *_at_lines(text)}
    starts.update(match.end() for match in _TIGHT_STOP.finditer(text))
    starts.update(match.start() for match in _INLINE_ITEM.finditer(text))
    kept = [0]
    for start in sorted(starts):
        before = text[max(kept[-1], start - 200) : start].strip()
        if not (before.endswith(":") or _ONLY_LABEL.fullmatch(before)):
            kept.append(start)
    return kept[1:]


def has_lost_line_breaks(text: str) -> bool:
    return len(text) > 2000 * (text.strip().count("\n") + 1)


def _after_stops(text: str, language: str) -> Iterator[int]:
    short_forms = abbreviations(language)
    for match in _STOP.finditer(text):
        stop, gap, following = match.groups()
        before = text[max(0, match.start() - 60) : match.start()]
        if ";" in stop:
            ends = before.rfind("(") <= before.rfind(")") or ")" in match[0]
        # Georgian letters count as lower case, and open sentences too.
        elif following.islower() and following != following.title():
            ends = bool(_ITEM.match(text, match.end())) and ("\n" in gap or text[match.end() + 1 :][:1] == ")")
        elif stop != ".":
            ends = True
        else:
            word = _LAST_WORD.findall(before[-20:])[0]
            ordinal = language in DOTTED_ORDINALS and word.isdigit() and len(word) <= 2
            initials = _DOTTED.fullmatch(word) and not _YEAR.search(before)
            doubtful = ordinal or initials or (word == "No" and following.isdigit())
            ends = word.lower() not in short_forms and (not doubtful or bool(_OPENERS.match(text, match.end())))
        if ends:
            yield match.end()


def _at_lines(text: str) -> Iterator[int]:
    lines = list(_LINE.finditer(text))
    if has_lost_line_breaks(text):
        # Two spaces often stand where they were.
        yield from (match.end() for match in _WIDE_GAP.finditer(text))
    wrapped = _is_hard_wrapped(text, lines)
    for index, (line, following) in enumerate(pairwise(lines)):
        paragraph = text.count("\n", line.end(), following.start()) > 1
        if _ITEM.match(following[0]) and not (wrapped and following[0][0].isdigit() and _runs_on(line[0])):
            yield following.start()
        elif not wrapped:
            if paragraph or not line[0].endswith(("-", "\xad")):
                yield following.start()
        elif not following[0][0].islower() and not line[0].endswith((",", "-", "\xad")):
            width = max(len(near[0]) for near in lines[max(0, index - 2) : index + 3])
            if paragraph or len(line[0]) < 0.7 * width or (line[0].isupper() and not following[0].isupper()):
                yield following.start()


def _runs_on(line: str) -> bool:
    return len(line) >= 25 and (line[-1].islower() or line[-1] in "-\xad")


def _is_hard_wrapped(text: str, lines: list[re.Match[str]]) -> bool:
    """Whether line ends are a matter of page width: many fall inside a sentence, or lines fill one width."""
    # With no capitals to go by, only its stops tell wrapped prose from a list of pledges.
    prose = sum(bool(_ANY_STOP.search(line[0])) for line in lines) > 0.15 * len(lines)

    def is_broken(line: str, following: str) -> bool:
        if is_caseless(following[0]):
            return prose and len(line) >= 25 and line[-1].isalpha()
        return _runs_on(line) and following[0].islower()

    broken = sum(
        is_broken(line[0], following[0]) and text.count("\n", line.end(), following.start()) <= 2
        for line, following in pairwise(lines)
    )
    if broken > 0.25 * len(lines):
        return True
    widths = sorted(len(line[0]) for line in lines)
    open_ended = sum(line[0][-1] not in ".!?;:" for line in lines)
    return (
        len(lines) >= 30
        and open_ended > 0.4 * len(lines)
        and widths[len(lines) * 98 // 100] < 1.25 * widths[len(lines) * 70 // 100]
    )
