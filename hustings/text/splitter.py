"""The boundaries that rules miss, learned from hand-made units.

Trees judge each gap by its form, in any language. In a language that it has learned, a regression on the words around
the gap has an equal say.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save

from hustings.files.write import write_bytes
from hustings.text.clean import tidy
from hustings.text.form_cues import form_cues
from hustings.text.rules import has_lost_line_breaks, rule_boundaries
from hustings.text.tokens import Tokens, hashed
from hustings.text.trees import Trees, fit_classifier
from hustings.text.word_cues import SLOTS, word_cues

# Fitting takes about 7 kB a unit.
_MOST_UNITS = 300_000
# From fewer, what is learned does worse than the rules alone.
_FEWEST_UNITS = 8_000
_FEWEST_OF_A_LANGUAGE = 50
# The log odds from which a gap is taken, for the best F1 on held-out manifestos.
_BY_WORDS, _BY_FORM, _BY_BOTH = -0.4, -0.1, -0.7
# Few gaps are boundaries, so the trees learn from a share of the others: as many as so many units have, or a sixth.
_UNTHINNED_UNITS, _MOST_THINNING = 20_000, 6


@dataclass(frozen=True)
class Splitter:
    weights: np.ndarray
    """Of the regression."""
    languages: np.ndarray
    """The hashes of those that the regression has learned. It would cut any other to shreds."""
    trees: Trees | None = None
    """Models before format 4 have none."""

    def boundaries(self, text: str, language: str, known: Sequence[int]) -> list[int]:
        """Further offsets at which a unit starts, given those that the rules found."""
        tokens = Tokens(text, known)
        # A capital in mid-sentence marks a heading or an item only where the line breaks that would show it are gone.
        gaps = tokens.gaps[tokens.lower[tokens.gaps] | has_lost_line_breaks(text)]
        if not len(gaps):
            return []
        form = self.trees.log_odds(form_cues(tokens, gaps)) if self.trees else None
        if hashed(language) in self.languages:
            words = self.weights[word_cues(tokens, gaps, language)].sum(axis=1, dtype=np.float32)
            taken = words > _BY_WORDS if form is None else (words + form) / 2 > _BY_BOTH
        else:
            taken = np.zeros(len(gaps), bool) if form is None else form > _BY_FORM
        return [int(offset) for offset in tokens.offsets[gaps[taken]]]

    def arrays(self) -> dict[str, np.ndarray]:
        trees = {f"splitter.{name}": array for name, array in self.trees._asdict().items()} if self.trees else {}
        return {"splitter": self.weights, "splitter.languages": self.languages, **trees}

    @classmethod
    def of(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        trees = Trees(*(arrays[f"splitter.{name}"] for name in Trees._fields)) if "splitter.value" in arrays else None
        return cls(arrays["splitter"], arrays["splitter.languages"], trees)

    def save(self, path: Path) -> None:
        write_bytes(save(self.arrays()), path)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.of(load_file(path))


def language_hashes(languages: Iterable[str]) -> np.ndarray:
    return np.array(sorted(map(hashed, languages)), np.int64)


_NOTHING_LEARNED = Splitter(np.zeros(SLOTS, np.float16), language_hashes([]))


def join_units(units: Iterable[str]) -> tuple[str, set[int]]:
    """Hand-made units joined with single spaces, and the offsets at which they start."""
    texts = [text for text in map(tidy, units) if text]
    return " ".join(texts), set(accumulate(len(text) + 1 for text in texts[:-1]))


def fit_splitter(
    documents: Sequence[tuple[Sequence[str], str]],
    regularisation: float,
    fewest_units: int = _FEWEST_UNITS,
    most_units: int = _MOST_UNITS,
) -> Splitter:
    """`documents` holds each manifesto's hand-made units and its language. Of too many, each gives its opening."""
    from threadpoolctl import threadpool_limits

    generator, counts = np.random.default_rng(0), Counter[str]()
    words, forms, labels, kept = [], [], [], []
    total = sum(len(units) for units, _ in documents)
    if total < fewest_units:
        return _NOTHING_LEARNED
    share, thinning = most_units / max(most_units, total), min(1 + total // _UNTHINNED_UNITS, _MOST_THINNING)
    for units, language in documents:
        text, starts = join_units(units[: ceil(share * len(units))])
        if not len((tokens := Tokens(text, rule_boundaries(text, language))).gaps):
            continue
        counts[language] += len(starts) + 1
        labels.append(np.isin(tokens.offsets[tokens.gaps], list(starts)))
        kept.append(labels[-1] | (generator.integers(thinning, size=len(tokens.gaps)) == 0))
        words.append(word_cues(tokens, tokens.gaps, language))
        forms.append(form_cues(tokens, tokens.gaps[kept[-1]]))
    is_boundary, is_kept = (np.concatenate([np.empty(0, bool), *parts]) for parts in (labels, kept))
    if len(set(is_boundary[is_kept])) < 2:
        return _NOTHING_LEARNED
    with threadpool_limits(1):
        trees = Trees.of(fit_classifier(np.concatenate(forms), is_boundary[is_kept]), offset=-np.log(thinning))
        weights = _regression(np.concatenate(words), is_boundary, regularisation)
    learned = [language for language, units in counts.items() if units >= _FEWEST_OF_A_LANGUAGE]
    return Splitter(weights, language_hashes(learned), trees)


def _regression(slots: np.ndarray, labels: np.ndarray, regularisation: float) -> np.ndarray:
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression

    row_starts = np.arange(0, slots.size + 1, slots.shape[1])
    matrix = csr_matrix((np.ones(slots.size, np.float32), slots.ravel(), row_starts), shape=(len(slots), SLOTS))
    model = LogisticRegression(alpha=regularisation, fit_intercept=False, tol=1e-5, max_iter=1000)
    weights: np.ndarray = model.fit(matrix, labels).coef_[0].astype(np.float16)
    return weights
