"""Tokenise, batch and pool: the one path from text to vector, whatever the device."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tokenizers import Tokenizer
from tqdm import tqdm

from hustings.encoding.backends import (
    BATCH_TOKENS,
    Backend,
    choose_precision,
    exact_batches,
    int8_backend,
    lacks_int8_instructions,
    made_once,
    torch_backend,
)
from hustings.encoding.cache import open_cache, text_key
from hustings.encoding.source import BERT_FAMILIES, locate
from hustings.encoding.tuning import UNTUNED, Tuning
from hustings.errors import HustingsError
from hustings.files.cache import cache_folder
from hustings.parallel import FanOut
from hustings.settings import EncoderIdentity, EncodeSettings
from hustings.text.clean import wording

if TYPE_CHECKING:
    from torch.nn import Module

# Raise this when a change here would give a cached text another vector.
_RECIPE = 1
# The default encoder. Merging tokens moved the vectors of three others by at least four times as much.
_MERGES_WELL = "4328cf26390c98c5e3c738b4460a05b95f4911f5"
_SHARD_TEXTS = 4096
# The most shards that are in flight on a cluster, and so in memory: about 400 MB.
_ROUND = 64

Rows = list[tuple[bytes, int, bytes]]


@dataclass(frozen=True)
class Encoded:
    vectors: np.ndarray
    tokens: np.ndarray
    """Each text's length before any cut."""
    truncated: np.ndarray
    computed: int
    """How many distinct texts were not in the cache."""


class Encoder:
    def __init__(self, settings: EncodeSettings, tuning: Tuning = UNTUNED) -> None:
        self.source, self.tuning = locate(settings.model), tuning
        self.precision = choose_precision(settings.precision)
        self.max_tokens = settings.max_tokens
        config = json.loads((self.source.folder / "config.json").read_text(encoding="utf-8"))
        self.width: int = config.get("hidden_size") or config.get("dim")
        if not self.width or config.get("is_encoder_decoder"):
            raise HustingsError(f"{settings.model} is not a BERT-like encoder. Choose another encode.model.")
        # RoBERTa's first two positions are reserved.
        limit = config.get("max_position_embeddings", 514) - 2
        if self.max_tokens > limit:
            raise HustingsError(f"The encoder {settings.model} reads {limit} tokens at most: lower encode.max_tokens.")
        merge_tokens = (
            self.source.revision == _MERGES_WELL if settings.merge_tokens == "auto" else settings.merge_tokens
        )
        if merge_tokens and config.get("model_type") not in BERT_FAMILIES:
            raise HustingsError(f"Tokens cannot be merged in {settings.model}: set encode.merge_tokens to auto.")
        self.identity = EncoderIdentity(
            model=self.source.name,
            revision=self.source.revision,
            precision=self.precision,
            max_tokens=self.max_tokens,
            merge_tokens=merge_tokens,
        )
        change = ("" if tuning is UNTUNED else f"-{tuning.digest()}") + "-merged" * merge_tokens
        self._folder = cache_folder() / "encoders" / f"{self.source.revision}-{_RECIPE}{change}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(
        self,
        texts: Sequence[str],
        out: np.ndarray | None = None,
        cache: Path | None = None,
        fan_out: FanOut | None = None,
    ) -> Encoded:
        """A float16 vector for each text, written to `out` (a memory map, say) if given.

        `cache` is a file of earlier results, usually `self.shared_cache`. With None, nothing is written to disk.
        `fan_out` computes shards elsewhere. They are the same shards, so the vectors are the same.
        """
        wordings = [wording(text) for text in texts]
        keys = [text_key(text) for text in wordings]
        vectors = np.empty((len(texts), self.width), np.float16) if out is None else out
        tokens = np.empty(len(texts), np.int64)
        with open_cache(cache) as store:
            # Sorting by length fills the batches, which hold one exact length each.
            missing = sorted(
                {text for text, key in zip(wordings, keys, strict=True) if not store.has(key)}, key=_length
            )
            with tqdm(
                total=sum(map(len, missing)), desc="Encoding", unit="char", unit_scale=True, delay=5, mininterval=2
            ) as bar:
                shards = list(map(list, batched(missing, _SHARD_TEXTS, strict=False)))
                for shard, rows in zip(shards, self._compute_all(shards, fan_out), strict=True):
                    store.add(rows)
                    bar.update(sum(map(len, shard)))
            for row, key in enumerate(keys):
                tokens[row], vector = store.get(key)
                vectors[row] = np.frombuffer(vector, np.float16) - self._error
        return Encoded(vectors, tokens, tokens > self.max_tokens, len(missing))

    @property
    def shared_cache(self) -> Path:
        return self._folder / f"vectors-{self.precision}-{self.max_tokens}.sqlite"

    def _compute_all(self, shards: list[list[str]], fan_out: FanOut | None) -> Iterator[Rows]:
        # Workers build their encoder from its identity, which holds no tuning.
        if fan_out is None or self.tuning is not UNTUNED:
            yield from map(self._compute, shards)
            return
        for some in batched(shards, _ROUND, strict=False):
            yield from fan_out(partial(_compute_elsewhere, self.identity), some)

    def _compute(self, texts: list[str]) -> Rows:
        token_ids = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(texts)]
        # A text that is cut short keeps its closing token.
        kept = [ids[:-1][: self.max_tokens - 1] + ids[-1:] for ids in token_ids]
        groups = exact_batches(list(map(len, kept)), BATCH_TOKENS[self.precision])
        batches = [np.array([kept[row] for row in group]) for group in groups]
        return [
            (text_key(texts[row]), len(token_ids[row]), vector.tobytes())
            for rows, vectors in zip(groups, self._backend(batches), strict=True)
            for row, vector in zip(rows, vectors.astype(np.float16), strict=True)
        ]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        def save(path: Path) -> None:
            from hustings.encoding.pooled import load_tokenizer

            path.write_text(load_tokenizer(self.source.folder).to_str(), encoding="utf-8")

        return Tokenizer.from_file(str(made_once(self._folder / "tokenizer.json", save)))

    @cached_property
    def _backend(self) -> Backend:
        if self.precision == "int8":
            return int8_backend(self.new_module, self.tokenizer, self._folder)
        return torch_backend(self.new_module(), self.precision)

    def new_module(self) -> Module:
        """A fresh one each time, since converting it to int8 changes it."""
        from hustings.encoding.pooled import Pooled

        return Pooled(self.source.folder, self.tuning, self.identity.merge_tokens)

    @cached_property
    def _error(self) -> np.ndarray | int:
        """Plain vectors from 8-bit weights stay as they are, since that is what saved models learned from."""

        def save(path: Path) -> None:
            error = np.zeros(self.width, np.float32)
            if self.tuning is not UNTUNED or self.identity.merge_tokens or lacks_int8_instructions():
                from hustings.encoding.convert import mean_error

                error = mean_error(torch_backend(self.new_module(), "float32"), self._backend, self.tokenizer)
            np.save(path, error)

        return np.load(made_once(self._folder / "int8-error.npy", save)) if self.precision == "int8" else 0


def _compute_elsewhere(identity: EncoderIdentity, texts: list[str]) -> Rows:
    return _worker_encoder(identity)._compute(texts)


@lru_cache(maxsize=1)
def _worker_encoder(identity: EncoderIdentity) -> Encoder:
    return Encoder(identity)


def _length(text: str) -> tuple[int, str]:
    return len(text), text
