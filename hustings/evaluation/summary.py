"""The figures as metrics.json holds them."""

from typing import Any

import polars as pl

_KEY = ("section", "subset", "system", "metric")
_HEADLINE = {
    "Accuracy on unseen sentences": ("sentences", "unseen", "hustings", "accuracy"),
    "RILE rho from the text alone": ("rile", "main", "rile_text", "rho"),
    "RILE rho after calibration": ("rile", "main", "rile_calibrated", "rho"),
    "CHES rho from the text alone": ("experts", "main", "rile_text", "rho"),
    "CHES rho after calibration": ("experts", "main", "rile_calibrated", "rho"),
}


def headline(figures: pl.DataFrame) -> dict[str, dict[str, Any]]:
    found = figures.rows_by_key(_KEY, named=True, unique=True)
    return {name: found[key] for name, key in _HEADLINE.items() if key in found}


def nested(figures: pl.DataFrame) -> dict[str, Any]:
    """By section, subset, system and metric, so that `dvc metrics diff` names each figure."""
    tree: dict[str, Any] = {"headline": headline(figures)}
    for (section, subset, system, metric), figure in figures.rows_by_key(_KEY, named=True, unique=True).items():
        tree.setdefault(section, {}).setdefault(subset, {}).setdefault(system, {})[metric] = figure
    return tree
