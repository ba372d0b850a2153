"""Equations 1 to 4 of the paper. RILE is scaled to [-1, 1] here."""

import torch
from torch import Tensor
from torch.nn import functional

from hustings.scheme.scales import SIDES
from hustings.settings import TrainSettings

NO_CODE = -1
LEFT, NEUTRAL, RIGHT = range(3)
_POLARITY = torch.from_numpy(SIDES).long() + NEUTRAL


def sentence_loss(logits: Tensor, codes: Tensor) -> Tensor:
    """L_S: cross-entropy over the units that have a code."""
    total = functional.cross_entropy(logits, codes, ignore_index=NO_CODE, reduction="sum")
    return total / (codes != NO_CODE).sum().clamp(min=1)


def polarity_loss(logits: Tensor, codes: Tensor) -> Tensor:
    """L_SP: the same, for whether the code is left, neutral or right."""
    return sentence_loss(logits, torch.where(codes == NO_CODE, NO_CODE, _POLARITY.to(codes.device)[codes]))


def document_loss(predicted: Tensor, rile: Tensor) -> Tensor:
    """L_D (Eq. 1): mean squared error over the documents whose RILE is known, that is, not NaN."""
    known = ~rile.isnan()
    return (predicted[known] - rile[known]).square().sum() / known.sum().clamp(min=1)


def structured_loss(mean_polarity: Tensor, rile: Tensor) -> Tensor:
    """L_struc (Eq. 3): a document's mean right probability less its mean left one should be its RILE."""
    return document_loss(mean_polarity[:, RIGHT] - mean_polarity[:, LEFT], rile)


def total_loss(
    sentence: Tensor, document: Tensor, polarity: Tensor, structured: Tensor, settings: TrainSettings
) -> Tensor:
    joint = settings.alpha * sentence + (1 - settings.alpha) * document  # Eq. 2
    return joint + settings.beta * polarity + settings.gamma * structured  # Eq. 4
