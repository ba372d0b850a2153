"""Fit a network to sentence codes and document positions together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from hustings.model import losses
from hustings.model.examples import Examples
from hustings.model.network import Network, Sizes
from hustings.model.readers.base import Reader
from hustings.model.threads import one_thread
from hustings.scheme.codes import CODES
from hustings.settings import TrainSettings

_CODED_WINDOWS, _UNCODED_WINDOWS = 32, 8
# Not in the paper, whose test units are all codable. Relative to the sentence loss.
_CODABLE_WEIGHT = 0.3
# What is left of a document's running mean after each new window. At 0.8, held-out RILE is further off.
_MEMORY = 0.95


@dataclass(frozen=True)
class Reading:
    """How a network learns to read units itself. Each one starts a new reader, so no fold sees another's codes."""

    new_reader: Callable[[], Reader]
    learning_rate: float
    """Of the reader's pretrained part. At 0 that part is frozen."""
    context_layer: Literal["lstm", "cnn"] = "lstm"


class DocumentMeans:
    """Equations 1 and 3 need means over whole documents, and a step sees one window of each.

    A window's own mean is too noisy to stand in: the losses would reward ignoring the text. So the value comes from a
    running mean of the document's windows, and the gradient flows through the present one.
    """

    def __init__(self, documents: int, width: int) -> None:
        self._sums, self._weights = torch.zeros(documents, width), torch.zeros(documents, 1)

    def update(self, documents: Tensor, windows: Tensor) -> Tensor:
        self._sums[documents] *= _MEMORY
        self._weights[documents] *= _MEMORY
        self._sums.index_add_(0, documents, windows.detach())
        self._weights.index_add_(0, documents, torch.ones(len(documents), 1))
        return self._sums[documents] / self._weights[documents] + windows - windows.detach()


@one_thread()
def train(
    examples: Examples,
    settings: TrainSettings,
    member: int = 0,
    label: str = "Training",
    reading: Reading | None = None,
) -> Network:
    """Networks that are to be averaged each get their own `member`, and with it their own random start."""
    generator = np.random.default_rng([settings.seed, member])
    torch.manual_seed(generator.integers(2**62))
    network = _new_network(examples, settings, reading, generator)
    tokens = network.reader.tokenise(examples.units) if network.reader else None
    codes = examples.codes[examples.rows(coded_only=True)]
    steps = max(settings.min_steps, settings.epochs * len(codes) // (_CODED_WINDOWS * settings.window))
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(one, lambda step: min((step + 1) / (0.1 * steps), (1 - step / steps) / 0.9))
        for one in _optimisers(network, settings, reading)
    ]
    means = DocumentMeans(len(examples.documents), network.document.in_features + 3)
    rile = torch.from_numpy(examples.documents["rile_hand"].to_numpy().astype(np.float32) / 100)
    uncoded = _UNCODED_WINDOWS if settings.alpha < 1 or settings.gamma else 0
    # bfloat16 is three times as fast on a CPU that has it, and far slower on one that does not.
    dtype = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

    for _ in trange(steps, desc=label, delay=5, mininterval=2):
        documents, rows = examples.draw(generator, _CODED_WINDOWS, uncoded, settings.window)
        with torch.autocast("cpu", torch.bfloat16, enabled=dtype == torch.bfloat16):
            if network.reader and tokens is not None:
                vectors = network.reader(tokens.gather(rows.ravel())).unflatten(0, rows.shape)
            else:
                vectors = torch.from_numpy(examples.vectors[rows])
            outputs = network(vectors.to(dtype), torch.from_numpy(examples.cues[rows]))
        hand, drawn = torch.from_numpy(examples.codes[rows[:_CODED_WINDOWS]]).flatten(), torch.from_numpy(documents)
        pooled = means.update(drawn, outputs.pooled())
        loss = losses.total_loss(
            sentence=losses.sentence_loss(outputs.codes[:_CODED_WINDOWS].flatten(0, 1), hand),
            document=losses.document_loss(network.rile(pooled), rile[drawn]),
            polarity=losses.polarity_loss(outputs.polarity[:_CODED_WINDOWS].flatten(0, 1), hand),
            structured=losses.structured_loss(pooled[:, -3:], rile[drawn]),
            settings=settings,
        )
        codable = functional.binary_cross_entropy_with_logits(
            outputs.codable[:_CODED_WINDOWS].flatten(), (hand != losses.NO_CODE).float()
        )
        network.zero_grad()
        (loss + _CODABLE_WEIGHT * settings.alpha * codable).backward()
        for schedule in schedules:
            schedule.optimizer.step()
            schedule.step()

    with torch.no_grad():
        log_counts = torch.from_numpy(np.log(np.bincount(codes[codes != losses.NO_CODE], minlength=len(CODES)) + 10))
        network.output.bias[: len(CODES)] -= settings.rare_boost * log_counts
    return network.eval()


def _new_network(
    examples: Examples, settings: TrainSettings, reading: Reading | None, generator: np.random.Generator
) -> Network:
    reader = reading.new_reader() if reading else None
    sizes = Sizes(
        vector=reader.width if reader else examples.vectors.shape[1],
        projection=settings.projection,
        context=settings.context,
        top=settings.top,
        context_layer=reading.context_layer if reading else "lstm",
        reader=reader.sizes if reader else None,
    )
    network = Network(sizes, settings.dropout, reader)
    if reader is None or reader.sizes.layer == "tuned":
        sample = _starting_vectors(examples, reader, generator)
        network.centre.copy_(sample.mean(dim=0))
        network.scale.copy_(sample.std(dim=0).clamp(min=1e-3))
    if not settings.alpha:
        # With no sentence loss nothing teaches it which units are headings, so every unit counts.
        with torch.no_grad():
            network.output.weight[-1], network.output.bias[-1] = 0, 10
    return network


@torch.no_grad()
def _starting_vectors(examples: Examples, reader: Reader | None, generator: np.random.Generator) -> Tensor:
    if reader is None:
        return torch.from_numpy(examples.vectors[np.sort(generator.choice(examples.rows(), 20_000))]).float()
    vectors: Tensor = reader(reader.tokenise(examples.units[generator.choice(examples.rows(), 2_000)]))
    return vectors


def _optimisers(network: Network, settings: TrainSettings, reading: Reading | None) -> list[torch.optim.Optimizer]:
    own, pretrained = [], set()
    if network.reader and reading:
        # Optimisers refuse a rate of 0, and this one is then dropped.
        optimiser = network.reader.optimiser(reading.learning_rate or 1)
        pretrained = set(optimiser.param_groups[0]["params"])
        own = [optimiser] if reading.learning_rate else []
        for parameter in pretrained:
            parameter.requires_grad_(bool(own))
    rest = [parameter for parameter in network.parameters() if parameter not in pretrained]
    return [torch.optim.AdamW(rest, settings.learning_rate, weight_decay=settings.weight_decay, fused=True), *own]
