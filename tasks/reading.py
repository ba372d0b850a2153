"""The unit encoder that `train` and `refit` give each network."""

from functools import partial

import numpy as np

from hustings.model.examples import Examples
from hustings.model.readers.base import TunedSizes
from hustings.model.readers.tuned import TunedReader
from hustings.model.readers.words import WordReader
from hustings.model.training import Reading
from hustings.settings import EncoderIdentity, UnitEncoderSettings
from schemas import files
from schemas.align import VOCABULARY


def reading(settings: UnitEncoderSettings, examples: Examples) -> Reading | None:
    if settings.kind == "words":
        words = VOCABULARY.read(), np.load(files.WORD_VECTORS)
        return Reading(partial(WordReader.of, examples.units, *words, settings.hidden), settings.words_learning_rate)
    if settings.kind == "tuned":
        encoder = EncoderIdentity.model_validate_json(files.ENCODER.read_bytes())
        sizes = TunedSizes(
            model=encoder.model, max_tokens=encoder.max_tokens, layers=settings.layers, rank=settings.rank
        )
        return Reading(partial(TunedReader, sizes), settings.tuned_learning_rate)
    return None
