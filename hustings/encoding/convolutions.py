"""Rewrite a transformer's linear layers as convolutions, for a CPU that has no int8 instructions.

There, OpenVINO's int8 matrix product is no faster than float32, and its convolution is twice as fast. A convolution
wants channels before tokens, so states are turned before it and after it. Inside BERT's blocks they stay turned.
"""

from typing import Any

from torch import Tensor, nn

from hustings.encoding.source import BERT_FAMILIES


def as_convolutions(module: nn.Module) -> None:
    """In place. The module then computes the same, and can no longer be trained."""
    layer: Any
    for layer in list(filter(_is_bert_layer, module.modules())):
        layer.attention.self = _TurnedAttention(layer.attention.self)
        layer.intermediate.dense = nn.Sequential(_Turn(), _pointwise(layer.intermediate.dense))
        for end in (layer.attention.output, layer.output):
            end.dense = nn.Sequential(_pointwise(end.dense), _Turn())
    for name, child in list(module.named_modules()):
        if isinstance(child, nn.Linear):
            module.set_submodule(name, nn.Sequential(_Turn(), _pointwise(child), _Turn()))


def _is_bert_layer(module: Any) -> bool:
    try:
        return module.attention.self.config.model_type in BERT_FAMILIES
    except AttributeError:
        return False


def _pointwise(linear: nn.Linear) -> nn.Conv1d:
    convolution = nn.Conv1d(linear.in_features, linear.out_features, 1, device="meta")
    convolution.weight, convolution.bias = nn.Parameter(linear.weight[..., None], requires_grad=False), linear.bias
    return convolution


class _Turn(nn.Module):
    def forward(self, states: Tensor) -> Tensor:
        return states.transpose(1, 2)


class _TurnedAttention(nn.Module):
    """BERT's self-attention, whose result has channels first."""

    def __init__(self, attention: Any) -> None:
        super().__init__()
        self.projections = nn.ModuleList(map(_pointwise, (attention.query, attention.key, attention.value)))
        self.heads, self.scaling = attention.num_attention_heads, attention.scaling

    def forward(self, states: Tensor, attention_mask: Tensor | None = None, **_: object) -> tuple[Tensor, None]:
        turned = states.transpose(1, 2)
        query, key, value = (project(turned).unflatten(1, (self.heads, -1)) for project in self.projections)
        scores = query.transpose(2, 3) @ key * self.scaling
        weights = (scores if attention_mask is None else scores + attention_mask).softmax(dim=3)
        return (value @ weights.transpose(2, 3)).flatten(1, 2), None
