"""The transformer and its pooling as one torch module: run as it is on a GPU, and converted to int8 for a CPU."""

from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class Pooled(torch.nn.Module):
    """The mean of the last layer's token vectors. A batch holds texts of one length, so there is no mask."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.transformer = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32)
        self.transformer.pooler = None
        self.eval().requires_grad_(False)

    def forward(self, token_ids: torch.Tensor) -> torch.Tensor:
        hidden: torch.Tensor = self.transformer(input_ids=token_ids).last_hidden_state
        return hidden.float().mean(dim=1)


def load_tokenizer(folder: Path) -> Tokenizer:
    """The tokeniser exactly as transformers builds it, in a form that loads without transformers."""
    tokenizer: Tokenizer = transformers.AutoTokenizer.from_pretrained(folder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
