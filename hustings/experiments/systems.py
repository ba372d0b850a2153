"""Every system of the paper under its name there, two that users would try first, and our default."""

from hustings.experiments import classical
from hustings.experiments.classical import Classical
from hustings.experiments.networks import DOCUMENTS_ONLY, SENTENCES_ONLY, UNSTRUCTURED, Neural

_ALONE = {**SENTENCES_ONLY, "context": 0}

SYSTEMS: dict[str, Classical | Neural] = {
    "BoW-NN": Classical(classical.bag_of_words),
    "BoT-NN": Classical(classical.bag_of_trigrams),
    "AE-NN": Neural("average", "baseline"),
    "CNN": Neural("cnn", "paper", _ALONE, frozen_words=True),
    "Bi-LSTM": Neural("lstm", "paper", _ALONE, frozen_words=True),
    "Bi-LSTM(+up)": Neural("lstm", "paper", _ALONE),
    "BoC": Classical(classical.bag_of_centroids, needs_words=True),
    "HCNN": Neural("cnn", "paper", DOCUMENTS_ONLY, frozen_words=True),
    "HNN": Neural("average", "baseline", DOCUMENTS_ONLY),
    "CLS": Classical(classical.cross_lingual_scaling, needs_words=True),
    "Joint-sent": Neural("lstm", "paper", SENTENCES_ONLY),
    "Joint-doc": Neural("lstm", "paper", DOCUMENTS_ONLY),
    "Joint": Neural("lstm", "paper", UNSTRUCTURED),
    "Joint-struc": Neural("lstm", "paper"),
    "TF-IDF, linear": Classical(classical.tfidf_linear),
    "Sentence vectors, logistic": Classical(classical.sentence_vectors_logistic),
    "Hustings": Neural("transformer", "train"),
}
