"""Figure 1 of the paper, from the unit vectors up."""

from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from hustings.model.cues import CUE_COUNT
from hustings.model.readers.base import Reader, ReaderSizes
from hustings.scheme.codes import CODES
from hustings.settings import Record


class Sizes(Record):
    vector: int
    projection: int
    """At 0 the unit's vector goes on as it is, without the cues."""
    context: int
    """The bi-LSTM's width each way. At 0 each unit is read alone."""
    top: int
    context_layer: Literal["lstm", "cnn"] = "lstm"
    reader: ReaderSizes | None = None


class Outputs(NamedTuple):
    """Logits and the representation h of each unit."""

    codes: Tensor
    polarity: Tensor
    codable: Tensor
    """Whether a coder would code the unit at all, as they do not with headings."""
    hidden: Tensor

    def pooled(self) -> Tensor:
        """Means over the codable units of each sequence: V_d = [y; h], followed by the three polarities."""
        weights = self.codable.detach().sigmoid().unsqueeze(-2) + 1e-6
        weights = weights / weights.sum(dim=-1, keepdim=True)
        parts = (self.codes.softmax(dim=-1), self.hidden, self.polarity.softmax(dim=-1))
        return torch.cat([(weights.to(part.dtype) @ part).squeeze(-2).float() for part in parts], dim=-1)


class Network(nn.Module):
    centre: Tensor
    scale: Tensor

    def __init__(self, sizes: Sizes, dropout: float = 0.0, reader: Reader | None = None) -> None:
        super().__init__()
        self.sizes, self.dropout, self.reader = sizes, dropout, reader
        self.register_buffer("centre", torch.zeros(sizes.vector))
        self.register_buffer("scale", torch.ones(sizes.vector))
        if sizes.projection:
            self.projection = nn.Linear(sizes.vector, sizes.projection)
            self.cues = nn.Linear(CUE_COUNT, sizes.projection, bias=False)
        unit = sizes.projection or sizes.vector
        if sizes.context and sizes.context_layer == "lstm":
            self.lstm = nn.LSTM(unit, sizes.context, batch_first=True, bidirectional=True)
        elif sizes.context:
            self.filters = nn.Conv1d(unit, 2 * sizes.context, kernel_size=3, padding=1)
        width = unit + 2 * sizes.context
        self.top = nn.Linear(width, sizes.top) if sizes.top else None
        self.output = nn.Linear(width + sizes.top, len(CODES) + 3 + 1)
        self.document = nn.Linear(len(CODES) + width + sizes.top, 1)
        nn.init.zeros_(self.document.weight)
        nn.init.zeros_(self.document.bias)

    def forward(self, vectors: Tensor, cues: Tensor) -> Outputs:
        """Both arguments are sequences of units in document order: (sequences, units, width)."""
        hidden = self._drop((vectors - self.centre.to(vectors.dtype)) / self.scale.to(vectors.dtype))
        if self.sizes.projection:
            hidden = self._drop(functional.gelu(self.projection(hidden) + self.cues(cues)))
        if self.sizes.context:
            around = self.lstm(hidden)[0] if self.sizes.context_layer == "lstm" else self.filters(hidden.mT).relu().mT
            hidden = torch.cat([hidden, self._drop(around.to(hidden.dtype))], dim=-1)
        if self.top is not None:
            hidden = torch.cat([hidden, self._drop(functional.gelu(self.top(hidden)))], dim=-1)
        codes, polarity, codable = self.output(hidden).float().split([len(CODES), 3, 1], dim=-1)
        return Outputs(codes, polarity, codable.squeeze(-1), hidden)

    def rile(self, pooled: Tensor) -> Tensor:
        """The document layer: RILE in [-1, 1] from V_d."""
        return self.document(pooled[..., :-3]).squeeze(-1).tanh()

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout from random bytes, eight to a draw. On a CPU, torch's own costs more than the layers around it."""
        if not (self.training and self.dropout):
            return values
        cut = min(round(256 * self.dropout), 255)
        draws = torch.empty(-(-values.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
        kept = draws.view(torch.uint8)[: values.numel()].view(values.shape) >= cut
        return values * (kept.to(values.dtype) * (256 / (256 - cut)))
