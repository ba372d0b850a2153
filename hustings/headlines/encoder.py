"""The files and tokeniser of a design's encoder, shared with the manifesto branch."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from hustings.encoding.encoder import Encoder
from hustings.headlines.settings import Design
from hustings.settings import EncodeSettings


@dataclass(frozen=True)
class Opened:
    name: str
    folder: Path
    revision: str
    tokenizer: Tokenizer


@lru_cache(maxsize=1)
def open_encoder(design: Design) -> Opened:
    encoder = Encoder(EncodeSettings(model=design.encoder, precision="float32", max_tokens=design.max_tokens))
    return Opened(encoder.source.name, encoder.source.folder, encoder.source.revision, encoder.tokenizer)
