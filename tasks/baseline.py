"""The paper's averaged-embedding baseline, on the same split."""

import numpy as np
import polars as pl

from hustings.alignment.space import average_words
from hustings.model.examples import Examples
from hustings.model.stacking import stack
from hustings.model.training import train
from hustings.params import Settings
from schemas import files
from schemas.align import VOCABULARY
from schemas.ingest import HAND_UNITS
from schemas.predict import BASELINE
from schemas.units import TRAINING_MANIFESTOS
from tasks.stage import start


def run(settings: Settings) -> None:
    units, vocabulary, words = HAND_UNITS.read(), VOCABULARY.read(), np.load(files.WORD_VECTORS)
    manifestos = TRAINING_MANIFESTOS.read()
    training = units.join(manifestos, on="manifesto_id", how="semi", maintain_order="left")
    examples = Examples.of(manifestos, training, average_words(training, vocabulary, words))
    network = train(examples, settings.baseline, label="Training the baseline")
    test = units.filter(pl.col("election_date").is_between(settings.period.test_start, settings.period.test_end))
    if test.is_empty():
        BASELINE.write_rows([])
        return
    splits = test.unique("manifesto_id").select("manifesto_id", "language", fold=None)
    BASELINE.write(stack({None: [network]}, test, average_words(test, vocabulary, words), splits, temperature=1).units)


if __name__ == "__main__":
    start(run)
