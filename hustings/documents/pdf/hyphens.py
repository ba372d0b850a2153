"""Tell a hyphen that belongs to a word from one that only breaks it, by the document's own vocabulary."""

import re
from collections import Counter
from itertools import pairwise

from hustings.text.clean import CONJUNCTIONS, UNSPACED

_HEAD = re.compile(r"(\w+)[-‐]$")
_TAIL = re.compile(r"\w+")
_COMPOUND = re.compile(r"\w+(?:[-‐]\w+)*")
# A line may also end after the slash in "and/or", after the dash in "2020–2025", or anywhere in Japanese.
_NO_SPACE_AFTER = re.compile(rf"(?:\w[/–—]|[{UNSPACED}])$")
# Conjunctions that are also common last syllables: "open", "minor", "vertrouwen".
_ALSO_SYLLABLES = {"or", "en", "ja"}
# Words that keep their hyphen in nearly every compound, for documents too short to show it.
_PREFIXES = {"self", "well", "long", "short", "high", "low", "full", "cross", "non", "anti", "world"}


_ENDINGS = {"ing", "ment", "ments", "tion", "tions", "ness", "ly", "ers", "ung", "keit", "ción"}


class Hyphenation:
    """Joins the lines of one document."""

    def __init__(self, paragraphs: list[list[str]]) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        breaks = []
        compounds: Counter[str] = Counter()
        for lines in paragraphs:
            broken = False
            for line, following in pairwise([*lines, ""]):
                words = _COMPOUND.findall(line.lower())
                halves = _halves(line, following)
                # The halves of a broken word are no evidence that either is a word.
                compounds.update(words[broken : len(words) - bool(halves)])
                broken = bool(halves)
                if halves:
                    breaks.append((halves[0].lower(), halves[1].lower()))
        for compound, count in compounds.items():
            parts = re.split("[-‐]", compound)
            for part in parts:
                self._words[part] += count
            for pair in pairwise(parts):
                self._pairs[pair] += count
        self._heads = {head for head, _ in self._pairs} | _PREFIXES
        mended = sum(head + tail in self._words for head, tail in breaks)
        kept = sum(pair in self._pairs for pair in breaks)
        self._never_breaks_words = kept >= 3 and mended <= 0.1 * kept
        line_ends = sum(len(lines) - 1 for lines in paragraphs)
        self._seldom_breaks_words = mended <= 0.1 * len(breaks) and len(breaks) < 0.03 * line_ends
        self._often_breaks_words = mended >= 3 and mended > kept

    def join(self, text: str, line: str) -> str:
        """The text, ended so that the line can be added straight after it."""
        # Polish and Portuguese repeat a compound's hyphen on the next line.
        if line.startswith(("-", "‐")) and _halves(text, line[1:]):
            return text[:-1]
        halves = _halves(text, line)
        if halves is None:
            return text if _NO_SPACE_AFTER.search(text[-2:]) else text + " "
        head, tail = halves
        pair = head.lower(), tail.lower()
        whole, hyphenated = self._words["".join(pair)], self._pairs[pair]
        if whole or hyphenated:
            return text[:-1] if whole >= hyphenated else text
        if tail in CONJUNCTIONS and (tail not in _ALSO_SYLLABLES or pair[0] in self._words or pair[0] in self._heads):
            return text + " "
        if not (head[-1].isalpha() and tail[0].isalpha()) or head[-1].isupper() != tail[0].isupper() or len(head) == 1:
            return text
        if tail in _ENDINGS:
            return text[:-1]
        if self._never_breaks_words or (self._seldom_breaks_words and any(half in self._words for half in pair)):
            return text
        if self._often_breaks_words:
            return text if pair[0] in self._heads and len(tail) > 3 and pair[1] in self._words else text[:-1]
        return text if pair[0] in _PREFIXES or all(half in self._words for half in pair) else text[:-1]


def _halves(text: str, line: str) -> tuple[str, str] | None:
    if text.endswith(("-", "‐")) and (head := _HEAD.search(text[-40:])) and (tail := _TAIL.match(line)):
        return head[1], tail[0]
    return None
