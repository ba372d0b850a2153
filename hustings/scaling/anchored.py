"""Expert-anchored scales: a ridge regression from a manifesto to its party's score in the expert survey."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import Field

from hustings.scaling.intervals import fit_model_error, half_width, length_variance
from hustings.scheme.scales import weigh
from hustings.scheme.survey import RANGES
from hustings.scheme.topics import TOPICS
from hustings.settings import Record


@dataclass(frozen=True)
class Question:
    column: str
    topics: tuple[str, ...]

    @property
    def range(self) -> tuple[int, int]:
        return RANGES[self.column]


QUESTIONS = {
    "expert_left_right": Question("lrgen", ("all", "economy")),
    "expert_economic": Question("lrecon", ("all", "economy")),
    "expert_social": Question("galtan", ("all",)),
    "expert_eu": Question("eu_position", ("all", "europe")),
}
MIN_PARTIES = 8
_OFFSET = 0.003
_VECTOR_WEIGHT = 1.5
_PENALTIES = (0.1, 0.3, 1, 3, 10)
_SAMPLE = 20_000
# Added to every variance, as a share of their mean, so that the faintest directions are not blown up.
_FLOOR = 0.3
# Over twelve languages. It counts as one more, since a model of one language has an offset of 0.
_USUAL_OFFSET = 0.4


@dataclass(frozen=True)
class Profiles:
    """One row a manifesto."""

    shares: np.ndarray
    vectors: np.ndarray
    """Its mean vector for each of TOPICS."""
    units: np.ndarray
    languages: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(self.shares[rows], self.vectors[rows], self.units[rows], self.languages[rows])

    def of_topic(self, topic: str) -> np.ndarray:
        return self.vectors[:, list(TOPICS).index(topic)].astype(np.float64)


@dataclass(frozen=True)
class Basis:
    """What the regression sees of the mean vectors: those of `topics`, whitened, less what their language explains."""

    topics: tuple[str, ...]
    whitening: np.ndarray
    training: Profiles
    """All manifestos of the training period, with or without an expert score."""

    @cached_property
    def centres(self) -> dict[str, dict[str, np.ndarray]]:
        """By topic, each language's mean less the mean of all, which counts as one more manifesto."""
        return {topic: self._centres(topic) for topic in self.topics}

    def _centres(self, topic: str) -> dict[str, np.ndarray]:
        vectors, languages = self.training.of_topic(topic), self.training.languages
        vectors = vectors - vectors.mean(axis=0)
        return {
            str(language): vectors[languages == language].sum(axis=0) / ((languages == language).sum() + 1)
            for language in np.unique(languages)
        }

    def block(self, profiles: Profiles, topic: str) -> np.ndarray:
        centres = self.centres[topic]
        return (profiles.of_topic(topic) - [centres[language] for language in profiles.languages]) @ self.whitening


