import pytest

from hustings.headlines.corpus import read_corpus
from hustings.headlines.settings import HeadlineSettings


@pytest.fixture(scope="session")
def tiny(tiny_encoder):
    return HeadlineSettings(
        encoder=str(tiny_encoder),
        max_tokens=96,
        views=("masked",),
        stand_ins=("Juan", "Pedro"),
        layers=2,
        pooling="target",
        frozen_layers=1,
        rank=4,
        dropout=0,
        epochs=2,
        batch_size=16,
        learning_rate=0.01,
        soft_labels=True,
        precision="float32",
        validation=0.16,
        test=0.2,
        seed=0,
    )


@pytest.fixture(scope="session")
def labelled(root):
    return read_corpus(root / "sample").labelled


@pytest.fixture
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HUSTINGS_CACHE", str(tmp_path_factory.getbasetemp() / "headline-cache"))
