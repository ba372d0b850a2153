"""Fine-tune one network, and keep the epoch with the best validation macro-F1."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import peft
import torch
import transformers
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from hustings.encoding.backends import exact_batches
from hustings.headlines.encoder import open_encoder
from hustings.headlines.labels import LABELS
from hustings.headlines.mentions import Pair
from hustings.headlines.metrics import f1_scores
from hustings.headlines.network import Network, choose_device
from hustings.headlines.settings import HeadlineSettings, View
from hustings.headlines.views import examples
from hustings.model.threads import one_thread

_WARM_UP = 0.1
_HEAD_DROPOUT = 0.1
# The head reads vectors that are centred and scaled to this deviation, as measured on so many training pairs.
_DEVIATION, _SCALE_SAMPLE = 0.25, 128


@dataclass(frozen=True)
class Trained:
    weights: dict[str, np.ndarray]
    """What training changed in the encoder, and the head."""
    epoch: int
    probabilities: np.ndarray
    """For validation and test pairs, and NaN for the rest; then for the extra pairs."""


@one_thread()
def train(
    pairs: Sequence[Pair],
    shares: np.ndarray,
    parts: np.ndarray,
    view: View,
    settings: HeadlineSettings,
    seed: int,
    extra: Sequence[Pair] = (),
) -> Trained:
    """`shares` has each pair's votes by label. `parts` says which are for `train`, `validation` and `test`.

    With no validation pairs, the last epoch is kept.
    """
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    learner = _Learner(tuple(pairs), view, settings)
    rows, validation = np.flatnonzero(parts == "train"), np.flatnonzero(parts == "validation")
    truth = shares.argmax(axis=1)
    goals = torch.tensor(shares if settings.soft_labels else np.eye(len(LABELS))[truth]).float().to(learner.device)
    learner.standardise(random.permutation(rows)[:_SCALE_SAMPLE])

    tuned = {name: parameter for name, parameter in learner.named_parameters() if parameter.requires_grad}
    steps = settings.epochs * -(-len(rows) // settings.batch_size)
    optimiser = torch.optim.AdamW(tuned.values(), settings.learning_rate, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, int(_WARM_UP * steps), steps)
    probabilities = np.full((len(pairs), len(LABELS)), np.nan)
    best_score, best_epoch, best = -1.0, 0, {}
    with tqdm(total=steps, desc=f"Training ({view})", delay=20, mininterval=2, leave=False, disable=None) as bar:
        for epoch in range(1, settings.epochs + 1):
            learner.train()
            for batch in _shuffled_batches(rows, learner.lengths, settings.batch_size, random):
                functional.cross_entropy(learner(batch), goals[batch]).backward()
                torch.nn.utils.clip_grad_norm_(tuned.values(), 1.0, foreach=True)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
                bar.update()
            found = learner.predict(validation)
            score = f1_scores(truth[validation], found.argmax(axis=1))["macro"]
            if score >= best_score:
                best_score, best_epoch, probabilities[validation] = score, epoch, found
                best = {name: parameter.detach().clone() for name, parameter in tuned.items()}
    learner.load_state_dict(best, strict=False)
    test = np.flatnonzero(parts == "test")
    probabilities[test] = learner.predict(test)
    return Trained(learner.changes(), best_epoch, np.r_[probabilities, learner.predict(learner.add(extra))])


class _Learner(torch.nn.Module):
    """A network and its head, over a fixed list of pairs that are asked for by row."""

    def __init__(self, pairs: tuple[Pair, ...], view: View, settings: HeadlineSettings) -> None:
        super().__init__()
        self.device, self.depth = choose_device(), settings.frozen_layers
        self.halved = _in_bfloat16(settings, self.device)
        encoder = open_encoder(settings)
        # On a CPU, the fused kernel's backward pass is the slower for texts this short.
        self.network = Network(encoder.folder, settings, settings.dropout, "eager").to(self.device)
        self._examples_of = partial(examples, view=view, design=settings, tokenizer=encoder.tokenizer)
        self.examples: list[Tensor] = []
        self.states: list[Tensor] | None = None
        rows = self.add(pairs)
        if self.halved:
            self.network.layers[: settings.layers if settings.rank else self.depth].bfloat16()

        if settings.rank or self.depth:
            kept = _kept_states(pairs, view, settings, encoder.revision)
            kept[:] = self.states = [*kept] or self._frozen_states(rows)
        else:
            self.network.embeddings.requires_grad_()
        if settings.rank:
            layers = "|".join(map(str, range(self.depth, settings.layers)))
            modules = rf"layers\.({layers})\..*(query|key|value|dense)"
            adapter = peft.LoraConfig(r=settings.rank, lora_alpha=settings.rank, target_modules=modules)
            peft.inject_adapter_in_model(adapter, self.network)
            for module in self.network.modules():
                if isinstance(module, peft.tuners.lora.LoraLayer):
                    # Small steps would be lost in bfloat16 weights. Autocast sees to the arithmetic.
                    module.lora_A.float()
                    module.lora_B.float()
                    module.cast_input_dtype_enabled = False
        else:
            self.network.layers[self.depth :].requires_grad_()

    def add(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Returns their rows."""
        rows = len(self.examples) + np.arange(len(pairs))
        self.examples += map(torch.from_numpy, self._examples_of(pairs))
        self.lengths = np.array([one.shape[1] for one in self.examples])
        if self.states is not None:
            self.states += self._frozen_states(rows)
        return rows

    @torch.no_grad()
    def standardise(self, rows: np.ndarray) -> None:
        vectors = torch.cat([self._vectors(batch) for batch in self._sorted_batches(rows)])
        self.centre, self.scale = vectors.mean(dim=0), _DEVIATION / vectors.std(dim=0).clamp(min=1e-3)
        self.head = torch.nn.Linear(len(self.centre), len(LABELS), device=self.device)
        self.head.weight.zero_()

    def forward(self, rows: np.ndarray) -> Tensor:
        vectors = (self._vectors(rows) - self.centre) * self.scale
        logits: Tensor = self.head(functional.dropout(vectors, _HEAD_DROPOUT, self.training))
        return logits

    @torch.no_grad()
    def predict(self, rows: np.ndarray) -> np.ndarray:
        self.eval()
        found = np.empty((len(self.examples), len(LABELS)))
        for batch in self._sorted_batches(rows):
            found[batch] = self(batch).softmax(dim=1).cpu().numpy()
        return found[rows]

    @torch.no_grad()
    def changes(self) -> dict[str, np.ndarray]:
        """As `tuned_network` reads them, and the head with the standardising folded in."""
        changed = {
            name.removesuffix(".default.weight"): parameter.half()
            for name, parameter in self.network.named_parameters()
            if parameter.requires_grad
        }
        weight = self.head.weight * self.scale
        changed |= {"head.weight": weight, "head.bias": self.head.bias - weight @ self.centre}
        return {name: tensor.cpu().numpy() for name, tensor in changed.items()}

    def _vectors(self, rows: np.ndarray) -> Tensor:
        batch = pad_sequence([self.examples[row].T for row in rows], batch_first=True).mT.to(self.device)
        with self._arithmetic():
            if self.states is None:
                states = self.network.lower(batch, self.depth, padded=True)
            else:
                states = pad_sequence([self.states[row] for row in rows], batch_first=True).to(self.device)
            return self.network.upper(states, batch, self.depth)

    @torch.no_grad()
    def _frozen_states(self, rows: np.ndarray) -> list[Tensor]:
        states: dict[int, Tensor] = {}
        for places in exact_batches(self.lengths[rows].tolist()):
            batch = torch.stack([self.examples[row] for row in rows[places]]).to(self.device)
            states.update(zip(places, self.network.lower(batch, self.depth).cpu(), strict=True))
        return [states[place] for place in range(len(rows))]

    def _sorted_batches(self, rows: np.ndarray) -> list[np.ndarray]:
        return _chunks(rows[np.argsort(self.lengths[rows], kind="stable")], 24)

    def _arithmetic(self) -> AbstractContextManager[object]:
        return torch.autocast(self.device.type, torch.bfloat16) if self.halved else nullcontext()


@lru_cache(maxsize=1)
def _kept_states(*_key: object) -> list[Tensor]:
    """The frozen layers' output is the same in every fold, so a process fills this list once for all of them."""
    return []


def _in_bfloat16(settings: HeadlineSettings, device: torch.device) -> bool:
    """`auto` takes it only where the hardware has it: emulated, it is slower than float32."""
    if settings.precision != "auto":
        return settings.precision == "bfloat16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _shuffled_batches(
    rows: np.ndarray, lengths: np.ndarray, size: int, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """Pairs of about one length, so that little is padding, and in other company in each epoch."""
    batches = _chunks(rows[np.argsort(lengths[rows] + random.uniform(0, 3, len(rows)))], size)
    return (batches[index] for index in random.permutation(len(batches)))


def _chunks(rows: np.ndarray, size: int) -> list[np.ndarray]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
