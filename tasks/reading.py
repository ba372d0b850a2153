"""Train one network for `train` or `refit`, with the unit encoder that the settings name."""

from functools import partial

import numpy as np

from hustings.model.examples import Examples
from hustings.model.network import Network
from hustings.model.readers.base import TunedSizes
from hustings.model.readers.tuned import TunedReader
from hustings.model.readers.words import WordReader
from hustings.model.training import Reading, train
from hustings.settings import EncoderIdentity, TrainSettings, UnitEncoderSettings
from schemas import files
from schemas.align import VOCABULARY


def trained(
    examples: Examples, settings: TrainSettings, encoder: UnitEncoderSettings, member: int, label: str
) -> Network:
    reading = None
    if encoder.kind == "words":
        words = VOCABULARY.read(), np.load(files.WORD_VECTORS)
        reading = Reading(partial(WordReader.of, examples.units, *words, encoder.hidden), encoder.words_learning_rate)
    if encoder.kind == "tuned":
        base = EncoderIdentity.model_validate_json(files.ENCODER.read_bytes())
        sizes = TunedSizes(
            model=base.model, max_tokens=base.max_tokens, depth=encoder.depth, layers=encoder.layers, rank=encoder.rank
        )
        reading = Reading(partial(TunedReader, sizes), encoder.tuned_learning_rate)
        settings = settings.model_copy(update={"epochs": encoder.tuned_epochs})
    return train(examples, settings, member, label, reading)
