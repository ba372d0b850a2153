"""What the readers share: batches of units of about one length."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Annotated, Literal

import numpy as np
import polars as pl
import torch
from pydantic import Field
from torch import Tensor, nn

from hustings.settings import Record


class WordSizes(Record):
    layer: Literal["lstm", "cnn"]
    hidden: int
    words: int
    dimensions: int
    spelling: int
    """The vocabulary's length in bytes."""


class TunedSizes(Record):
    layer: Literal["tuned"] = "tuned"
    model: str
    max_tokens: int
    depth: int | None = None
    """How many of the encoder's layers are kept, if not all."""
    layers: int
    rank: int


ReaderSizes = Annotated[WordSizes | TunedSizes, Field(discriminator="layer")]


class Reader(nn.Module, ABC):
    sizes: WordSizes | TunedSizes
    width: int

    @abstractmethod
    def tokenise(self, units: pl.DataFrame) -> pl.Series:
        """A list of one or more ids for each unit, from its `text` and `language`."""

    @abstractmethod
    def forward(self, tokens: pl.Series) -> Tensor:
        """A vector for each list of ids."""

    @abstractmethod
    def optimiser(self, learning_rate: float) -> torch.optim.Optimizer:
        """For the parameters that start from pretrained values."""

    def knows(self, language: str) -> bool:
        return True


def in_batches(read: Callable[[Tensor, Tensor], Tensor], tokens: pl.Series, batch_tokens: int) -> Tensor:
    """`read` is given rows of ids, padded at the end, and their lengths. It returns a vector for each row."""
    lengths = tokens.list.len().to_numpy().astype(np.int64)
    flat, starts = tokens.explode().to_numpy().astype(np.int64), lengths.cumsum() - lengths
    order, done, vectors = np.argsort(-lengths, kind="stable"), 0, []
    while done < len(order):
        longest = lengths[order[done]]
        rows = order[done : done + max(1, batch_tokens // longest)]
        steps = np.minimum(np.arange(longest), lengths[rows, None] - 1)
        vectors.append(read(torch.from_numpy(flat[starts[rows, None] + steps]), torch.from_numpy(lengths[rows])))
        done += len(rows)
    return torch.cat(vectors)[torch.from_numpy(order.argsort())]
