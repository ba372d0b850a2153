"""Train the release model's networks on every manifesto that has labels. No evaluated figure comes from them."""

import zlib
from functools import partial

import numpy as np
import polars as pl

from hustings.model.coding import code_document
from hustings.model.examples import Examples
from hustings.model.readers.tuned import TunedReader
from hustings.model.storage import load_network, save_network
from hustings.params import Settings
from hustings.saved.merging import fit_untuning
from hustings.scheme.scales import agreement
from hustings.settings import TrainSettings, UnitEncoderSettings
from schemas import files
from schemas.ingest import MANIFESTOS
from schemas.score import RELEASE_CHECKS
from schemas.units import UNITS
from tasks.fan_out import fan_out
from tasks.reading import trained
from tasks.stage import start

_CHECKED = 40


def run(settings: Settings) -> None:
    # Each tuned network would need a pass through an encoder of its own.
    members = range(1 if settings.unit_encoder.kind == "tuned" else settings.release.networks)
    fan_out(partial(train_on_all, settings.train, settings.unit_encoder), members)
    examples, networks = _examples(), [load_network(files.release_network(member)) for member in members]
    if isinstance(reader := networks[0].reader, TunedReader):
        np.save(files.UNTUNING, fit_untuning(reader, examples))
    # By hash, so that nearly the same manifestos are checked after others have come.
    chosen = sorted(
        examples.documents.filter("coded").to_dicts(), key=lambda one: zlib.crc32(one["manifesto_id"].encode())
    )
    coded = []
    for one in chosen[:_CHECKED]:
        rows = slice(one["first"], one["first"] + one["length"])
        coding = code_document(networks, examples.vectors[rows], examples.units["text"][rows], one["language"])
        coded.append(examples.units[rows].hstack(coding.units(1)))
    RELEASE_CHECKS.write(pl.concat(coded).group_by("manifesto_id").agg(agreement()))


def train_on_all(settings: TrainSettings, encoder: UnitEncoderSettings, member: int) -> None:
    network = trained(_examples(), settings, encoder, member, f"Training release network {member + 1}")
    save_network(network, files.release_network(member))


def _examples() -> Examples:
    manifestos = MANIFESTOS.read()
    units = UNITS.read().join(manifestos["manifesto_id", "language"], on="manifesto_id", maintain_order="left")
    return Examples.of(manifestos, units, np.load(files.VECTORS, mmap_mode="r"))


if __name__ == "__main__":
    # Under its own name, since a Ray worker cannot find a function of `__main__`.
    from tasks import refit as stage

    start(stage.run)
