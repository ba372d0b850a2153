import pytest
import torch
import transformers

from hustings.encoding.convolutions import as_convolutions
from hustings.encoding.token_merging import merged_mean

SIZES = {"vocab_size": 50, "hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}


def transformer(kind):
    torch.manual_seed(0)
    # Weights this large make attention far from even.
    config = transformers.AutoConfig.for_model(kind, **SIZES, initializer_range=0.5)
    model = transformers.AutoModel.from_config(config).eval().requires_grad_(False)
    model.pooler = None
    return model


@pytest.mark.parametrize("kind", ["bert", "camembert", "roberta", "xlm-roberta", "distilbert", "mpnet"])
def test_convolutions_compute_what_the_linear_layers_did(kind):
    model, ids = transformer(kind), torch.arange(5, 45).reshape(2, 20)
    before = model(ids).last_hidden_state
    as_convolutions(model)
    assert not any(isinstance(one, torch.nn.Linear) for one in model.modules())
    torch.testing.assert_close(model(ids).last_hidden_state, before, atol=1e-3, rtol=0)


def test_a_merged_token_keeps_its_weight_in_attention():
    model, ids = transformer("xlm-roberta"), torch.arange(5, 45)[None]
    before = merged_mean(model, ids)
    as_convolutions(model)
    torch.testing.assert_close(merged_mean(model, ids), before, atol=1e-3, rtol=0)
