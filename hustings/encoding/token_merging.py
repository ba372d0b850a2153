"""Merge alike tokens in a transformer's upper layers, after Bolya et al. (2023), to save a quarter of its arithmetic.

A merged token is the mean of those that it stands for, and counts as that many in attention and in the text's mean.
Nothing depends on the other texts in a batch.
"""

from typing import Any

import torch
from torch import Tensor

# At so many twelfths of the way up, a text keeps `_FLOOR` tokens and this percentage of its length. The floor spares
# short texts, which cost little and would otherwise bear most of the error.
_KEPT = {4: 60, 6: 35, 8: 20}
_FLOOR = 7
# Only the mean is taken after the last feed-forward layer, so it needs very few.
_KEPT_LAST = 2
_FAR = 1e30


def merged_mean(transformer: Any, token_ids: Tensor) -> Tensor:
    """Close to the mean of the last layer's token vectors."""
    layers, length = transformer.encoder.layer, token_ids.shape[1]
    counts = {len(layers) * twelfths // 12: _FLOOR + length * kept // 100 for twelfths, kept in _KEPT.items()}
    counts[len(layers) - 1] = _KEPT_LAST
    states, sizes = transformer.embeddings(input_ids=token_ids), None
    for index, layer in enumerate(layers):
        states, _ = layer.attention(states, None if sizes is None else sizes.log().to(states.dtype)[:, None, None])
        if index in counts:
            sizes = torch.ones_like(token_ids, dtype=torch.float32) if sizes is None else sizes
            merged, sizes = merge(states.float(), sizes, torch.sym_min(counts[index], states.shape[1]))
            states = merged.to(states.dtype)
        states = layer.feed_forward_chunk(states)
    assert sizes is not None
    mean: Tensor = (states.float() * sizes[..., None]).sum(dim=1) / length
    return mean


def merge(states: Tensor, sizes: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Keep the `count` tokens that are least like any before them, and add each other one to the nearest of those."""
    squares = states.square().sum(dim=2)
    distances = squares[:, :, None] + squares[:, None] - 2 * torch.bmm(states, states.transpose(1, 2))
    # Ward's criterion: the variance that is lost by merging two.
    costs = distances / (1 / sizes[:, :, None] + 1 / sizes[:, None])
    places = torch.arange(states.shape[1], device=states.device)
    novelty = torch.where(places < places[:, None], costs, _FAR).amin(dim=2)
    kept = (novelty.topk(count).indices[..., None] == places).float()
    # A kept token stays its own nearest, even when another is the same.
    nearest = torch.bmm(kept, torch.where(places == places[:, None], -1.0, costs.clamp(min=0))).argmin(dim=1)
    members = (nearest[:, None] == torch.arange(count, device=states.device)[:, None]) * sizes[:, None]
    sizes = members.sum(dim=2)
    return torch.bmm(members / sizes[..., None], states), sizes
