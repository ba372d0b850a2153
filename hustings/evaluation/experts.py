"""How well positions agree with the expert survey, and the other scales with their hand-coded values."""

from collections.abc import Iterator
from datetime import date
from functools import cache

import numpy as np
import polars as pl

from hustings.evaluation.bootstrap import Bootstrap, Row
from hustings.evaluation.positions import OURS, agreement, coverage, subsets, with_ablation
from hustings.scaling.anchored import QUESTIONS, Anchored, Basis, Profiles
from hustings.scaling.corpus import coded_shares, earlier_waves
from hustings.scaling.line import Line
from hustings.scaling.waves import match_waves
from hustings.scheme.dimensions import DIMENSIONS
from hustings.scheme.scales import shares_of

_OTHER_QUESTIONS = {"economic": "lrecon", "social": "galtan", "eu": "eu_position"}


def expert_metrics(
    documents: pl.DataFrame, experts: pl.DataFrame, ablation: pl.DataFrame, test_start: date, bootstrap: Bootstrap
) -> Iterator[Row]:
    """Scales that have learned from no expert score."""
    earlier = earlier_waves(documents, experts, test_start)

    def against(matched: pl.DataFrame, column: str, systems: list[str], **labels: str) -> Iterator[Row]:
        # The mean error needs the survey's range. A rising line leaves r and rho as they are.
        lines = {system: _onto_survey(earlier, system, column) for system in systems}
        on_range = all(line is not None for line in lines.values())
        moved = matched.with_columns(**lines) if on_range else matched
        return agreement(moved, column, systems, bootstrap, on_range, **labels)

    parts = {name: match_waves(chosen, experts) for name, chosen in subsets(documents.filter(split="test")).items()}
    systems = [*OURS, "left_right"]
    for subset in ("main", "with_repeats", "unseen_parties"):
        yield from against(
            parts[subset],
            "lrgen",
            [*systems, "rile_hand"] if parts[subset]["rile_hand"].count() else systems,
            section="experts",
            subset=subset,
        )
    yield from against(parts["main"], "lrgen", [*systems, "previous_rile"], section="experts", subset="with_previous")
    for system, column in _OTHER_QUESTIONS.items():
        yield from against(parts["main"], column, [system], section="experts", subset="other_questions")
    main, families = with_ablation(parts["main"], ablation)
    yield from agreement(main, "lrgen", families, bootstrap, False, section="ablation", subset="experts")


def anchored_metrics(
    documents: pl.DataFrame,
    vectors: np.ndarray,
    whitening: np.ndarray,
    experts: pl.DataFrame,
    test_start: date,
    bootstrap: Bootstrap,
) -> Iterator[Row]:
    """Expert-anchored scales, on waves that they were not fitted on. `vectors` is in the order of `documents`."""
    profiles = Profiles(shares_of(documents), vectors, documents["units"].to_numpy(), documents["language"].to_numpy())
    training = profiles[((documents["split"] == "train") & (documents["units"] > 0)).to_numpy()]
    earlier = earlier_waves(documents, experts, test_start).filter(pl.col("units") > 0)
    test = subsets(documents.with_row_index("row").filter(split="test"))["main"]
    matched = match_waves(test, experts.filter(pl.col("wave") >= test_start.year))
    for name, question in QUESTIONS.items():
        scored, fitted = matched.drop_nulls(name), earlier.drop_nulls(question.column)
        if scored.is_empty():
            continue
        labels = {"section": "anchored", "subset": "main"}
        yield from agreement(scored, question.column, [name], bootstrap, True, **labels)
        yield from coverage(scored, question.column, f"{name}_low", f"{name}_high", bootstrap, **labels, system=name)

        basis = Basis(question.topics, whitening, training)
        left_out = scored.with_columns(
            pl.Series(name, _without_own_party(scored, fitted, profiles, question.column, basis)).clip(*question.range)
        )
        yield from agreement(
            left_out, question.column, [name], bootstrap, True, section="anchored", subset="parties_left_out"
        )

        # The party's last score from before the test period: the surveys that the scale itself could learn from.
        known = experts.filter(pl.col("wave") < test_start.year).drop_nulls(question.column).sort("wave")
        previous = known.group_by("party").agg(previous_expert=pl.last(question.column))
        beside = scored.join(previous, on="party", maintain_order="left")
        yield from agreement(
            beside,
            question.column,
            [name, "previous_expert"],
            bootstrap,
            True,
            section="anchored",
            subset=f"{question.column}_with_previous",
        )


def dimension_metrics(documents: pl.DataFrame, units: pl.DataFrame, bootstrap: Bootstrap) -> Iterator[Row]:
    """Each scale against the same formula on the hand codes."""
    coded = subsets(documents.filter(split="test"))["coded"]
    shares = coded_shares(coded, units)
    for name, formula in DIMENSIONS.items():
        both, labels = coded.with_columns(by_hand=formula(shares)), {"section": "dimensions", "subset": "coded"}
        yield from agreement(both, "by_hand", [name], bootstrap, True, **labels)
        yield from coverage(both, "by_hand", f"{name}_low", f"{name}_high", bootstrap, **labels, system=name)


def _without_own_party(
    scored: pl.DataFrame, fitted: pl.DataFrame, profiles: Profiles, column: str, basis: Basis
) -> list[float]:
    def examples(rows: pl.DataFrame) -> tuple[Profiles, np.ndarray]:
        return profiles[rows["row"].to_numpy()], rows[column].to_numpy()

    penalty = Anchored.fit(*examples(fitted), fitted["party"].to_numpy(), basis).penalty

    @cache
    def without(party: str | None) -> Anchored:
        return Anchored.ridges(*examples(fitted.filter(pl.col("party").ne_missing(party))), basis, penalty)[0]

    known = set(fitted["party"])
    return [
        without(party if party in known else None).value(profiles[np.array([row])])[0]
        for party, row in scored["party", "row"].rows()
    ]


def _onto_survey(earlier: pl.DataFrame, system: str, column: str) -> pl.Expr | None:
    """The line that gives a scale the survey's mean and spread before the test period."""
    # One line serves every kind of RILE, so that their errors can be compared.
    x, y = earlier.select("rile_text" if "rile" in system else system, column).drop_nulls().to_numpy().reshape(-1, 2).T
    if len(x) < 3 or not x.std() or not y.std():
        return None
    line = Line.matching(x, y)
    return line.intercept + line.slope * pl.col(system)
