"""How well units are found and coded."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from hustings.evaluation.bootstrap import Bootstrap, Row, Statistics
from hustings.scheme.codes import CODES
from hustings.scheme.scales import code_indices
from hustings.text.segment import segment
from hustings.text.splitter import Splitter, join_units

_BINS = 15


def sentence_metrics(systems: Mapping[str, pl.DataFrame], bootstrap: Bootstrap) -> Iterator[Row]:
    """Each frame holds the coded test units with their predictions, election, language, `seen` and `new_party`."""
    for system, units in systems.items():
        unseen = units.filter(~pl.col("seen"))
        subsets = {("sentences", "unseen"): unseen, ("sentences", "all"): units}
        subsets["sentences", "unseen_parties"] = unseen.filter("new_party")
        for language in unseen["language"].unique().sort():
            subsets["sentences_by_language", language] = unseen.filter(language=language)
        for (section, subset), chosen in subsets.items():
            elections = chosen["election"].unique().sort()
            labels = {"section": section, "subset": subset, "system": system}
            yield from bootstrap.rows(_coding(chosen, elections), elections, len(chosen), **labels)


def code_figures(units: pl.DataFrame) -> pl.DataFrame:
    """Precision, recall and F1 of each code that coders or the model used."""
    hand = units.group_by(code="cmp_code").agg(
        hand=pl.len(), right=(pl.col("cmp_code") == pl.col("predicted_code")).sum()
    )
    counts = hand.join(units.group_by(code="predicted_code").len("predicted"), on="code", how="full", coalesce=True)
    right = pl.col("right")
    return (
        counts.with_columns(pl.exclude("code").fill_null(0).cast(pl.Int64))
        .with_columns(
            precision=right / pl.col("predicted"),
            recall=right / pl.col("hand"),
            f1=2 * right / (pl.col("hand") + pl.col("predicted")),
        )
        .fill_nan(None)
    )


def boundary_metrics(documents: pl.DataFrame, splitter: Splitter, bootstrap: Bootstrap) -> Iterator[Row]:
    """`documents` holds each coded manifesto's election, language and `text`: a list of its hand-made units."""
    for system, learned in (("rules", None), ("rules_and_splitter", splitter)):
        counts = boundary_counts(documents, learned)

        def statistics(weights: np.ndarray, counts: np.ndarray = counts) -> dict[str, np.ndarray]:
            right, found, made = (weights @ counts).T
            return {"precision": right / found, "recall": right / made, "f1": 2 * right / (found + made)}

        labels = {"section": "boundaries", "subset": "coded", "system": system}
        yield from bootstrap.rows(statistics, documents["election"], int(counts[:, 2].sum()), **labels)


def boundary_counts(documents: pl.DataFrame, splitter: Splitter | None) -> np.ndarray:
    """For each manifesto, its units joined with spaces: the boundaries rightly found, those found, and the coders'."""
    counts = []
    for units, language in documents["text", "language"].rows():
        text, starts = join_units(units)
        found = set(segment(text, language, splitter)["start"][1:])
        counts.append((len(found & starts), len(found), len(starts)))
    return np.array(counts).reshape(-1, 3)


def _coding(units: pl.DataFrame, elections: pl.Series) -> Statistics:
    election = np.searchsorted(elections.to_numpy(), units["election"].to_numpy())
    hand, first, second, third = (
        code_indices(units[name]) for name in ("cmp_code", "predicted_code", "second_code", "third_code")
    )
    confidence = units["probability"].to_numpy()
    right = hand == first

    def totals(kind: np.ndarray, kinds: int, values: np.ndarray | None = None) -> np.ndarray:
        """One row an election and one column a kind."""
        return np.bincount(election * kinds + kind, values, len(elections) * kinds).reshape(-1, kinds)

    def statistics(weights: np.ndarray) -> dict[str, np.ndarray]:
        coded, predicted = weights @ totals(hand, len(CODES)), weights @ totals(first, len(CODES))
        hits = weights @ totals(hand, len(CODES), right)
        in_three = weights @ totals(hand, len(CODES), right | (hand == second) | (hand == third))
        gaps = weights @ totals(np.minimum(confidence * _BINS, _BINS - 1).astype(int), _BINS, confidence - right)
        n = coded.sum(axis=1)
        return {
            "accuracy": hits.sum(axis=1) / n,
            "top3": in_three.sum(axis=1) / n,
            # Over the codes that the coders or the model used, as scikit-learn has it.
            "macro_f1": np.nanmean(2 * hits / (coded + predicted), axis=1),
            "calibration_error": np.abs(gaps).sum(axis=1) / n,
        }

    return statistics
