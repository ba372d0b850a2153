"""The transformer with a low-rank change to the linear layers of its top blocks (Hu et al. 2021).

Every fold's network holds its own change, and all of them share the one pretrained transformer.
"""

from functools import cache, partial

import polars as pl
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from hustings.encoding.source import locate
from hustings.encoding.tuning import Tuning
from hustings.errors import HustingsError
from hustings.model.readers.base import Reader, TunedSizes, in_batches
from hustings.text.clean import wording

_BATCH_TOKENS = 12_288


class TunedReader(Reader):
    sizes: TunedSizes

    def __init__(self, sizes: TunedSizes) -> None:
        super().__init__()
        transformer = _pretrained(sizes.model, sizes.depth)
        self.sizes, self.width = sizes, transformer.get_input_embeddings().embedding_dim  # type: ignore[operator]
        self._names = _top_weights(transformer, sizes)
        shapes = [transformer.get_parameter(name).shape for name in self._names]
        self.down = nn.ParameterList(torch.randn(sizes.rank, inputs) / inputs**0.5 for _, inputs in shapes)
        self.up = nn.ParameterList(torch.zeros(outputs, sizes.rank) for outputs, _ in shapes)

    def tokenise(self, units: pl.DataFrame) -> pl.Series:
        tokenizer = _tokenizer(self.sizes.model)
        tokenizer.enable_truncation(self.sizes.max_tokens)
        return pl.concat(
            pl.Series([one.ids for one in tokenizer.encode_batch_fast(list(map(wording, part["text"])))])
            for part in units.iter_slices(4096)
        )

    def forward(self, tokens: pl.Series) -> Tensor:
        """Only the transformer runs on a GPU: the layers above it are too small to gain."""
        transformer = _pretrained(self.sizes.model, self.sizes.depth)
        weights = {}
        for name, up, down in zip(self._names, self.up, self.down, strict=True):
            weight = transformer.get_parameter(name)
            weights[name] = (weight + up.to(weight.device) @ down.to(weight.device)).to(weight.dtype)
        return in_batches(partial(_read, transformer, weights), tokens, _BATCH_TOKENS).cpu()

    def tuning(self) -> Tuning:
        factors = [
            (up.detach().half().numpy(), down.detach().half().numpy())
            for up, down in zip(self.up, self.down, strict=True)
        ]
        return Tuning(self.sizes.depth, dict(zip(self._names, factors, strict=True)))

    def optimiser(self, learning_rate: float) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), learning_rate, fused=True)


def _read(transformer: nn.Module, weights: dict[str, Tensor], ids: Tensor, lengths: Tensor) -> Tensor:
    device = next(transformer.parameters()).device
    mask = (torch.arange(ids.shape[1]) < lengths[:, None]).to(device)
    inputs = {"input_ids": ids.to(device), "attention_mask": mask.long()}
    hidden: Tensor = torch.func.functional_call(transformer, weights, kwargs=inputs).last_hidden_state
    return (hidden.float() * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)


@cache
def _pretrained(model: str, depth: int | None) -> nn.Module:
    from hustings.encoding.pooled import Pooled

    # Loading draws random numbers, and only the first reader in a process loads.
    with torch.random.fork_rng(devices=[]):
        transformer: nn.Module = Pooled(locate(model).folder, Tuning(depth, {})).transformer
    return transformer.to("cuda", torch.bfloat16) if torch.cuda.is_available() else transformer


@cache
def _tokenizer(model: str) -> Tokenizer:
    from hustings.encoding.pooled import load_tokenizer

    return load_tokenizer(locate(model).folder)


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
