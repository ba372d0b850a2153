"""Refit the headline model on every label. No DVC stage: `hustings release` runs it, and no figure comes from it."""

import shutil

import numpy as np

from hustings.files.origin import Origin
from hustings.headlines.folds import enough_to_train
from hustings.headlines.saved import save_model
from hustings.params import Settings
from schemas import headlines


def run(settings: Settings) -> None:
    if not enough_to_train((labelled := headlines.LABELLED.read())["headline"]):
        # One from earlier data would pass for part of this release.
        shutil.rmtree(headlines.RELEASE, ignore_errors=True)
        return
    from hustings.headlines.fitting import fit

    invented = Origin.read(headlines.ORIGIN).invented
    model, _ = fit(labelled, np.full(len(labelled), "train"), settings.headlines, invented)
    save_model(model, headlines.RELEASE)
    print(f"The headline model is in {headlines.RELEASE.absolute()}. Use it with `hustings headlines --model`.")
