import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.utils.flop_counter import FlopCounterMode
from transformers import DistilBertConfig

from hustings.encoding.encoder import Encoder
from hustings.encoding.pooled import Pooled
from hustings.encoding.token_merging import merge
from hustings.encoding.tuning import UNTUNED
from hustings.errors import HustingsError
from hustings.settings import EncodeSettings
from hustings.workspace.params import load_settings

TEXTS = ["Mend the pier.", "Open the port.", "No", "Pay the nurses more, and build a ferry for every island."]


def encoder(folder, precision="float32", merge_tokens=True):
    return Encoder(EncodeSettings(model=str(folder), precision=precision, max_tokens=64, merge_tokens=merge_tokens))


def test_the_nearest_tokens_merge():
    states = torch.tensor([[[0.0], [10.0], [1.0], [30.0], [12.0]]])
    merged, sizes = merge(states, torch.tensor([[3.0, 1, 1, 1, 1]]), 3)
    assert sorted(zip(merged.flatten().tolist(), sizes[0].tolist(), strict=True)) == [(0.25, 4), (11, 2), (30, 1)]


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(1, 4)), min_size=1, max_size=12), st.data())
def test_merging_keeps_the_weighted_sum_even_of_identical_tokens(tokens, data):
    values, sizes = torch.tensor(tokens).float().T[:, None]
    count = data.draw(st.integers(1, len(tokens)))
    merged, new_sizes = merge(values[..., None], sizes, count)
    assert new_sizes.shape == (1, count)
    assert new_sizes.min() >= 1
    assert new_sizes.sum() == sizes.sum()
    assert float((merged[..., 0] * new_sizes).sum()) == pytest.approx(float((values * sizes).sum()), abs=1e-4)


@pytest.mark.parametrize(
    ("precision", "cpu", "tolerance"), [("float16", "avx2", 0.02), ("int8", "avx2", 0.05), ("int8", "avx_vnni", 0.05)]
)
def test_each_precision_and_graph_merges_alike(tiny_encoder, tmp_path, monkeypatch, precision, cpu, tolerance):
    monkeypatch.setenv("HUSTINGS_CACHE", str(tmp_path))
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {cpu: True})
    found, exact = (encoder(tiny_encoder, one).encode(TEXTS).vectors for one in (precision, "float32"))
    np.testing.assert_allclose(found, exact, atol=tolerance)


def test_the_default_encoder_saves_a_fifth_and_keeps_its_vectors(root):
    one = Encoder(load_settings(root / "params.yaml").encode)
    lines = (root / "hustings/encoding/calibration.txt").read_text().splitlines()
    batches = [torch.tensor([encoding.ids]) for encoding in one.tokenizer.encode_batch(lines[::2])]
    module, vectors, work = Pooled(one.source.folder, UNTUNED), [], []
    for module.merge_tokens in (False, one.identity.merge_tokens):
        with FlopCounterMode(display=False) as counter:
            vectors.append(torch.cat([module(batch) for batch in batches]))
        work.append(counter.get_total_flops())
    assert work[1] < 0.8 * work[0]
    assert torch.cosine_similarity(*vectors).mean() > 0.985


def test_a_vector_does_not_depend_on_the_rest_of_its_batch(tiny_encoder):
    module, batch = Pooled(tiny_encoder, UNTUNED, merge_tokens=True), torch.arange(5, 53).reshape(2, 24)
    torch.testing.assert_close(module(batch)[1:], module(batch[1:]))


def test_another_encoder_merges_only_when_asked_and_able(tiny_encoder, tmp_path):
    assert not encoder(tiny_encoder, merge_tokens="auto").identity.merge_tokens
    assert encoder(tiny_encoder).identity.on_any_device().merge_tokens
    DistilBertConfig().save_pretrained(tmp_path)
    assert not encoder(tmp_path, merge_tokens="auto").identity.merge_tokens
    with pytest.raises(HustingsError, match="cannot be merged"):
        encoder(tmp_path)
