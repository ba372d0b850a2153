import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from hustings.encoding.encoder import Encoder
from hustings.encoding.source import pinned
from hustings.errors import HustingsError
from hustings.settings import EncodeSettings

TEXTS = ["Mend the pier.", "Pay the nurses more.", "Open the port.", "No", "Mend the pier."]


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HUSTINGS_CACHE", str(tmp_path / "cache"))


def encoder(folder, precision="float32", max_tokens=64, **more):
    return Encoder(EncodeSettings(model=str(folder), precision=precision, max_tokens=max_tokens, **more))


def padded_mean(folder, texts, max_tokens=64):
    """The usual way: pad, mask and average."""
    batch = AutoTokenizer.from_pretrained(folder)(
        texts, padding=True, truncation=True, max_length=max_tokens, return_tensors="pt"
    )
    with torch.no_grad():
        hidden = AutoModel.from_pretrained(folder)(**batch).last_hidden_state
    mask = batch["attention_mask"][..., None]
    return ((hidden * mask).sum(1) / mask.sum(1)).numpy()


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 0.002), ("float16", 0.01), ("int8", 0.05)])
def test_vectors_match_padded_mean_pooling(tiny_encoder, precision, tolerance):
    vectors = encoder(tiny_encoder, precision).encode(TEXTS).vectors
    assert vectors.dtype == np.float16
    np.testing.assert_allclose(vectors, padded_mean(tiny_encoder, TEXTS), atol=tolerance)


def test_the_graph_for_a_cpu_without_int8_instructions_gives_the_same_vectors(tiny_encoder, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True})
    one = encoder(tiny_encoder, "int8")
    np.testing.assert_allclose(one.encode(TEXTS).vectors, padded_mean(tiny_encoder, TEXTS), atol=0.05)
    assert 'type="Convolution"' in (one.shared_cache.parent / "int8.xml").read_text()


def test_on_such_a_cpu_a_documents_mean_vector_is_that_of_float32(tiny_encoder, root, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True})
    lines = [line for line in (root / "sample/documents/harbour-workers.md").read_text().splitlines() if line]
    int8, exact = (encoder(tiny_encoder, one, 16).encode(lines).vectors.astype(float) for one in ("int8", "float32"))
    # Uncorrected, this is about 0.018.
    assert np.linalg.norm((int8 - exact).mean(axis=0)) < 0.008


def test_a_long_unit_is_cut_as_the_tokeniser_would_and_counted(tiny_encoder):
    encoded = encoder(tiny_encoder, max_tokens=10).encode(["No", "Pay the nurses more."])
    assert encoded.tokens.tolist() == [4, 19]
    assert encoded.truncated.tolist() == [False, True]
    np.testing.assert_allclose(
        encoded.vectors[1], padded_mean(tiny_encoder, ["Pay the nurses more."], 10)[0], atol=0.002
    )


def test_the_cache_is_keyed_by_content_and_encoder(tiny_encoder, tmp_path):
    def computed(one, texts):
        return one.encode(texts, cache=one.shared_cache).computed

    assert computed(encoder(tiny_encoder), TEXTS) == 4
    moved = shutil.copytree(tiny_encoder, tmp_path / "moved")
    assert computed(encoder(moved), ["• Mend  the pier.", "Close the port."]) == 1
    assert computed(encoder(moved, max_tokens=32), TEXTS) == 4
    assert computed(encoder(moved, merge_tokens=True), TEXTS) == 4
    (moved / "config.json").write_text((moved / "config.json").read_text().replace('"gelu"', '"relu"'))
    assert computed(encoder(moved), TEXTS) == 4


def test_the_cache_survives_a_kill(tiny_encoder):
    one, total = encoder(tiny_encoder), 40_000
    texts = f"[''.join(chr(97 + int(digit)) for digit in str(n)) * 3 for n in range({total})]"
    script = (
        "from hustings.encoding.encoder import *;"
        f"e = Encoder(EncodeSettings(model={str(tiny_encoder)!r}, precision='float32', max_tokens=64));"
        f"e.encode({texts}, cache=e.shared_cache)"
    )

    def stored():
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(one.shared_cache)) as database:
            return database.execute("SELECT count(*) FROM vectors").fetchone()[0]
        return 0

    with subprocess.Popen([sys.executable, "-c", script]) as process:
        while not stored() and process.poll() is None:
            time.sleep(0.01)
        os.kill(process.pid, signal.SIGKILL)
    kept = stored()
    assert 0 < kept < total
    assert one.encode(eval(texts), cache=one.shared_cache).computed == total - kept


def test_a_folder_is_pinned_to_its_present_content(tiny_encoder):
    first = pinned(str(tiny_encoder))
    assert first == pinned(f"{tiny_encoder}@stale") == f"{tiny_encoder}@{encoder(first).identity.revision}"


def test_a_damaged_cache_is_named(tiny_encoder):
    one = encoder(tiny_encoder)
    one.shared_cache.write_text("no database" * 100)
    with pytest.raises(HustingsError, match="safe to delete"):
        one.encode(TEXTS, cache=one.shared_cache)


def test_a_wrong_encoder_is_named(tiny_encoder, tmp_path):
    with pytest.raises(HustingsError, match=r"has no config\.json"):
        encoder(tmp_path)
    with pytest.raises(HustingsError, match="is no folder here"):
        encoder(tmp_path / "missing")
    with pytest.raises(HustingsError, match="is no folder here"):
        encoder("~nobody-has-this-name/encoder")
    with pytest.raises(HustingsError, match="510 tokens at most"):
        encoder(tiny_encoder, max_tokens=600)
