"""Assign whole manifestos to periods and folds. No code or score is looked at."""

import random

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from hustings.errors import HustingsError
from hustings.settings import PeriodSettings, SplitSettings
from hustings.splitting.repeats import overlaps


def splits(
    manifestos: pl.DataFrame, units: pl.DataFrame, period: PeriodSettings, settings: SplitSettings
) -> pl.DataFrame:
    """Each manifesto's `split`, its `fold` in the training period, and later whether it `repeats_training`."""
    when = pl.col("election_date")
    manifestos = manifestos.join(units.group_by("manifesto_id").len(), on="manifesto_id", validate="1:1").with_columns(
        split=pl.when(when < period.test_start)
        .then(pl.lit("train"))
        .when(when <= period.test_end)
        .then(pl.lit("test"))
        .otherwise(pl.lit("new"))
    )
    training = manifestos.filter(split="train").sort("manifesto_id")
    in_training = training["manifesto_id"].implode()
    repeats = overlaps(units).filter(pl.col("share") >= settings.near_duplicate, pl.col("other_id").is_in(in_training))
    folds = _folds(training, repeats.filter(pl.col("manifesto_id").is_in(in_training)), settings)
    if folds is None:
        raise HustingsError(
            f"Training needs two or more different coded manifestos from before {period.test_start}, and the data "
            f"folder has {training['coded'].sum()}. Add some, or move period.test_start. To score documents without "
            "training, use `hustings analyze`."
        )
    return manifestos.join(training.select("manifesto_id", fold=folds), on="manifesto_id", how="left").select(
        "manifesto_id",
        "split",
        "fold",
        repeats_training=(pl.col("split") != "train") & pl.col("manifesto_id").is_in(repeats["manifesto_id"].implode()),
    )


def _folds(training: pl.DataFrame, repeats: pl.DataFrame, settings: SplitSettings) -> pl.Series | None:
    """Near-duplicates share a fold. So do the manifestos of one election, unless there is only one coded election.

    An election's manifestos share topics and often a coder, so splitting it would make the stacked predictions, and
    the intervals that rest on them, look better than those for a later election.
    """
    if training.is_empty():
        return None
    row = {manifesto: index for index, manifesto in enumerate(training["manifesto_id"])}
    twins = [(row[one], row[other]) for one, other in repeats.select("manifesto_id", "other_id").rows()]
    first = training.with_row_index().select(pl.first("index").over("election")).to_series()
    for pairs in ([*twins, *enumerate(first)], twins):
        ends = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
        _, group = connected_components(coo_array((np.ones(len(pairs)), ends), shape=(len(row), len(row))))
        grouped = training.with_columns(group=group)
        if (coded_groups := grouped.filter("coded")["group"].n_unique()) >= 2:
            return _deal(grouped, min(settings.folds, coded_groups), settings.seed)
    return None


def _deal(grouped: pl.DataFrame, folds: int, seed: int) -> pl.Series:
    """Give each group, largest first, to the fold that has least of its language so far."""
    groups = (
        grouped.group_by("group", maintain_order=True)
        .agg(pl.col("coded").any(), pl.col("language").mode().min(), pl.col("len").sum())
        .rows()
    )
    random.Random(seed).shuffle(groups)
    held: dict[tuple[bool, str | None], np.ndarray] = {}
    fold_of = {}
    for group, coded, language, size in sorted(groups, key=lambda group: -group[3]):
        of_language = held.setdefault((coded, language), np.zeros(folds))
        of_all = held.setdefault((coded, None), np.zeros(folds))
        fold_of[group] = fold = int(np.lexsort((of_all, of_language))[0])
        of_language[fold] += size
        of_all[fold] += size
    return grouped["group"].replace_strict(fold_of, return_dtype=pl.Int64)
