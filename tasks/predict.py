"""Code every unit with networks that never saw its manifesto."""

import numpy as np

from hustings.files.write import write_json
from hustings.model.stacking import stack
from hustings.model.storage import load_network
from hustings.params import Settings
from schemas import files
from schemas.ingest import MANIFESTOS
from schemas.predict import SENTENCES, SUMMARIES
from schemas.units import SPLITS, UNITS
from tasks.stage import start


def run(settings: Settings) -> None:
    splits = SPLITS.read().join(MANIFESTOS.read()["manifesto_id", "language"], on="manifesto_id", validate="1:1")
    folds = splits["fold"].drop_nulls().unique().sort().to_list()
    networks = {fold: [load_network(files.network(fold))] for fold in [None, *folds]}
    later = [None, *folds] if settings.predict.average_folds else [None]
    networks[None] = [networks[fold][0] for fold in later]
    stacked = stack(networks, UNITS.read(), np.load(files.VECTORS, mmap_mode="r"), splits)
    SENTENCES.write(stacked.units.join(splits, on="manifesto_id", validate="m:1"))
    SUMMARIES.write(stacked.documents)
    np.save(files.MEAN_VECTORS, stacked.mean_vectors)
    write_json({"folds": later, "temperature": stacked.temperature}, files.PREDICTOR)


if __name__ == "__main__":
    start(run)
