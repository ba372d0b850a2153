"""Numbers that describe each gap in any language: punctuation, distances, and how the document itself uses a word.

Saved trees name these by their column, so a new one goes last.
"""

from collections.abc import Iterator

import numpy as np

from hustings.text.tokens import COLON, COMMA, STOP, Tokens


def form_cues(tokens: Tokens, gaps: np.ndarray) -> np.ndarray:
    """A row for each of `gaps`."""
    return np.stack([column.astype(np.float32) for column in _columns(tokens, gaps)], axis=1)


def _columns(tokens: Tokens, gaps: np.ndarray) -> Iterator[np.ndarray]:
    word, suffix = (np.unique(values, return_inverse=True)[1] for values in (tokens.word, tokens.suffix))
    after_comma, opens = np.roll(tokens.tail == COMMA, 1), tokens.since == 0
    # The added 500 keeps every word of a short text from looking like a conjunction.
    frequency = np.bincount(word)[word] / (len(word) + 500)
    lowered = (_total(word, tokens.lower) + 0.5) / (_total(word, ~tokens.lower & ~opens) + 0.5)
    wide = tokens.head, tokens.tail, tokens.letters, frequency, lowered
    suffix_opens, closes = _liking(suffix, opens), _liking(word, np.isin(tokens.tail, (COMMA, STOP)))
    near = _liking(word, after_comma), _liking(word, opens), _liking(suffix, after_comma), suffix_opens, closes

    yield from (values.take(gaps + step, mode="clip") for values in wide for step in range(-2, 3))
    yield from (values.take(gaps + step, mode="clip") for values in near for step in range(-1, 2))
    yield from (values[tokens.start[gaps]] for values in (tokens.head, frequency, suffix_opens))
    yield from (tokens.tail[edge[gaps] - 1] for edge in (tokens.start, tokens.end))
    yield from (values[gaps] for values in _distances(tokens, after_comma))
    for group in (word, suffix, word * len(word) + np.roll(word, -1)):
        yield from (values[gaps] for values in _echoes(tokens, group, after_comma))


def _total(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.bincount(group, values)[group]


def _liking(group: np.ndarray, event: np.ndarray) -> np.ndarray:
    """How many times likelier the event is for a token of this group than for any, shrunk by three average tokens."""
    usual = event.mean() + 3e-4
    liking: np.ndarray = (_total(group, event) / usual + 3) / (np.bincount(group)[group] + 3)
    return liking


def _distances(tokens: Tokens, after_comma: np.ndarray) -> Iterator[np.ndarray]:
    """How far the nearest marks are on each side, and how many there are in the piece."""
    index = tokens.index

    def behind(marked: np.ndarray) -> np.ndarray:
        return index - np.roll(np.maximum.accumulate(np.where(marked, index, 0)), 1)

    def ahead(marked: np.ndarray) -> np.ndarray:
        return np.minimum.accumulate(np.where(marked, index, len(index))[::-1])[::-1] - index

    yield from (tokens.since, tokens.until)
    yield from (np.minimum(behind(after_comma), tokens.since), np.minimum(ahead(tokens.tail == COMMA), tokens.until))
    yield from (behind(tokens.lower), behind(~tokens.lower), ahead(tokens.lower), np.roll(ahead(~tokens.lower), -1))
    for counted in (tokens.tail == COMMA, tokens.tail == COLON, ~tokens.lower, tokens.brackets):
        running = np.r_[0, counted.cumsum()]
        yield from (running[index] - running[tokens.start], running[tokens.end] - running[index])


def _echoes(tokens: Tokens, group: np.ndarray, after_comma: np.ndarray) -> Iterator[np.ndarray]:
    """The items of a list tend to open alike, and like their sentence."""
    kind = np.unique(group, return_inverse=True)[1]
    alike = np.unique(tokens.start * len(kind) + kind, return_inverse=True)[1]
    repeats, listed = np.bincount(alike)[alike], _total(alike, after_comma)
    yield from (repeats, listed - after_comma, np.roll(repeats, -1), np.roll(listed, -1), kind == kind[tokens.start])
