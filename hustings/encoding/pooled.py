"""The transformer and its pooling as one torch module: run as it is on a GPU, and converted to int8 for a CPU."""

from pathlib import Path

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from hustings.encoding.token_merging import merged_mean
from hustings.encoding.tuning import Tuning

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Pooled(torch.nn.Module):
    """The mean of the last layer's token vectors. A batch holds texts of one length, so there is no mask."""

    def __init__(self, folder: Path, tuning: Tuning, merge_tokens: bool = False) -> None:
        super().__init__()
        config = transformers.AutoConfig.from_pretrained(folder)
        self.merge_tokens = merge_tokens
        config.num_hidden_layers = min(tuning.depth or config.num_hidden_layers, config.num_hidden_layers)
        self.transformer = transformers.AutoModel.from_pretrained(folder, config=config, dtype=torch.float32)
        self.transformer.pooler = None
        self.eval().requires_grad_(False)
        for name, (up, down) in tuning.factors.items():
            add_product(self.transformer.get_parameter(name), up, down)

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        if self.merge_tokens:
            return merged_mean(self.transformer, token_ids)
        hidden: torch.Tensor = self.transformer(input_ids=token_ids).last_hidden_state
        return hidden.float().mean(dim=1)


def add_product(weight: torch.Tensor, up: np.ndarray, down: np.ndarray) -> None:
    weight.data = weight + torch.tensor(up).float() @ torch.tensor(down).float()


def load_tokenizer(folder: Path) -> Tokenizer:
    """The tokeniser exactly as transformers builds it, in a form that loads without transformers."""
    tokenizer: Tokenizer = transformers.AutoTokenizer.from_pretrained(folder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
