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
        layer.intermediate.dense = _Pointwise(layer.intermediate.dense, turn_output=False)
        for end in (layer.attention.output, layer.output):
            end.dense = _Pointwise(end.dense, turn_input=False)
    for name, child in list(module.named_modules()):
        if isinstance(child, nn.Linear):
            module.set_submodule(name, _Pointwise(child))


def _is_bert_layer(module: Any) -> bool:
    try:
        return module.attention.self.config.model_type in BERT_FAMILIES
    except AttributeError:
        return False


class _Pointwise(nn.Module):
    """A linear layer as a convolution that is one token wide."""

    def __init__(self, linear: nn.Linear, turn_input: bool = True, turn_output: bool = True) -> None:
        super().__init__()
        self.turn_input, self.turn_output = turn_input, turn_output
        self.weight, self.bias = nn.Parameter(linear.weight[..., None], requires_grad=False), linear.bias

    def forward(self, states: Tensor) -> Tensor:
        states = nn.functional.conv1d(states.transpose(1, 2) if self.turn_input else states, self.weight, self.bias)
        return states.transpose(1, 2) if self.turn_output else states


class _TurnedAttention(nn.Module):
    """BERT's self-attention, whose result has channels first."""

    def __init__(self, attention: Any) -> None:
        super().__init__()
        linear = attention.query, attention.key, attention.value
        self.projections = nn.ModuleList(_Pointwise(one, turn_input=False, turn_output=False) for one in linear)
        self.heads, self.scaling = attention.num_attention_heads, attention.scaling

    def forward(self, states: Tensor, attention_mask: Tensor | None = None, **_: object) -> tuple[Tensor, None]:
        turned = states.transpose(1, 2)
        query, key, value = (project(turned).unflatten(1, (self.heads, -1)) for project in self.projections)
        scores = query.transpose(2, 3) @ key * self.scaling
        weights = (scores if attention_mask is None else scores + attention_mask).softmax(dim=3)
        return (value @ weights.transpose(2, 3)).flatten(1, 2), None
