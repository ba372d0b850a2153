"""Intervals from resampling whole elections, whose manifestos share topics and often a coder."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from hustings.settings import EvaluateSettings

Row = dict[str, Any]
Statistics = Callable[[np.ndarray], Mapping[str, np.ndarray]]
"""From weights, with one row a resample and one column an item, to each metric's value in each resample."""


@dataclass(frozen=True)
class Bootstrap:
    settings: EvaluateSettings

    def rows(self, statistics: Statistics, elections: pl.Series, n: int, **labels: str) -> Iterator[Row]:
        """A row for each metric that is defined, with a 95% interval if there are two or more elections."""
        if elections.is_empty():
            return
        names, member = np.unique(elections.to_numpy(), return_inverse=True)
        generator = np.random.default_rng(self.settings.seed)
        draws = generator.multinomial(len(names), np.full(len(names), 1 / len(names)), self.settings.bootstrap)
        weights = np.vstack([np.ones(len(names)), draws])[:, member]
        with np.errstate(invalid="ignore", divide="ignore"):
            results = statistics(weights)
        for metric, values in results.items():
            if np.isfinite(values[0]):
                low = high = None
                if len(names) > 1:
                    low, high = np.quantile(values[np.isfinite(values)], [0.025, 0.975]).tolist()
                yield {**labels, "metric": metric, "value": float(values[0]), "low": low, "high": high, "n": n}


def mean(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    return (weights * values).sum(axis=1) / weights.sum(axis=1)


def pearson(weights: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    x, y = x - mean(weights, x)[:, None], y - mean(weights, y)[:, None]
    spread = mean(weights, x * x) * mean(weights, y * y)
    return mean(weights, x * y) / np.sqrt(np.where(spread > 1e-18, spread, np.nan))


def spearman(weights: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    def ranks(values: np.ndarray) -> np.ndarray:
        return weights @ ((values[:, None] < values) + 0.5 * (values[:, None] == values))

    return pearson(weights, ranks(x), ranks(y))
