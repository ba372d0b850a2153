"""The experiment's trials: one network, trained on one fold or without one party."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import polars as pl

from hustings.experiments.sweep import Trial
from hustings.headlines.encoder import open_encoder
from hustings.headlines.folds import draw_fold
from hustings.headlines.labelled import pairs_of
from hustings.headlines.labels import SHARES
from hustings.headlines.mentions import Pair, rewrite
from hustings.headlines.settings import HeadlineSettings, View

SWAPPED_FOLDS = 3
"""Names are swapped in the first folds only, since each swapped pair goes through the whole encoder."""
# Raise this when a change to training would give a cached trial another result.
_RECIPE = 1


@dataclass(frozen=True)
class Trials:
    """Each gives `row`, `part`, `epoch` and the probabilities, for all that it did not train on."""

    labelled: pl.DataFrame
    settings: HeadlineSettings

    def fold(self, view: View, fold: int) -> Trial:
        parts = draw_fold(self.labelled["headline"], self.settings, fold)
        return self._trial(f"{view}, fold {fold + 1}", view, parts, fold, swap=fold < SWAPPED_FOLDS)

    def without(self, view: View, party: str) -> Trial:
        """No headline that mentions the party is seen in training or validation."""
        own = pl.col("party").eq_missing(party)
        own_rows, mentioned = self.labelled.select(own, mentioned=own.any().over("headline")).to_numpy().T
        parts = np.where(draw_fold(self.labelled["headline"], self.settings, 0) == "validation", "validation", "train")
        parts = np.where(own_rows, "test", np.where(mentioned, "unused", parts))
        return self._trial(f"{view}, without {party}", view, parts, 0, swap=False)

    def _trial(self, name: str, view: View, parts: np.ndarray, fold: int, swap: bool) -> Trial:
        settings = self.settings.model_copy(update={"views": (view,)})
        inputs = {
            "headlines": [_RECIPE, name, swap],
            "settings": settings.model_dump(),
            "encoder": open_encoder(self.settings).revision,
            "data": self._digest,
        }
        return Trial(name, inputs, partial(_run, self.labelled, settings, parts, fold, swap))

    @cached_property
    def _digest(self) -> str:
        columns = self.labelled.select("headline", "target", "party", "label", *SHARES)
        return hashlib.sha256(repr(columns.rows()).encode()).hexdigest()


def swapped_pairs(labelled: pl.DataFrame) -> list[Pair]:
    """Each target takes the commonest name of the largest other party, and the other targets the target's own."""
    groups = labelled.with_columns(party=pl.coalesce("party", "target"))
    names = groups.group_by("party").agg(pl.len(), pl.col("target").mode().min()).sort("len", "party", descending=True)
    swapped = []
    for pair, party in zip(pairs_of(labelled), groups["party"], strict=True):
        own = pair.text[slice(*pair.target[0])]
        rival = next((name for other, _, name in names.rows() if other != party), own)
        text, moved = rewrite(pair.text, dict.fromkeys(pair.target, rival) | dict.fromkeys(pair.others, own))
        swapped.append(
            Pair(text, tuple(map(moved.__getitem__, pair.target)), tuple(map(moved.__getitem__, pair.others)))
        )
    return swapped


def _run(labelled: pl.DataFrame, settings: HeadlineSettings, parts: np.ndarray, fold: int, swap: bool) -> pl.DataFrame:
    from hustings.headlines.training import train

    (view,), rows = settings.views, np.arange(len(labelled))
    chosen = rows[parts == "test"] if swap else rows[:0]
    swapped = swapped_pairs(labelled) if swap else []
    trained = train(
        pairs_of(labelled),
        labelled.select(SHARES).to_numpy(),
        parts,
        view,
        settings,
        seed=settings.seed + fold,
        extra=[swapped[row] for row in chosen],
    )
    return (
        pl.DataFrame(trained.probabilities, SHARES, orient="row")
        .with_columns(
            row=np.r_[rows, chosen], part=pl.Series([*parts, *["swapped"] * len(chosen)]), epoch=trained.epoch
        )
        .filter(pl.col("part").is_in(["validation", "test", "swapped"]))
    )
