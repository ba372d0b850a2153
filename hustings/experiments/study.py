"""Turn a system and a split of the corpus into a cached trial, with one row of results a test manifesto."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl

from hustings.experiments import tables
from hustings.experiments.classical import Classical
from hustings.experiments.networks import Neural
from hustings.experiments.split import Corpus, Split, Words
from hustings.experiments.sweep import Setup, Trial
from hustings.params import Settings
from hustings.scheme.scales import agreement
from hustings.splitting.selection import of_countries

_TEST_SHARE = 0.2
_PAPER_RUNS = 10


@dataclass(frozen=True)
class Sources:
    """The workspace's tables. The functions are picklable, so that a worker reads the corpus itself."""

    corpus: Callable[[], Corpus]
    word_vectors: Callable[[pl.DataFrame], tuple[pl.DataFrame, np.ndarray]]
    """From units to a vocabulary and its aligned vectors."""
    digests: Mapping[str, str]
    """Of what each of those two reads, under its name."""
    dataset: pl.DataFrame
    coalitions: pl.DataFrame
    experts: pl.DataFrame
    invented: bool


@dataclass(frozen=True)
class Design:
    """Manifesto ids. `coded` are those of `training` that keep their sentence codes."""

    training: Sequence[str]
    coded: Sequence[str]
    test: Sequence[str]
    seed: int

    @classmethod
    def of(cls, training: pl.DataFrame, test: pl.DataFrame, seed: int) -> Design:
        name = "manifesto_id"
        return cls(sorted(training[name]), sorted(training.filter("coded")[name]), sorted(test[name]), seed)

    def with_coded(self, count: int) -> Design:
        kept = np.random.default_rng(self.seed).permutation(self.coded)[: max(count, 1)]
        return replace(self, coded=sorted(kept.tolist()))


Job = tuple[dict[str, Any], Classical | Neural, Design]
"""Labels for the rows of its results, a system and a design."""


@dataclass(frozen=True)
class Study:
    setup: Setup
    sources: Sources

    @property
    def runs(self) -> range:
        return range(self.setup.runs or _PAPER_RUNS)

    @cached_property
    def manifestos(self) -> pl.DataFrame:
        """Those of the paper's countries. The sample's countries are invented, so there all of them count."""
        manifestos, countries = self.sources.corpus().manifestos, self.setup.settings.paper.countries
        return manifestos if self.sources.invented else of_countries(manifestos, countries, "paper.countries")

    def results(self, jobs: Sequence[Job], vocabulary_of: pl.DataFrame) -> pl.DataFrame:
        """Word vectors come from the text of the manifestos `vocabulary_of`."""
        settings, digests = self.setup.settings, self.sources.digests
        needed = any(system.needs_words for _, system, _ in jobs)
        words, words_inputs = self._words(vocabulary_of) if needed else (None, None)
        trials = [
            Trial(
                ", ".join(map(str, labels.values())),
                {
                    "corpus": digests["corpus"],
                    "words": words_inputs if system.needs_words else None,
                    "system": system.inputs(settings),
                    "design": vars(design),
                },
                partial(_run, self.sources.corpus, system, design, words if system.needs_words else None, settings),
            )
            for labels, system, design in jobs
        ]
        results = zip(jobs, self.setup.sweep.results(trials), strict=True)
        labelled = [
            result.with_columns(pl.lit(value).alias(name) for name, value in labels.items())
            for (labels, _, _), result in results
        ]
        return pl.concat(labelled, how="diagonal_relaxed").join(
            self.manifestos, on="manifesto_id", maintain_order="left"
        )

    def save(self, figures: pl.DataFrame, *paragraphs: str) -> str:
        return tables.save(self.setup.out, figures, *["The data is invented."] * self.sources.invented, *paragraphs)

    def _words(self, manifestos: pl.DataFrame) -> tuple[Words, dict[str, Any]]:
        names = sorted(manifestos["manifesto_id"])
        inputs = {**self.sources.digests, "manifestos": names, "align": self.setup.settings.align.model_dump()}
        compute = partial(_word_table, self.sources.corpus, self.sources.word_vectors, names)
        (table,) = self.setup.sweep.results([Trial("Word vectors", inputs, compute)])
        return Words(table.drop("vector"), table["vector"].to_numpy().astype(np.float16)), inputs


def random_split(manifestos: pl.DataFrame, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """80% and 20% of each country's coded manifestos, and of its uncoded ones."""
    generator, stratum = np.random.default_rng(seed), ("country", "coded")
    shuffled = manifestos.sort("manifesto_id")[generator.permutation(len(manifestos))].sort(
        stratum, maintain_order=True
    )
    # Every fifth of the list, from a random start, so that small strata are not all rounded one way.
    held_out = (np.arange(len(shuffled)) + generator.integers(100)) % round(1 / _TEST_SHARE) == 0
    return shuffled.filter(~held_out), shuffled.filter(held_out)


def _word_table(
    corpus: Callable[[], Corpus],
    word_vectors: Callable[[pl.DataFrame], tuple[pl.DataFrame, np.ndarray]],
    names: list[str],
) -> pl.DataFrame:
    vocabulary, vectors = word_vectors(corpus().units.filter(pl.col("manifesto_id").is_in(names)))
    return vocabulary.with_columns(vector=vectors.astype(np.float32))


def _run(
    load: Callable[[], Corpus], system: Classical | Neural, design: Design, words: Words | None, settings: Settings
) -> pl.DataFrame:
    corpus = load()
    split = Split.of(corpus, design.training, design.coded, design.test, words, settings, design.seed)
    predictions, result = system(split), split.test.select("manifesto_id")
    if predictions.codes is not None:
        hand = corpus.units[split.test_units["row"]].with_columns(predicted_code=predictions.codes)
        scores = hand.group_by("manifesto_id").agg(agreement())
        result = result.join(scores, on="manifesto_id", maintain_order="left")
    return result if predictions.documents is None else result.hstack(predictions.documents)
