"""What changed between runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from hustings.monitor.snapshot import Run

_ABOUT = ("party_name", "election")
_MEASURES = ("rile_calibrated", "rile_text", "units")


def figures_over_time(runs: Sequence[Run]) -> pl.DataFrame:
    """The main figures each time that readers got other results. Those whose folder is gone are left out."""
    frames = [
        run.results.figures().with_columns(time=pl.lit(run.time).dt.convert_time_zone("UTC"), run=pl.lit(run.id))
        for run in runs
        if run.results and run.status != "unchanged"
    ]
    return pl.concat(frames) if frames else pl.DataFrame()


def moves(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    """Manifestos that were added, removed, moved or given other units, from two tables of positions."""
    old, new = (
        positions.select("manifesto_id", *_ABOUT, *(pl.col(name).alias(f"{name}_{side}") for name in _MEASURES))
        for positions, side in ((before, "before"), (after, "after"))
    )
    calibrated, text, units = (pl.col(f"{name}_before").ne_missing(pl.col(f"{name}_after")) for name in _MEASURES)
    name = pl.col("manifesto_id")
    return (
        new.join(old, on="manifesto_id", how="full", coalesce=True, validate="1:1")
        .select(
            name,
            *(pl.coalesce(column, f"{column}_right") for column in _ABOUT),
            pl.when(~name.is_in(old["manifesto_id"].implode()))
            .then(pl.lit("added"))
            .when(~name.is_in(new["manifesto_id"].implode()))
            .then(pl.lit("removed"))
            .when(calibrated | text)
            .then(pl.lit("moved"))
            .when(units)
            .then(pl.lit("resized"))
            .alias("change"),
            before="rile_calibrated_before",
            after="rile_calibrated_after",
            shift=pl.col("rile_calibrated_after") - pl.col("rile_calibrated_before"),
            text_shift=pl.col("rile_text_after") - pl.col("rile_text_before"),
            units_before="units_before",
            units_after="units_after",
        )
        .drop_nulls("change")
        .sort(pl.col("shift").abs(), name, descending=[True, False])
    )


def figure_changes(before: pl.DataFrame, after: pl.DataFrame) -> pl.DataFrame:
    both = before.join(after, on="figure", how="full", coalesce=True, suffix="_after", maintain_order="left_right")
    return both.select(
        "figure",
        before="value",
        after="value_after",
        change=pl.col("value_after") - pl.col("value"),
        n_before="n",
        n_after="n_after",
    )


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    """The dotted key and both values, wherever two nested mappings differ."""
    old, new = dict(_leaves(before)), dict(_leaves(after))
    return [(key, old.get(key), new.get(key)) for key in {**old, **new} if old.get(key) != new.get(key)]


def _leaves(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value
