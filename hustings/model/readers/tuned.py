"""The transformer with a low-rank change to the linear layers of its top blocks (Hu et al. 2021).

Every fold's network holds its own change, and all of them share the one pretrained transformer.
"""

from functools import cache

import polars as pl
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from hustings.encoding.source import locate
from hustings.errors import HustingsError
from hustings.model.readers.base import Reader, TunedSizes
from hustings.text.clean import wording


class TunedReader(Reader):
    sizes: TunedSizes
    batch_tokens = 8192

    def __init__(self, sizes: TunedSizes) -> None:
        super().__init__()
        transformer, _ = _pretrained(sizes.model)
        self.sizes, self.width = sizes, transformer.get_input_embeddings().embedding_dim  # type: ignore[operator]
        self._names = _top_weights(transformer, sizes)
        shapes = [transformer.get_parameter(name).shape for name in self._names]
        self.down = nn.ParameterList(torch.randn(sizes.rank, inputs) / inputs**0.5 for _, inputs in shapes)
        self.up = nn.ParameterList(torch.zeros(outputs, sizes.rank) for outputs, _ in shapes)

    def tokenise(self, units: pl.DataFrame) -> pl.Series:
        _, tokenizer = _pretrained(self.sizes.model)
        tokenizer.enable_truncation(self.sizes.max_tokens)
        return pl.concat(
            pl.Series([one.ids for one in tokenizer.encode_batch_fast(list(map(wording, part["text"])))])
            for part in units.iter_slices(4096)
        )

    def read(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """Only the transformer runs on a GPU: the layers above it are too small to gain."""
        transformer, _ = _pretrained(self.sizes.model)
        device = next(transformer.parameters()).device
        weights = {
            name: transformer.get_parameter(name) + up.to(device) @ down.to(device)
            for name, up, down in zip(self._names, self.up, self.down, strict=True)
        }
        mask = (torch.arange(ids.shape[1]) < lengths[:, None]).to(device)
        inputs = {"input_ids": ids.to(device), "attention_mask": mask.long()}
        with torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda"):
            hidden = torch.func.functional_call(transformer, weights, kwargs=inputs).last_hidden_state
        return (hidden.float() * mask[..., None]).sum(dim=1).cpu() / lengths[:, None]

    def optimiser(self, learning_rate: float) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), learning_rate)


@cache
def _pretrained(model: str) -> tuple[nn.Module, Tokenizer]:
    from hustings.encoding.pooled import Pooled, load_tokenizer

    folder = locate(model).folder
    # Loading draws random numbers, and only the first reader in a process loads.
    with torch.random.fork_rng(devices=[]):
        return Pooled(folder).transformer.to("cuda" if torch.cuda.is_available() else "cpu"), load_tokenizer(folder)


def _top_weights(transformer: nn.Module, sizes: TunedSizes) -> list[str]:
    stacks = {name: module for name, module in transformer.named_modules() if isinstance(module, nn.ModuleList)}
    stack, blocks = max(stacks.items(), key=lambda item: len(item[1]))
    if sizes.layers > len(blocks):
        raise HustingsError(f"The encoder {sizes.model} has {len(blocks)} layers: lower unit_encoder.layers.")
    return [
        f"{stack}.{index}.{name}.weight"
        for index in range(len(blocks) - sizes.layers, len(blocks))
        for name, module in blocks[index].named_modules()
        if isinstance(module, nn.Linear)
    ]
