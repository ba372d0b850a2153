"""A text as tokens between spaces, in the pieces that the rules have cut."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hustings.text.clean import is_caseless

_TOKEN = re.compile(r"\S+")
_RUNS = re.compile(r"(.)\1+")
_EDGES = re.compile(r"^\W+|\W+$")
_MARKS = (",", ".!?", ":", ";", "(", ")", "-–—", "\"'«»“”„‘’")
LOWER, UPPER, DIGIT, COMMA, STOP, COLON, SEMICOLON, OPENING, CLOSING, DASH, QUOTE, OTHER, CASELESS = range(13)


class Tokens:
    """Each array has a value for each token. `word`, `ending` and `shape` are hashes."""

    def __init__(self, text: str, known: Sequence[int]) -> None:
        matches = list(_TOKEN.finditer(text))
        self.offsets = np.array([match.start() for match in matches], np.int64)
        columns = np.array([_describe(match[0]) for match in matches], np.int64).reshape(-1, 9).T
        self.word, self.ending, self.suffix, self.shape, self.head, self.tail = columns[:6]
        self.size, self.letters, self.brackets = columns[6:]
        self.index = np.arange(len(matches))
        edges = np.unique([0, *np.searchsorted(self.offsets, known), len(matches)])
        piece = np.searchsorted(edges, self.index, side="right")
        self.start, self.end = edges[piece - 1], edges[piece]
        self.since, self.until = self.index - self.start, self.end - self.index
        self.lower = self.head == LOWER
        # Between two lower-case words, coders split only before a conjunction or a preposition, and those are short.
        possible = ~self.lower | ~np.isin(np.roll(self.tail, 1), (LOWER, UPPER, CASELESS)) | (self.size <= 3)
        self.gaps = self.index[(self.since > 0) & possible & (self.head != CASELESS)]
        """The tokens at which a further unit might start. No cue says much in a script that has no capitals."""


def hashed(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@lru_cache(maxsize=2**17)
def _describe(token: str) -> tuple[int, ...]:
    word = _EDGES.sub("", token.lower()) or token
    shape = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in token)
    shape = _RUNS.sub(r"\1", shape)
    shape = shape if len(shape) <= 4 else shape[:2] + shape[-2:]
    hashes = map(hashed, (word, word[-3:], word[-2:], shape))
    return *hashes, _kind(token[0]), _kind(token[-1]), len(token), len(word), token.count("(") - token.count(")")


def _kind(character: str) -> int:
    if character.islower():
        return LOWER
    if character.isalnum():
        return CASELESS if is_caseless(character) else UPPER if character.isalpha() else DIGIT
    return next((kind for kind, marks in enumerate(_MARKS, COMMA) if character in marks), OTHER)
