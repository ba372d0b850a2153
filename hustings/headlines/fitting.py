"""Train a whole model, a network for each view, and say how it does on the test part."""

import numpy as np
import polars as pl

from hustings.headlines.encoder import open_encoder
from hustings.headlines.labelled import mixed_polarity, pairs_of, truth_of
from hustings.headlines.labels import SHARES
from hustings.headlines.metrics import f1_scores
from hustings.headlines.saved import Description, Model
from hustings.headlines.settings import Design, HeadlineSettings
from hustings.headlines.training import train


def fit(
    labelled: pl.DataFrame, parts: np.ndarray, settings: HeadlineSettings, invented: bool
) -> tuple[Model, np.ndarray]:
    """The model, and its probabilities for the validation and test pairs."""
    pairs, shares = pairs_of(labelled), labelled.select(SHARES).to_numpy()
    trained = {view: train(pairs, shares, parts, view, settings, settings.seed) for view in settings.views}
    design = settings.model_dump(include=set(Design.model_fields)) | {"encoder": open_encoder(settings).name}
    seen = labelled.filter(parts == "train")
    description = Description(
        design=Design.model_validate(design), headlines=seen["headline"].n_unique(), pairs=len(seen), invented=invented
    )
    model = Model(description, {view: one.weights for view, one in trained.items()})
    return model, np.mean([one.probabilities for one in trained.values()], axis=0)


def held_out_figures(labelled: pl.DataFrame, parts: np.ndarray, probabilities: np.ndarray) -> pl.DataFrame:
    test, truth = parts == "test", truth_of(labelled)
    subsets = {"validation": parts == "validation", "test": test, "test_mixed": test & mixed_polarity(labelled)}
    return pl.DataFrame(
        {"subset": subset, "measure": measure, "f1": value, "n": int(chosen.sum())}
        for subset, chosen in subsets.items()
        if chosen.any()
        for measure, value in f1_scores(truth[chosen], probabilities[chosen].argmax(axis=1)).items()
    )