class Anchored(Record):
    intercept: float
    share_weights: list[float]
    vector_weights: list[float]
    """Of the mean of all units."""
    topic_weights: dict[str, list[float]] = Field(default_factory=dict)
    language_offsets: dict[str, float] = Field(default_factory=dict)
    model_error: float
    penalty: float

    @classmethod
    def fit(cls, profiles: Profiles, scores: np.ndarray, parties: np.ndarray, basis: Basis) -> Self:
        """The penalty and the interval come from leaving whole parties out: a party's other scores give much away."""
        folds = np.unique(parties, return_inverse=True)[1] % 10
        held_out = np.empty((len(_PENALTIES), len(scores)))
        for fold in np.unique(folds):
            fits = cls.ridges(profiles[folds != fold], scores[folds != fold], basis, *_PENALTIES)
            held_out[:, folds == fold] = [without.value(profiles[folds == fold]) for without in fits]
        best = int(np.square(held_out - scores).mean(axis=1).argmin())
        (fitted,) = cls.ridges(profiles, scores, basis, _PENALTIES[best])
        return fitted.model_copy(
            update={"model_error": fit_model_error(held_out[best] - scores, fitted._variance(profiles))}
        )

    @classmethod
    def ridges(cls, profiles: Profiles, scores: np.ndarray, basis: Basis, *penalties: float) -> list[Self]:
        """The basis is linear, so it is folded into the weights and the offsets."""
        blocks = [_log_shares(profiles.shares), *(basis.block(profiles, topic) for topic in basis.topics)]
        # Each block is scaled as a whole, so that 768 dimensions do not drown 57.
        scales = [
            (_VECTOR_WEIGHT if index else 1) / max(np.sqrt(block.var(axis=0).sum()), 1e-9)
            for index, block in enumerate(blocks)
        ]
        centred = [scale * (block - block.mean(axis=0)) for block, scale in zip(blocks, scales, strict=True)]
        kernel, centres = sum(block @ block.T for block in centred), basis.centres

        fits = []
        for penalty in penalties:
            dual = np.linalg.solve(kernel + penalty * np.eye(len(scores)), scores - scores.mean())
            weights = [scale * dual @ block for block, scale in zip(centred, scales, strict=True)]
            at_mean = sum(block.mean(axis=0) @ weight for block, weight in zip(blocks, weights, strict=True))
            by_topic = {topic: basis.whitening @ one for topic, one in zip(basis.topics, weights[1:], strict=True)}
            fit = cls(
                intercept=scores.mean() - at_mean,
                share_weights=weights[0].tolist(),
                vector_weights=by_topic["all"].tolist(),
                topic_weights={topic: one.tolist() for topic, one in by_topic.items() if topic != "all"},
                language_offsets={
                    language: -sum(centres[topic][language] @ one for topic, one in by_topic.items())
                    for language in centres["all"]
                },
                model_error=0,
                penalty=penalty,
            )
            fits.append(fit)
        return fits

    def value(self, profiles: Profiles) -> np.ndarray:
        value = self.intercept + self._from_shares(profiles.shares)
        for topic, weights in {"all": self.vector_weights, **self.topic_weights}.items():
            value = value + weigh(profiles.of_topic(topic), np.array(weights))
        return value + [self.language_offsets.get(language, 0) for language in profiles.languages]

    def through(self, matrix: np.ndarray, offset: np.ndarray) -> Self:
        """The same scale for other vectors, which give ours as `vectors @ matrix + offset`."""
        changes = {
            "intercept": self.intercept
            + float(sum(map(offset.dot, [self.vector_weights, *self.topic_weights.values()]))),
            "vector_weights": (matrix @ self.vector_weights).tolist(),
            "topic_weights": {topic: (matrix @ weights).tolist() for topic, weights in self.topic_weights.items()},
        }
        return self.model_copy(update=changes)

    def half_width(self, profiles: Profiles) -> np.ndarray:
        """A language with no offset could have needed any of the others'."""
        offsets = [*self.language_offsets.values(), _USUAL_OFFSET] if self.language_offsets else [0]
        unknown = ~np.isin(profiles.languages, list(self.language_offsets))
        return half_width(self.model_error, self._variance(profiles) + unknown * np.square(offsets).mean())

    def _from_shares(self, shares: np.ndarray) -> np.ndarray:
        return weigh(_log_shares(shares), np.array(self.share_weights))

    def _variance(self, profiles: Profiles) -> np.ndarray:
        return length_variance(self._from_shares, profiles.shares, profiles.units)


def whitening(vectors: np.ndarray) -> np.ndarray:
    """The symmetric matrix that evens out the variance of unit vectors, where subjects drown the stance on them."""
    variances, directions = np.linalg.eigh(np.cov(vectors[:: max(1, len(vectors) // _SAMPLE)].T, dtype=np.float64))
    return (directions * (variances + _FLOOR * variances.mean()) ** -0.5) @ directions.T


def _log_shares(shares: np.ndarray) -> np.ndarray:
    return np.log(shares + _OFFSET)
