"""The paper's word encoder: a bi-LSTM over aligned word vectors. A convolution in its place is the CNN baseline."""

from functools import cached_property
from typing import Literal, Self

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn

from hustings.alignment.words import split_words
from hustings.model.readers.base import Reader, WordSizes, in_batches

_MAX_WORDS = 80
_UNKNOWN = 0
_BATCH_TOKENS = 4096


class WordReader(Reader):
    sizes: WordSizes
    spelling: Tensor

    def __init__(self, sizes: WordSizes) -> None:
        super().__init__()
        self.sizes, self.width = sizes, 2 * sizes.hidden
        self.register_buffer("spelling", torch.zeros(sizes.spelling, dtype=torch.uint8))
        self.embedding = nn.Embedding(sizes.words + 1, sizes.dimensions, sparse=True)
        if sizes.layer == "lstm":
            # Two one-way layers on padded batches are several times as fast on a CPU as one on packed sequences.
            self.lstms = nn.ModuleList(nn.LSTM(sizes.dimensions, sizes.hidden, batch_first=True) for _ in range(2))
        else:
            self.filters = nn.Linear(3 * sizes.dimensions, self.width)

    @classmethod
    def of(
        cls,
        units: pl.DataFrame,
        vocabulary: pl.DataFrame,
        vectors: np.ndarray,
        hidden: int,
        layer: Literal["lstm", "cnn"] = "lstm",
    ) -> Self:
        """A reader of the words of `vocabulary` that occur in `units`."""
        used = units.lazy().select("language", word=split_words(pl.col("text"))).explode("word")
        known = vocabulary.lazy().join(used, on=["language", "word"], how="semi").sort("row").collect()
        spelling = "\n".join(f"{language} {word}" for language, word in known["language", "word"].rows()).encode()
        dimensions = vectors.shape[1]
        reader = cls(
            WordSizes(layer=layer, hidden=hidden, words=len(known), dimensions=dimensions, spelling=len(spelling))
        )
        reader.spelling.copy_(torch.from_numpy(np.frombuffer(spelling, np.uint8).copy()))
        with torch.no_grad():
            # Aligned vectors have length 1. The layers' starting weights suit components of about that size.
            reader.embedding.weight[1:] = torch.from_numpy(vectors[known["row"].to_numpy()]) * dimensions**0.5 / 2
            reader.embedding.weight[_UNKNOWN] = 0
        return reader

    def knows(self, language: str) -> bool:
        return language in self._ids["language"]

    def tokenise(self, units: pl.DataFrame) -> pl.Series:
        return (
            units.lazy()
            .select("language", unit=pl.int_range(pl.len()), word=split_words(pl.col("text")).list.head(_MAX_WORDS))
            .explode("word", empty_as_null=True)
            .join(self._ids.lazy(), on=["language", "word"], how="left", maintain_order="left")
            .group_by("unit", maintain_order=True)
            .agg(pl.col("id").fill_null(_UNKNOWN))
            .collect()["id"]
        )

    def forward(self, tokens: pl.Series) -> Tensor:
        return in_batches(self._read, tokens, _BATCH_TOKENS)

    def _read(self, ids: Tensor, lengths: Tensor) -> Tensor:
        words, rows = self.embedding(ids), torch.arange(len(ids))
        left = lengths[:, None] - 1 - torch.arange(ids.shape[1])
        if self.sizes.layer == "cnn":
            padded = nn.functional.pad(words * (left >= 0)[..., None], (0, 0, 1, 1))
            triples = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], dim=-1)
            return (self.filters(triples).relu() * (left >= 0)[..., None]).max(dim=1).values
        both = words, words.gather(1, left.clamp(min=0)[..., None].expand_as(words))
        return torch.cat([lstm(one)[0][rows, lengths - 1] for lstm, one in zip(self.lstms, both, strict=True)], dim=-1)

    def optimiser(self, learning_rate: float) -> torch.optim.Optimizer:
        return torch.optim.SparseAdam(self.embedding.parameters(), learning_rate)

    @cached_property
    def _ids(self) -> pl.DataFrame:
        rows = [line.split(" ") for line in self.spelling.numpy().tobytes().decode().splitlines()]
        return pl.DataFrame(rows, {"language": pl.String, "word": pl.String}, orient="row").with_row_index("id", 1)
