from functools import partial

import numpy as np
import polars as pl
import pytest
import torch

from hustings.encoding.encoder import Encoder
from hustings.errors import HustingsError
from hustings.model.coding import code_document
from hustings.model.examples import Examples
from hustings.model.readers.base import TunedSizes
from hustings.model.readers.tuned import TunedReader
from hustings.model.readers.words import WordReader
from hustings.model.storage import load_network, save_network
from hustings.model.training import Reading, train
from hustings.settings import EncodeSettings

# The same words in both: only a reader that learns their order can tell them apart.
CODES = {"tax cut no": "504", "no tax cut": "401"}
UNITS = pl.DataFrame({"manifesto_id": "m", "text": list(CODES) * 8, "language": "en"}).with_columns(
    cmp_code=pl.col("text").replace(CODES)
)
MIXED = pl.DataFrame({"text": ["tax", "no tax cut no cut", "12", "cut unheard tax"], "language": "en"})

# On a GPU, a tuned encoder works in bfloat16.
ROUNDING = 0.03 if torch.cuda.is_available() else 0.002


def words(layer="lstm"):
    vocabulary = pl.DataFrame({"language": "en", "word": ["tax", "unused", "cut", "no"], "row": range(4)})
    return WordReader.of(UNITS, vocabulary, np.eye(4, dtype=np.float16), 8, layer)


@pytest.fixture(scope="module")
def tuned(tiny_encoder):
    return partial(TunedReader, TunedSizes(model=str(tiny_encoder), max_tokens=16, layers=1, rank=4))


@pytest.fixture(scope="module")
def frozen(tiny_encoder):
    encoder = Encoder(EncodeSettings(model=str(tiny_encoder), precision="float32", max_tokens=16))
    return lambda units: encoder.encode(units["text"].to_list()).vectors


def fit(settings, vectors, reading):
    changes = {"projection": 0, "context": 0, "top": 0, "dropout": 0, "window": 1, "epochs": 1, "learning_rate": 0.03}
    examples = Examples.of(pl.DataFrame({"manifesto_id": ["m"], "rile_hand": 0.0}), UNITS, vectors)
    return train(examples, settings.train.model_copy(update={**changes, "min_steps": 60}), reading=reading)


@pytest.mark.parametrize("kind", ["lstm", "cnn", "tuned"])
def test_a_units_vector_does_not_depend_on_its_batch(kind, tuned):
    reader = tuned() if kind == "tuned" else words(kind)
    together = reader(reader.tokenise(MIXED))
    alone = torch.cat([reader(reader.tokenise(one)) for one in MIXED.iter_slices(1)])
    torch.testing.assert_close(together, alone, rtol=0, atol=ROUNDING if torch.cuda.is_available() else 1e-5)


def test_the_word_reader_is_a_bidirectional_lstm():
    reader, oracle = words(), torch.nn.LSTM(4, 8, bidirectional=True)
    forward, backward = (lstm.state_dict() for lstm in reader.lstms)
    oracle.load_state_dict({**forward, **{f"{name}_reverse": value for name, value in backward.items()}})
    tokens = reader.tokenise(MIXED)
    assert tokens.to_list() == [[1], [3, 1, 2, 3, 2], [0], [2, 0, 1]]
    torch.testing.assert_close(reader(tokens)[3], oracle(reader.embedding(torch.tensor(tokens[3])))[1][0].flatten())


@pytest.mark.parametrize("kind", ["words", "tuned"])
def test_a_reader_learns_with_its_network_and_is_saved_with_it(kind, settings, tuned, frozen, tmp_path):
    new_reader, vectors = tuned if kind == "tuned" else words, frozen(UNITS)
    network = fit(settings, vectors, Reading(new_reader, 0.01))
    untrained = new_reader()
    assert not any(torch.equal(*pair) for pair in zip(network.reader.parameters(), untrained.parameters(), strict=True))
    save_network(network, tmp_path / "network")
    coding = code_document([load_network(tmp_path / "network")], vectors, UNITS["text"], "en")
    assert coding.units(1)["predicted_code"].equals(UNITS["cmp_code"])


def test_tuning_one_network_leaves_the_encoder_of_the_next_fold_untouched(settings, tuned, frozen):
    trained, fresh = fit(settings, frozen(UNITS), Reading(tuned, 0.01)).reader, tuned()
    with torch.no_grad():
        np.testing.assert_allclose(fresh(fresh.tokenise(MIXED)), frozen(MIXED), atol=ROUNDING)
        assert not np.allclose(trained(trained.tokenise(MIXED)), frozen(MIXED), atol=ROUNDING)


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 0.002), ("int8", 0.05)])
def test_the_encoder_with_a_readers_tuning_gives_its_vectors(tiny_encoder, precision, tolerance, tmp_path, monkeypatch):
    monkeypatch.setenv("HUSTINGS_CACHE", str(tmp_path))
    settings = EncodeSettings(model=str(tiny_encoder), precision=precision, max_tokens=16)
    # They share the cache, where none may find another's vectors.
    for depth, seed in [(None, 0), (1, 0), (1, 1)]:
        torch.manual_seed(seed)
        reader = TunedReader(TunedSizes(model=str(tiny_encoder), max_tokens=16, depth=depth, layers=1, rank=4))
        with torch.no_grad():
            for up in reader.up:
                up.normal_(std=0.1)
            expected = reader(reader.tokenise(MIXED))
        encoder = Encoder(settings, reader.tuning())
        encoded = encoder.encode(MIXED["text"].to_list(), cache=encoder.shared_cache)
        assert encoded.computed == len(MIXED)
        np.testing.assert_allclose(encoded.vectors, expected, atol=max(tolerance, ROUNDING))


def test_frozen_word_vectors_stay_as_they_are(settings, frozen):
    assert torch.equal(
        fit(settings, frozen(UNITS), Reading(words, 0)).reader.embedding.weight, words().embedding.weight
    )


def test_a_language_with_no_word_vectors_gets_no_position(settings, frozen):
    network = fit(settings, frozen(UNITS), Reading(words, 0.01))
    assert code_document([network], frozen(UNITS), UNITS["text"], "fi").summary(1)["units"] == 0


def test_more_layers_than_the_encoder_has_are_refused(tiny_encoder):
    with pytest.raises(HustingsError, match="has 2 layers"):
        TunedReader(TunedSizes(model=str(tiny_encoder), max_tokens=16, layers=3, rank=4))
