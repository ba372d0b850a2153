"""Find where a headline names each target, whatever the case and accents."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import regex

from hustings.errors import HustingsError
from hustings.text.clean import UNSPACED, tidy, wording

Span = tuple[int, int]
Targets = Mapping[str, Sequence[str]]
"""Each target's aliases. Its own name always counts as one."""

# In `regex`, unlike `re`, a word includes its combining marks, such as the vowel signs of Hindi.
_EDGES = regex.compile(r"^[^\w+]+|[^\w+]+$")
_LOOK_ALIKES = dict.fromkeys("’‘´`", "'") | dict.fromkeys("‐‑–—", "-") | dict(zip("ıςłŁøØđĐ", "iσlloodd", strict=True))
# Chinese, Japanese and Thai have no edges of words, and Korean adds its particles to a name.
_TOUCHING = rf"{UNSPACED}\p{{Thai}}"
# Marks that belong to no one script, as after an emoji, do not continue a word.
_LETTER = rf"[^\W{_TOUCHING}\p{{Inherited}}]"
_START = rf"(?:(?<!{_LETTER})|(?=[{_TOUCHING}]))"
_END = rf"(?:(?!{_LETTER})|(?<=[{_TOUCHING}가-힣]))"


@dataclass(frozen=True)
class Pair:
    """A headline and one of its targets."""

    text: str
    target: tuple[Span, ...]
    others: tuple[Span, ...]
    """Where the other targets are named."""


def plain(text: str) -> str:
    """Lower case with no accents. Each character gives one, so offsets hold."""
    return "".join(map(_plain_character, text))


def bare(name: str) -> str:
    """A name without the quotation marks and spaces that were selected along with it."""
    return _EDGES.sub("", tidy(name))


class Finder:
    """Whole words only, and the longest name wins: "Ana Ruiz" is then no mention of another target called "Ruiz"."""

    def __init__(self, targets: Targets) -> None:
        self._owners: dict[str, str] = {}
        for target, aliases in targets.items():
            for alias in (target, *aliases):
                if not (key := plain(bare(alias))):
                    raise HustingsError(f"The name {alias!r} has no letters or digits to look for.")
                if (owner := self._owners.setdefault(key, target)) != target:
                    raise HustingsError(f"{alias!r} names both {owner} and {target}. Give it to one of them.")
        if not self._owners:
            raise HustingsError("Name at least one target.")
        self._pattern = _whole_words(self._owners)

    def pairs(self, headline: str) -> dict[str, Pair]:
        """By target, in order of first mention."""
        text = wording(headline)
        found = [(self._owners[match[0]], match.span()) for match in self._pattern.finditer(plain(text))]
        return {
            target: _pair(text, [span for name, span in found if name == target], [span for _, span in found])
            for target, _ in found
        }


def labelled_pair(headline: str, target: str, all_targets: Iterable[str]) -> Pair | None:
    """None if the target does not occur. A person chose these words, so they may also be part of a longer name."""
    text, key = wording(headline), plain(bare(target))
    if not key:
        return None
    keys = {key, *(plain(bare(name)) for name in all_targets)} - {""}
    found = list(_whole_words(keys).finditer(plain(text)))
    own = [match for match in found if match[0] == key] or list(regex.finditer(regex.escape(key), plain(text)))
    return _pair(text, [match.span() for match in own], [match.span() for match in found]) if own else None


def rewrite(text: str, replacements: Mapping[Span, str]) -> tuple[str, dict[Span, Span]]:
    """The text with these spans replaced, and where each now stands."""
    result, moved, done = "", {}, 0
    for (start, end), words in sorted(replacements.items()):
        result += text[done:start]
        moved[start, end] = (len(result), len(result) + len(words))
        result, done = result + words, end
    return result + text[done:], moved


def _pair(text: str, own: list[Span], every: list[Span]) -> Pair:
    others = (span for span in every if all(span[1] <= start or end <= span[0] for start, end in own))
    return Pair(text, tuple(own), tuple(others))


def _whole_words(keys: Iterable[str]) -> regex.Pattern[str]:
    longest_first = sorted(keys, key=lambda key: (-len(key), key))
    return regex.compile(f"{_START}(?:{'|'.join(map(regex.escape, longest_first))}){_END}")


@cache
def _plain_character(character: str) -> str:
    parts = unicodedata.normalize("NFD", character)
    # Hangul syllables also decompose, but into letters.
    kept = parts[0] if all(map(unicodedata.combining, parts[1:])) else character
    return _LOOK_ALIKES.get(character, kept.lower()[0])
