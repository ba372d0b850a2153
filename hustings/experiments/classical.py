"""The systems that scikit-learn and linear algebra provide."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from threadpoolctl import threadpool_limits

from hustings.alignment.space import word_counts
from hustings.experiments.split import Predictions, Split, System
from hustings.params import Settings
from hustings.scheme.codes import CODES
from hustings.scheme.scales import shares_of

_BATCH = 256
_CENTROIDS = 200


@dataclass(frozen=True)
class Classical:
    predict: System
    needs_words: bool = False

    def inputs(self, _: Settings) -> dict[str, object]:
        return {"system": self.predict.__name__}

    def __call__(self, split: Split) -> Predictions:
        # The numbers of passes are fixed on purpose.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return self.predict(split)


def bag_of_words(split: Split) -> Predictions:
    return _by_language(split, lambda size: _bag_network(1, size, split.seed))


def bag_of_trigrams(split: Split) -> Predictions:
    return _by_language(split, lambda size: _bag_network(3, size, split.seed))


def tfidf_linear(split: Split) -> Predictions:
    def model(_: int) -> Any:
        machine = SGDClassifier(alpha=3e-5, max_iter=8, tol=None, random_state=split.seed)
        return make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True), machine)

    return _by_language(split, model)


def sentence_vectors_logistic(split: Split) -> Predictions:
    coded = split.training_units.drop_nulls("cmp_code")
    model = make_pipeline(StandardScaler(copy=False), LogisticRegression(alpha=100, max_iter=40))
    model.fit(split.vectors[coded["row"].to_numpy()].astype(np.float32), coded["cmp_code"].to_numpy())
    predicted = model.predict(split.vectors[split.test_units["row"].to_numpy()].astype(np.float32))
    return Predictions(codes=pl.Series(predicted, dtype=pl.String))


def bag_of_centroids(split: Split) -> Predictions:
    """Lebret and Collobert (2014): a document is the share of its words in each cluster of word vectors."""
    vectors = split.aligned.vectors.astype(np.float32)
    clusters = MiniBatchKMeans(min(_CENTROIDS, len(vectors)), random_state=split.seed).fit_predict(vectors)
    membership = csr_array((np.ones(len(vectors)), (np.arange(len(vectors)), clusters)))
    known = split.training.drop_nulls("rile_hand")
    training, test = (
        normalize((_word_counts(split, part) @ membership).toarray(), "l1") for part in (known, split.test)
    )
    model = make_pipeline(StandardScaler(), MLPRegressor(hidden_layer_sizes=[64], alpha=3, random_state=split.seed))
    model.fit(training, known["rile_hand"].to_numpy() / 100)
    return Predictions(documents=pl.DataFrame({"rile": 100 * model.predict(test)}))


def cross_lingual_scaling(split: Split) -> Predictions:
    """Glavaš et al. (2017): the two ends' positions spread over a graph of similar documents, as a harmonic function.

    The pivots are the training manifestos furthest left and right.
    """
    known = split.training.drop_nulls("rile_hand").sort("rile_hand", "manifesto_id")
    both = pl.concat([split.test.select("manifesto_id"), known.select("manifesto_id")])
    weighted = TfidfTransformer().fit_transform(_word_counts(split, both))
    documents = normalize(weighted @ split.aligned.vectors.astype(np.float64))
    similarity = (documents @ documents.T).clip(min=1e-9)
    laplacian = np.diag(similarity.sum(axis=1)) - similarity
    pivots = np.array([len(split.test), len(both) - 1])
    free = np.delete(np.arange(len(both)), pivots)
    positions = np.linalg.solve(laplacian[np.ix_(free, free)], similarity[np.ix_(free, pivots)] @ [-100.0, 100.0])
    return Predictions(documents=pl.DataFrame({"rile": positions[: len(split.test)]}))


def principal_component(training: pl.DataFrame, test: pl.DataFrame) -> np.ndarray:
    """Gabel and Huber (2000), on predicted shares without 000. The training period's RILE only gives the sign."""
    known = training.drop_nulls(["rile_hand", "rile"])
    topics = [index for index, code in enumerate(CODES) if code != "000"]
    component = PCA(1, svd_solver="full").fit(shares_of(known)[:, topics])

    def project(documents: pl.DataFrame) -> np.ndarray:
        return (shares_of(documents)[:, topics] - component.mean_) @ component.components_[0]

    return np.sign(np.corrcoef(project(known), known["rile_hand"])[0, 1]) * project(test)


def _bag_network(longest: int, size: int, seed: int) -> Any:
    # A small language gets more passes, so that each has at least 150 steps.
    passes = max(2, 150 * min(_BATCH, size) // size)
    network = MLPClassifier(
        hidden_layer_sizes=[64],
        batch_size=min(_BATCH, size),
        learning_rate_init=0.005,
        max_iter=passes,
        random_state=seed,
    )
    return make_pipeline(
        TfidfVectorizer(ngram_range=(1, longest), max_features=10_000 * longest, dtype=np.float32), network
    )


def _by_language(split: Split, model: Callable[[int], Any]) -> Predictions:
    """One model a language. A language with fewer than two codes to learn gets the commonest code of all."""
    coded = split.training_units.drop_nulls("cmp_code")
    predicted = np.full(len(split.test_units), coded["cmp_code"].mode().min(), dtype=object)
    for (language,), part in coded.partition_by("language", as_dict=True).items():
        chosen = (split.test_units["language"] == language).to_numpy()
        if chosen.any() and part["cmp_code"].n_unique() > 1:
            fitted = model(len(part)).fit(part["text"], part["cmp_code"].to_numpy())
            predicted[chosen] = fitted.predict(split.test_units["text"].filter(chosen))
    return Predictions(codes=pl.Series(list(map(str, predicted))))


def _word_counts(split: Split, documents: pl.DataFrame) -> csr_array:
    units = split.units.join(documents.select("manifesto_id").with_row_index("group"), on="manifesto_id")
    return word_counts(units, split.aligned.vocabulary, (len(documents), len(split.aligned.vectors))).astype(np.float64)
