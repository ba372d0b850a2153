"""Stacked predictions (paper, section 5.5): no manifesto is scored by a network that learned from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from tqdm import tqdm

from hustings.model.coding import SUMMARY, code_document, fit_temperature
from hustings.model.examples import spans
from hustings.model.network import Network
from hustings.scheme.scales import code_indices


@dataclass(frozen=True)
class Stacked:
    units: pl.DataFrame
    documents: pl.DataFrame
    mean_vectors: np.ndarray
    temperature: float


def stack(
    networks: Mapping[int | None, Sequence[Network]],
    units: pl.DataFrame,
    vectors: np.ndarray,
    splits: pl.DataFrame,
    temperature: float | None = None,
) -> Stacked:
    """`networks` holds those for each fold's manifestos, and under None those for all later ones.

    `splits` has each manifesto's `fold` and `language`. With no `temperature`, one is fitted on the folds.
    """
    documents = spans(units).join(splits, on="manifesto_id", validate="1:1", maintain_order="left")
    codings, held_out, hand = [], [], []
    for first, length, fold, language in tqdm(
        documents["first", "length", "fold", "language"].rows(), desc="Predicting", delay=5, mininterval=2
    ):
        rows = units.slice(first, length)
        headings = rows["heading"].to_numpy() if "heading" in rows else None
        codings.append(code_document(networks[fold], vectors[first : first + length], rows["text"], language, headings))
        if fold is not None:
            held_out.append(codings[-1].logits)
            hand.append(code_indices(rows["cmp_code"]))
    temperature = temperature or fit_temperature(np.concatenate(held_out), np.concatenate(hand))
    summaries = pl.DataFrame([coding.summary(temperature) for coding in codings], schema=SUMMARY)
    return Stacked(
        units=units.hstack(pl.concat(coding.units(temperature) for coding in codings)),
        documents=documents.select("manifesto_id").hstack(summaries),
        mean_vectors=np.stack([coding.mean_vectors for coding in codings]),
        temperature=temperature,
    )
