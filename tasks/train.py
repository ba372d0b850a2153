"""Train a network on the whole training period, and one without each fold."""

from functools import partial

import numpy as np
import polars as pl

from hustings.model.examples import Examples
from hustings.model.storage import save_network
from hustings.params import Settings
from hustings.settings import TrainSettings, UnitEncoderSettings
from schemas import files
from schemas.units import TRAINING_MANIFESTOS, TRAINING_UNITS
from tasks.fan_out import fan_out
from tasks.reading import trained
from tasks.stage import start


def run(settings: Settings) -> None:
    fan_out(
        partial(train_without, settings.train, settings.unit_encoder),
        [None, *TRAINING_MANIFESTOS.read()["fold"].unique().sort()],
        # Tuned networks would share one GPU's memory.
        processes=1 if settings.unit_encoder.kind == "tuned" else None,
    )


def train_without(settings: TrainSettings, encoder: UnitEncoderSettings, fold: int | None) -> None:
    vectors = np.load(files.TRAINING_VECTORS, mmap_mode="r")
    examples = Examples.of(TRAINING_MANIFESTOS.read(), TRAINING_UNITS.read(), vectors)
    path = files.network(fold)
    chosen = examples.only(pl.col("fold").ne_missing(fold))
    member = 0 if fold is None else fold + 1
    save_network(trained(chosen, settings, encoder, member, f"Training {path.stem}"), path)


if __name__ == "__main__":
    # Under its own name, since a Ray worker cannot find a function of `__main__`.
    from tasks import train as stage

    start(stage.run)
