"""The encoder's first layers, pooled at the target and over the whole headline."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
import transformers
from torch import Tensor

from hustings.encoding.pooled import add_product
from hustings.encoding.source import BERT_FAMILIES
from hustings.errors import HustingsError
from hustings.headlines.settings import Design
from hustings.headlines.views import IDS, PADDING, ROLES, TARGET, TYPES


class Network(torch.nn.Module):
    """Gives the vector that a linear head reads. A batch is examples of one length, or padded with zeros."""

    def __init__(self, folder: Path, design: Design, dropout: float = 0, attention: str = "sdpa") -> None:
        super().__init__()
        config = transformers.AutoConfig.from_pretrained(folder)
        if config.model_type not in BERT_FAMILIES:
            raise HustingsError(
                f"headlines.encoder has to be of the kind {', '.join(BERT_FAMILIES)}: {design.encoder}."
            )
        if design.layers > config.num_hidden_layers:
            raise HustingsError(f"{design.encoder} has {config.num_hidden_layers} layers: lower headlines.layers.")
        config.num_hidden_layers = design.layers
        config.hidden_dropout_prob = config.attention_probs_dropout_prob = dropout
        transformer = transformers.AutoModel.from_pretrained(
            folder, config=config, dtype=torch.float32, add_pooling_layer=False, attn_implementation=attention
        )
        self.embeddings, self.layers = transformer.embeddings, transformer.encoder.layer
        self.pooling = design.pooling
        self.eval().requires_grad_(False)

    def forward(self, batch: Tensor) -> Tensor:
        return self.upper(self.lower(batch, 0), batch, 0, padded=False)

    def lower(self, batch: Tensor, depth: int, padded: bool = False) -> Tensor:
        """The tokens' states after `depth` layers."""
        states = self.embeddings(input_ids=batch[:, IDS], token_type_ids=batch[:, TYPES])
        return self._through(slice(depth), states, batch, padded)

    def upper(self, states: Tensor, batch: Tensor, depth: int, padded: bool = True) -> Tensor:
        """Carry on from the states after `depth` layers."""
        states = self._through(slice(depth, None), states, batch, padded).float()
        if self.pooling == "first":
            return states[:, 0]
        roles = batch[:, ROLES].unsqueeze(-1)
        chosen = [(roles == TARGET).float(), (roles != PADDING).float()]
        return torch.cat([(states * weights).sum(dim=1) / weights.sum(dim=1) for weights in chosen], dim=1)

    def _through(self, layers: slice, states: Tensor, batch: Tensor, padded: bool) -> Tensor:
        mask = (batch[:, ROLES] == PADDING)[:, None, None] * -1e4 if padded else None
        for layer in self.layers[layers]:
            dtype = layer.output.dense.weight.dtype
            states = layer(states.to(dtype), None if mask is None else mask.to(dtype))
        return states


def tuned_network(folder: Path, design: Design, weights: Mapping[str, np.ndarray]) -> Network:
    """The encoder with what training changed: whole tensors, or low-rank pairs that are added to them."""
    network = Network(folder, design)
    for name, parameter in network.named_parameters():
        module = name.removesuffix("weight")
        if name in weights:
            parameter.data = torch.tensor(weights[name]).float()
        elif f"{module}lora_A" in weights:
            add_product(parameter, weights[f"{module}lora_B"], weights[f"{module}lora_A"])
    return network


def choose_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
