"""Monte Carlo folds, split by headline."""

import hashlib

import numpy as np
import polars as pl

from hustings.errors import HustingsError
from hustings.headlines.mentions import plain
from hustings.headlines.settings import HeadlineSettings

MIN_HEADLINES = 20


def enough_to_train(headlines: pl.Series) -> bool:
    return len(set(map(plain, headlines))) >= MIN_HEADLINES


def draw_fold(headlines: pl.Series, settings: HeadlineSettings, fold: int) -> np.ndarray:
    """`train`, `validation` or `test` for each row. The order of the rows has no bearing on it."""
    keys = [plain(headline) for headline in headlines]
    order = sorted(set(keys), key=lambda key: hashlib.sha256(f"{settings.seed} {fold} {key}".encode()).digest())
    if not enough_to_train(headlines):
        raise HustingsError(f"Training needs {MIN_HEADLINES} labelled headlines or more, and there are {len(order)}.")
    test, validation = (max(1, round(share * len(order))) for share in (settings.test, settings.validation))
    parts = dict.fromkeys(order, "train")
    parts |= dict.fromkeys(order[:test], "test") | dict.fromkeys(order[test : test + validation], "validation")
    return np.array([parts[key] for key in keys])
