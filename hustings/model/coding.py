"""Apply networks to one document at a time, so that no document's result depends on another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import torch

from hustings.model.cues import surface_cues
from hustings.model.losses import LEFT, NO_CODE, RIGHT
from hustings.model.network import Network
from hustings.model.threads import one_thread
from hustings.scheme.codes import CODES, SHARE_COLUMNS
from hustings.scheme.scales import SIDES, weigh
from hustings.scheme.topics import topic_means

RANKS = (("predicted_code", "probability"), ("second_code", "second_probability"), ("third_code", "third_probability"))
SUMMARY = pl.Schema(
    {
        "units": pl.Int64,
        **dict.fromkeys(("rile_document", "rile_polarity", "right_ratio", *SHARE_COLUMNS), pl.Float64),
    }
)


@dataclass(frozen=True)
class Coding:
    logits: np.ndarray
    scored: np.ndarray
    """False for headings and other matter that coders leave uncoded."""
    rile_document: float
    """From the document layer (Eq. 1)."""
    rile_polarity: float
    """From the polarity layer (Eq. 3)."""
    mean_vectors: np.ndarray
    """Of the scored units, for each topic."""

    def units(self, temperature: float) -> pl.DataFrame:
        """The three likeliest codes of each unit, and `pull`: its right probability less its left."""
        probabilities = self._probabilities(temperature)
        order = np.argsort(-probabilities, axis=1, kind="stable")[:, : len(RANKS)]
        columns: dict[str, Any] = {}
        for rank, (code, probability) in zip(order.T, RANKS, strict=True):
            columns[code] = pl.Series(CODES).gather(rank)
            columns[probability] = probabilities[np.arange(len(rank)), rank].round(5)
        return pl.DataFrame({**columns, "pull": weigh(probabilities, SIDES).round(5), "scored": self.scored})

    def summary(self, temperature: float) -> dict[str, Any]:
        """A row of SUMMARY. A document with nothing to score has no shares, rather than shares of zero."""
        probabilities = self._probabilities(temperature)[self.scored]
        if not len(probabilities):
            return {**dict.fromkeys(SUMMARY), "units": 0}
        location = np.log(np.arange(len(probabilities)) + 2)  # Section 4.2, with units counted from 1
        return {
            "units": len(probabilities),
            "rile_document": self.rile_document,
            "rile_polarity": self.rile_polarity,
            "right_ratio": float(np.average(probabilities[:, SIDES > 0].sum(axis=1), weights=location)),
            **dict(zip(SHARE_COLUMNS, 100 * probabilities.mean(axis=0), strict=True)),
        }

    @one_thread()
    def _probabilities(self, temperature: float) -> np.ndarray:
        return (torch.from_numpy(self.logits).double() / temperature).softmax(dim=1).numpy()


@one_thread()
@torch.inference_mode()
def code_document(
    networks: Sequence[Network],
    vectors: np.ndarray,
    texts: pl.Series,
    language: str,
    headings: np.ndarray | None = None,
) -> Coding:
    """Average the networks' logits. `headings` marks units that the document's own markup shows to be uncoded."""
    frozen, cues = torch.from_numpy(vectors.astype(np.float32)), torch.from_numpy(surface_cues(texts))
    units, readers = pl.DataFrame({"text": texts, "language": language}), [network.reader for network in networks]
    outputs = [
        network((reader(reader.tokenise(units)) if reader else frozen)[None], cues[None])
        for network, reader in zip(networks, readers, strict=True)
    ]
    body = np.ones(len(texts), bool) if headings is None else ~headings
    body &= any(reader is None or reader.knows(language) for reader in readers)
    scored = body & (torch.stack([output.codable[0] for output in outputs]).mean(dim=0) > 0).numpy()
    if 2 * scored.sum() < body.sum():
        # Mostly "headings": a list of short pledges with no full stops, which coders would code.
        scored = body
    mask = torch.from_numpy(np.where(scored, 30.0, -30.0)).float()[None]
    pooled = [output._replace(codable=mask).pooled()[0] for output in outputs]
    polarity = torch.stack(pooled).mean(dim=0)[-3:]
    logits = torch.stack([output.codes[0] for output in outputs]).mean(dim=0)
    return Coding(
        logits=logits.numpy(),
        scored=scored,
        rile_document=100
        * float(np.mean([float(network.rile(mean)) for network, mean in zip(networks, pooled, strict=True)])),
        rile_polarity=100 * float(polarity[RIGHT] - polarity[LEFT]),
        mean_vectors=topic_means(vectors[scored], logits.softmax(dim=-1).numpy()[scored]),
    )


@one_thread()
def fit_temperature(logits: np.ndarray, codes: np.ndarray) -> float:
    """The divisor of held-out logits that makes the hand codes likeliest."""
    from scipy.optimize import minimize_scalar

    known, hand = torch.from_numpy(logits[codes != NO_CODE]), torch.from_numpy(codes[codes != NO_CODE])

    def loss(temperature: float) -> float:
        return float(torch.nn.functional.cross_entropy(known / temperature, hand))

    return round(float(minimize_scalar(loss, bounds=(0.5, 3), method="bounded", options={"xatol": 1e-3}).x), 3)
