"""Set the training period apart. `align` and `train` read nothing else, so a later manifesto retrains nothing."""

import numpy as np
import polars as pl

from hustings.files.write import new_vectors
from hustings.params import Settings
from hustings.splitting.periods import splits
from schemas import files
from schemas.ingest import MANIFESTOS
from schemas.units import SPLITS, TRAINING_MANIFESTOS, TRAINING_UNITS, UNITS
from tasks.stage import start


def run(settings: Settings) -> None:
    manifestos, units = MANIFESTOS.read(), UNITS.read()
    assigned = SPLITS.write(splits(manifestos, units, settings.period, settings.split))
    training = TRAINING_MANIFESTOS.write(manifestos.join(assigned.filter(split="train"), on="manifesto_id"))
    chosen = units.with_row_index().join(training, on="manifesto_id", validate="m:1").sort("index")
    TRAINING_UNITS.write(chosen)
    vectors = np.load(files.VECTORS, mmap_mode="r")
    copy = new_vectors(files.TRAINING_VECTORS, len(chosen), vectors.shape[1])
    np.take(vectors, chosen["index"].to_numpy(), axis=0, out=copy, mode="clip")
    copy.flush()
    print(", ".join(f"{n} {name}" for name, n in assigned.group_by("split").agg(pl.len()).sort("split").rows()))


if __name__ == "__main__":
    start(run)
