"""Place every manifesto from its text alone, and save the model that does so."""

import json

import numpy as np

from hustings.files.origin import Origin
from hustings.model.storage import load_network
from hustings.params import Settings
from hustings.saved.model import Description, Model, save_model
from hustings.saved.provenance import training_data
from hustings.scaling.anchored import whitening
from hustings.scaling.corpus import fit_placement, with_kinds
from hustings.settings import EncoderIdentity
from hustings.text.splitter import Splitter
from schemas import files
from schemas.ingest import MANIFESTOS
from schemas.link import EXPERTS
from schemas.predict import SUMMARIES
from schemas.scale import PLACED
from schemas.units import SPLITS, UNITS
from tasks.stage import start


def run(settings: Settings) -> None:
    units, vectors = UNITS.read(), np.load(files.MEAN_VECTORS)
    manifestos = MANIFESTOS.read().join(SPLITS.read(), on="manifesto_id", validate="1:1")
    documents = with_kinds(SUMMARIES.read().join(manifestos, on="manifesto_id", maintain_order="left"), units)
    even = whitening(np.load(files.TRAINING_VECTORS, mmap_mode="r"))
    placement = fit_placement(
        documents, vectors, even, units, EXPERTS.read(), settings.period.test_start, settings.scale.rile_from
    )
    PLACED.write(placement.place_manifestos(documents, vectors))
    np.save(files.WHITENING, even)

    predictor, origin = json.loads(files.PREDICTOR.read_bytes()), Origin.read(files.ORIGIN)
    networks = [load_network(files.network(fold)) for fold in predictor["folds"]]
    description = Description(
        encoder=EncoderIdentity.model_validate_json(files.ENCODER.read_bytes()),
        sizes=networks[0].sizes,
        networks=len(networks),
        temperature=predictor["temperature"],
        placement=placement,
        data=training_data(manifestos.filter(split="train"), units, origin, experts=bool(placement.anchored)),
    )
    save_model(Model(description, networks, Splitter.load(files.SPLITTER)), files.MODEL)


if __name__ == "__main__":
    start(run)
