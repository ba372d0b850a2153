"""Word vectors for each language, rotated onto English."""

import numpy as np

from hustings.alignment.space import shared_space
from hustings.params import Settings
from hustings.workspace.layout import DATA
from schemas import files
from schemas.align import ALIGNMENT, VOCABULARY
from schemas.ingest import DICTIONARIES, VECTOR_FILES
from schemas.units import TRAINING_UNITS
from tasks.stage import start


def run(settings: Settings) -> None:
    pretrained = {language: DATA / file for language, file, _ in VECTOR_FILES.read().rows()}
    vocabulary, vectors, report = shared_space(TRAINING_UNITS.read(), pretrained, DICTIONARIES.read(), settings.align)
    VOCABULARY.write(vocabulary)
    ALIGNMENT.write(report)
    np.save(files.WORD_VECTORS, vectors)


if __name__ == "__main__":
    start(run)
