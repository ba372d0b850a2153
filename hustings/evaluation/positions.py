"""How well positions agree with hand-coded RILE."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import polars as pl

from hustings.evaluation.bootstrap import Bootstrap, Row, mean, pearson, spearman

OURS = ("rile_text", "rile_calibrated")


def agreement(
    documents: pl.DataFrame, truth: str, systems: Sequence[str], bootstrap: Bootstrap, errors: bool, **labels: str
) -> Iterator[Row]:
    """r and rho of each system, on the documents that have them all. With `errors`, the mean error too."""
    documents = documents.drop_nulls([truth, *systems])
    y = documents[truth].to_numpy()

    def figures(weights: np.ndarray, system: str) -> dict[str, np.ndarray]:
        x = documents[system].to_numpy()
        found = {"r": pearson(weights, x, y), "rho": spearman(weights, x, y)}
        return {**found, "mean_error": mean(weights, np.abs(x - y))} if errors else found

    def gain(weights: np.ndarray) -> dict[str, np.ndarray]:
        before, after = (figures(weights, system) for system in OURS)
        return {metric: after[metric] - before[metric] for metric in before}

    for system in systems:
        statistics = partial(figures, system=system)
        yield from bootstrap.rows(statistics, documents["election"], len(documents), **labels, system=system)
    if set(OURS) <= set(systems):
        yield from bootstrap.rows(gain, documents["election"], len(documents), **labels, system="calibrated_less_text")


def with_previous(documents: pl.DataFrame, dataset: pl.DataFrame) -> pl.DataFrame:
    """Add `previous_rile`, the party's last hand-coded RILE, and `new_party`, if it has no training manifesto."""
    columns = ["manifesto_id", "party", "election_date", "rile_hand"]
    known = pl.concat([documents.select(columns), dataset.select(columns)]).drop_nulls().unique("manifesto_id")
    return (
        documents.sort("election_date", "manifesto_id")
        .join_asof(
            known.select("party", "election_date", previous_rile="rile_hand").sort("election_date", "previous_rile"),
            on="election_date",
            by="party",
            allow_exact_matches=False,
            check_sortedness=False,
        )
        .with_columns(new_party=~(pl.col("split") == "train").any().over("party"))
    )


def subsets(test: pl.DataFrame) -> dict[str, pl.DataFrame]:
    main = test.filter(~pl.col("repeats_training"))
    return {
        "main": main,
        "with_repeats": test,
        "coded": main.filter("coded"),
        "raw_text": main.filter("raw_text"),
        "uncoded_languages": main.filter(~pl.col("language_trained")),
        "unseen_parties": main.filter("new_party"),
    }


def rile_metrics(documents: pl.DataFrame, ablation: pl.DataFrame, bootstrap: Bootstrap) -> Iterator[Row]:
    parts = subsets(documents.filter(split="test"))
    for subset, chosen in parts.items():
        yield from agreement(chosen, "rile_hand", OURS, bootstrap, True, section="rile", subset=subset)
        yield from _coverage(chosen, bootstrap, subset)
    reference = [*OURS, "previous_rile"]
    yield from agreement(parts["main"], "rile_hand", reference, bootstrap, True, section="rile", subset="with_previous")
    main, families = with_ablation(parts["main"], ablation)
    yield from agreement(main, "rile_hand", families, bootstrap, True, section="ablation", subset="rile")
    yield from _change(documents, bootstrap)
    yield from _ordering(parts["main"], bootstrap)


def with_ablation(documents: pl.DataFrame, ablation: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """Set a column for each rule family. Returns the systems to compare: the prior, each family, and all."""
    families = ablation["family"].unique().sort().to_list()
    if families:
        wide = ablation.pivot("family", index="manifesto_id", values="rile_calibrated")
        documents = documents.drop(families, strict=False).join(wide, "manifesto_id", "left", maintain_order="left")
    return documents, ["rile_text", *families, "rile_calibrated"]


def coverage(
    documents: pl.DataFrame, truth: str, low: str, high: str, bootstrap: Bootstrap, **labels: str
) -> Iterator[Row]:
    documents = documents.drop_nulls([truth, low])
    inside = documents.select(pl.col(truth).is_between(low, high)).to_series().to_numpy()
    width = (documents[high] - documents[low]).to_numpy()

    def statistics(weights: np.ndarray) -> dict[str, np.ndarray]:
        return {"coverage": mean(weights, inside), "width": mean(weights, width)}

    return bootstrap.rows(statistics, documents["election"], len(documents), **labels)


def _coverage(documents: pl.DataFrame, bootstrap: Bootstrap, subset: str) -> Iterator[Row]:
    for system, bound in zip(OURS, ("rile_text", "rile"), strict=True):
        labels = {"section": "intervals", "subset": subset, "system": system}
        yield from coverage(documents, "rile_hand", f"{bound}_low", f"{bound}_high", bootstrap, **labels)


def _change(documents: pl.DataFrame, bootstrap: Bootstrap) -> Iterator[Row]:
    """A party's move from its last manifesto here, both ends predicted, against its hand-coded move."""
    moves = (
        documents.sort("election_date", "manifesto_id")
        .with_columns(pl.col("rile_hand", *OURS).diff().over("party"), no_change=0.0)
        .filter(~pl.col("repeats_training"), split="test")
    )
    yield from agreement(moves, "rile_hand", [*OURS, "no_change"], bootstrap, True, section="change", subset="main")


def _ordering(documents: pl.DataFrame, bootstrap: Bootstrap) -> Iterator[Row]:
    """The share of pairs of parties at one election that are put in their hand-coded order."""
    documents = documents.select("election", "rile_hand", *OURS).drop_nulls()
    pairs = documents.join(documents, on="election").filter(pl.col("rile_hand") < pl.col("rile_hand_right"))
    for system in OURS:
        right = (pairs[system] < pairs[f"{system}_right"]).to_numpy()
        labels = {"section": "ordering", "subset": "main", "system": system}
        statistics = partial(lambda weights, right: {"pairs_in_order": mean(weights, right)}, right=right)
        yield from bootstrap.rows(statistics, pairs["election"], len(pairs), **labels)
