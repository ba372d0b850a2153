"""A trained change to an encoder, small enough to save with a model."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Tuning:
    depth: int | None
    """How many of the encoder's layers are kept, if not all."""
    factors: Mapping[str, tuple[np.ndarray, np.ndarray]]
    """By the name of a weight, two thin matrices whose product is added to it."""

    def digest(self) -> str:
        digest = hashlib.sha256(repr((self.depth, list(self.factors))).encode())
        for up, down in self.factors.values():
            digest.update(up.tobytes() + down.tobytes())
        return digest.hexdigest()[:20]


UNTUNED = Tuning(None, {})
