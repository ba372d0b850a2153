"""The systems that are the one hierarchical network, with parts switched off or exchanged."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import polars as pl

from hustings.alignment.space import average_words
from hustings.experiments.split import Predictions, Split
from hustings.model.coding import SUMMARY, code_document
from hustings.model.readers.words import WordReader
from hustings.model.training import Reading, train
from hustings.params import Settings
from hustings.scaling.placement import rile_estimate
from hustings.settings import TrainSettings

SENTENCES_ONLY = {"alpha": 1.0, "beta": 0.0, "gamma": 0.0}
DOCUMENTS_ONLY = {"alpha": 0.0, "beta": 0.0, "gamma": 0.0}
UNSTRUCTURED = {"beta": 0.0, "gamma": 0.0}


@dataclass(frozen=True)
class Neural:
    units: Literal["transformer", "average", "lstm", "cnn"]
    section: Literal["train", "baseline", "paper", "sweep"]
    """Whose training settings it starts from."""
    changes: dict[str, float] = field(default_factory=dict)
    frozen_words: bool = False

    @property
    def needs_words(self) -> bool:
        return self.units != "transformer"

    def training(self, settings: Settings) -> TrainSettings:
        sweep = settings.paper.train.model_copy(update=settings.sweep.model_dump(exclude={"units"}))
        sections = {
            "train": settings.train,
            "baseline": settings.baseline,
            "paper": settings.paper.train,
            "sweep": sweep,
        }
        return sections[self.section].model_copy(update=self.changes)

    def inputs(self, settings: Settings) -> dict[str, object]:
        reader = settings.unit_encoder.model_dump(include={"hidden", "words_learning_rate"})
        return {
            "units": self.units,
            "train": self.training(settings).model_dump(),
            "reader": {**reader, "frozen": self.frozen_words} if self.units in ("lstm", "cnn") else None,
            "ours": self.section == "train",
        }

    def __call__(self, split: Split) -> Predictions:
        vectors, reading, settings = split.vectors, None, self.training(split.settings)
        if self.units == "average":
            vectors = average_words(split.units, split.aligned.vocabulary, split.aligned.vectors)
        elif self.units != "transformer":
            words, encoder = split.aligned, split.settings.unit_encoder
            reader = partial(
                WordReader.of, split.training_units, words.vocabulary, words.vectors, encoder.hidden, self.units
            )
            reading = Reading(reader, 0 if self.frozen_words else encoder.words_learning_rate, self.units)
        network = train(split.examples(vectors), settings, member=split.seed, reading=reading)
        codings = [
            code_document(
                [network], vectors[first : first + length], split.units["text"].slice(first, length), language
            )
            for first, length, language in split.test["first", "length", "language"].rows()
        ]
        documents = pl.DataFrame([coding.summary(1) for coding in codings], schema=SUMMARY)
        rile = rile_estimate(documents, "sentences" if self.section == "train" else "document")
        return Predictions(
            pl.concat(coding.units(1)["predicted_code"] for coding in codings) if settings.alpha else None,
            documents.with_columns(rile=pl.Series(rile).fill_nan(None)) if settings.alpha < 1 else None,
        )
