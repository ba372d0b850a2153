"""Refit the model on all of the data. No DVC stage: it runs on request, and no published figure comes from it."""

import json
from dataclasses import replace
from functools import partial

import numpy as np

from hustings.model.examples import Examples
from hustings.model.network import Network
from hustings.model.training import train
from hustings.saved.card import model_card
from hustings.saved.model import load_model, save_model
from hustings.saved.provenance import training_data
from hustings.settings import Settings, TrainSettings
from schemas import files
from schemas.evaluate import FIGURES
from schemas.ingest import MANIFESTOS
from schemas.units import UNITS
from tasks.fan_out import fan_out


def run(settings: Settings) -> None:
    chronological, origin = load_model(files.MODEL), json.loads(files.ORIGIN.read_bytes())
    networks = fan_out(partial(train_on_all, settings.train), range(settings.release.networks))
    data = training_data(
        MANIFESTOS.read(), UNITS.read(), origin, experts=bool(chronological.description.placement.anchored)
    )
    description = chronological.description.model_copy(update={"networks": len(networks), "data": data})
    save_model(replace(chronological, description=description, networks=networks), files.RELEASE)
    (files.RELEASE / "README.md").write_text(model_card(description, FIGURES.read(), settings.period), encoding="utf-8")


def train_on_all(settings: TrainSettings, member: int) -> Network:
    examples = Examples.of(MANIFESTOS.read(), UNITS.read(), np.load(files.VECTORS, mmap_mode="r"))
    return train(examples, settings, member, label=f"Training network {member + 1}")
