"""`hustings experiment headlines`: the paper's comparison, our views, and whether the models read the headline."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from hustings.errors import HustingsError
from hustings.experiments.sweep import Setup, Trial
from hustings.experiments.tables import markdown, save, table
from hustings.headlines.corpus import read_corpus
from hustings.headlines.folds import draw_fold
from hustings.headlines.labelled import mixed_polarity, truth_of
from hustings.headlines.labels import LABELS, MEASURES, SHARES
from hustings.headlines.metrics import f1_scores
from hustings.headlines.settings import VIEWS, HeadlineSettings, View
from hustings.headlines.significance import corrected_t, mann_whitney
from hustings.headlines.trials import SWAPPED_FOLDS, Trials
from hustings.sources.origin import is_invented

FOLDS = 15
_PRIOR = "party alone"
# A party is left out in its turn if it has this share of the pairs.
_PARTY_SHARE = 0.075


def run(setup: Setup) -> str:
    corpus, settings, folds = read_corpus(setup.data), setup.settings.headlines, range(setup.runs or FOLDS)
    if (labelled := corpus.labelled).is_empty():
        raise HustingsError(f"{setup.data / 'headlines'} holds no labelled headlines.")
    trials, parties = Trials(labelled, settings), _parties(labelled)
    # Trials of one view stand together, since a process keeps one view's frozen layers.
    planned: dict[tuple[View, int, str], Trial] = {}
    views = setup.chosen(VIEWS)
    for view in views:
        planned |= {(view, fold, ""): trials.fold(view, fold) for fold in folds}
        planned |= {(view, 0, party): trials.without(view, party) for party in parties if view in settings.views}
    found = pl.concat(
        result.with_columns(system=pl.lit(view), run=pl.lit(fold), without=pl.lit(party))
        for (view, fold, party), result in zip(planned, setup.sweep.results(list(planned.values())), strict=True)
    )
    ours = _name(settings.views)
    groups = [*((view,) for view in views), ("marked", "masked"), settings.views]
    averages = {_name(group): group for group in groups if set(group) <= set(views)}
    facts = labelled.select("party").with_columns(
        truth=truth_of(labelled), mixed=mixed_polarity(labelled), row=pl.int_range(pl.len())
    )
    predictions = pl.concat(
        [*(_prior(labelled, settings, fold) for fold in folds), *(_average(found, *item) for item in averages.items())],
        how="vertical_relaxed",
    ).join(facts, on="row", validate="m:1", maintain_order="left")

    whole = predictions.filter(without="")
    test, mixed = _scores(whole.filter(part="test")), _scores(whole.filter(part="test", mixed=True))
    validation = (
        _scores(whole.filter(part="validation")).filter(column="macro").with_columns(column=pl.lit("validation"))
    )
    systems = [_PRIOR, *averages]
    comparisons = dict.fromkeys([("aware", "unaware"), (ours, "aware"), (ours, _PRIOR)])
    headlines, mixed_headlines = (rows["headline"].n_unique() for rows in (labelled, labelled.filter(facts["mixed"])))
    return save(
        setup.out,
        pl.concat(
            scores.with_columns(subset=pl.lit(subset))
            for subset, scores in {"test": test, "validation": validation, "mixed": mixed}.items()
        ),
        *(["The data is invented."] if is_invented(setup.data) else []),
        f"{headlines:,} headlines with {len(labelled):,} targets. {corpus.merged.summary() if corpus.merged else ''}",
        f"F1 on the test part, mean ± deviation over {len(folds)} folds, and macro-F1 on the validation part. "
        f"The settings choose {ours}. `{_PRIOR}` gives each party its commonest label in training.",
        table(pl.concat([test, validation]), systems, {}),
        *_tests(test, [pair for pair in comparisons if set(pair) <= set(systems) and pair[0] != pair[1]], settings),
        *(
            [f"Test pairs from the {mixed_headlines} headlines of mixed polarity.", table(mixed, systems, {})]
            if len(mixed)
            else []
        ),
        *_swaps(whole, list(averages)),
        *_left_out(predictions.filter(system=ours, part="test"), parties if ours in systems else []),
    )


def _name(views: Sequence[str]) -> str:
    return " + ".join(view for view in VIEWS if view in views)


def _parties(labelled: pl.DataFrame) -> list[str]:
    """Those that are large enough to test on, and leave half as many headlines again to train on."""
    headlines = labelled["headline"].n_unique()
    sizes = labelled.drop_nulls("party").group_by("party").agg(pl.len(), pl.n_unique("headline"))
    chosen = sizes.filter(pl.col("len") >= _PARTY_SHARE * len(labelled), pl.col("headline") < headlines * 2 / 3)
    return sorted(chosen["party"])


def _average(found: pl.DataFrame, name: str, views: Sequence[str]) -> pl.DataFrame:
    means = (
        found.filter(pl.col("system").is_in(views))
        .group_by("run", "without", "part", "row", maintain_order=True)
        .agg(pl.mean(*SHARES), pl.len())
        .filter(len=len(views))
    )
    best = pl.concat_list(SHARES).list.arg_max()
    return means.select("run", "without", "part", "row", system=pl.lit(name), predicted=best)


def _prior(labelled: pl.DataFrame, settings: HeadlineSettings, fold: int) -> pl.DataFrame:
    rows = labelled.with_columns(
        who=pl.coalesce("party", "target"),
        part=draw_fold(labelled["headline"], settings, fold),
        truth=truth_of(labelled),
    )
    commonest = pl.col("truth").filter(pl.col("part") == "train").mode().min()
    return rows.select(
        run=pl.lit(fold),
        without=pl.lit(""),
        part="part",
        row=pl.int_range(pl.len()),
        system=pl.lit(_PRIOR),
        predicted=commonest.over("who").fill_null(commonest),
    ).filter(pl.col("part") != "train")


def _f1(rows: pl.DataFrame) -> dict[str, float]:
    return f1_scores(rows["truth"].to_numpy(), rows["predicted"].to_numpy())


def _scores(predictions: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame(
        [
            (system, fold, measure, value)
            for (system, fold), rows in predictions.group_by("system", "run", maintain_order=True)
            for measure, value in _f1(rows).items()
        ],
        {"system": pl.String, "run": pl.Int64, "column": pl.String, "value": pl.Float64},
        orient="row",
    )


def _tests(scores: pl.DataFrame, comparisons: list[tuple[str, str]], settings: HeadlineSettings) -> list[str]:
    if not comparisons:
        return []
    if scores["run"].n_unique() < 2:
        return ["The tests need two folds or more."]
    wide, rows = scores.pivot("column", index=["system", "run"]).sort("run"), []
    ratio = settings.test / (1 - settings.test - settings.validation)
    for first, second in comparisons:
        better, worse = (wide.filter(system=system).select(MEASURES).to_numpy() for system in (first, second))
        rows += [
            [f"{first} over {second}", measure, f"{gain.mean():+.3f}", f"{p:.2g}", f"{corrected_t(gain, ratio):.2g}"]
            for measure, gain, p in zip(MEASURES, (better - worse).T, mann_whitney(better, worse), strict=True)
        ]
    header = ["Comparison", "F1", "Gain", "p, Mann-Whitney with FDR", "p, corrected paired t"]
    return ["One-sided tests.", markdown(header, rows)]


def _swaps(predictions: pl.DataFrame, systems: list[str]) -> list[str]:
    both = predictions.filter(part="swapped").join(predictions.filter(part="test"), on=["system", "run", "row"])
    rows = []
    for system in systems:
        own = both.filter(system=system)
        before, after = _f1(own.with_columns(predicted="predicted_right")), _f1(own)
        unchanged = np.mean(own["predicted"].to_numpy() == own["predicted_right"].to_numpy())
        rows.append([system, f"{before['macro']:.3f}", f"{after['macro']:.3f}", f"{unchanged:.1%}"])
    return [
        f"Each target renamed as a rival, in the test pairs of the first {SWAPPED_FOLDS} folds together.",
        markdown(["", "Macro-F1", "Renamed", "Predictions unchanged"], rows),
    ]


def _left_out(predictions: pl.DataFrame, parties: list[str]) -> list[str]:
    rows = []
    for party in parties:
        seen, unseen = predictions.filter(party=party, without=""), predictions.filter(without=party)
        counts = np.bincount(unseen["truth"], minlength=len(LABELS))
        constant = _f1(unseen.with_columns(predicted=int(counts.argmax())))
        rows.append([party, f"{len(unseen):,}", *(f"{f1['macro']:.3f}" for f1 in (_f1(seen), _f1(unseen), constant))])
    header = ["Party", "Pairs", "In training (all folds' test pairs)", "Left out", "Its commonest label"]
    return (
        ["Macro-F1 on a party whose headlines were all left out of training.", markdown(header, rows)] if rows else []
    )
