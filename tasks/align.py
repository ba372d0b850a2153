"""Word vectors for each language, rotated onto English."""

import numpy as np
import polars as pl

from hustings.alignment.space import Report, shared_space
from hustings.params import Settings
from hustings.settings import AlignSettings
from hustings.workspace.layout import DATA
from schemas import files
from schemas.align import ALIGNMENT, VOCABULARY
from schemas.ingest import DICTIONARIES, VECTOR_FILES
from schemas.units import TRAINING_UNITS
from tasks.stage import start


def run(settings: Settings) -> None:
    vocabulary, vectors, reports = aligned(TRAINING_UNITS.read(), settings.align)
    VOCABULARY.write(vocabulary)
    ALIGNMENT.write_rows(reports)
    np.save(files.WORD_VECTORS, vectors)


def aligned(units: pl.DataFrame, settings: AlignSettings) -> tuple[pl.DataFrame, np.ndarray, list[Report]]:
    pretrained = {language: DATA / file for language, file, _ in VECTOR_FILES.read().rows()}
    return shared_space(units, pretrained, DICTIONARIES.read(), settings)


if __name__ == "__main__":
    start(run)
