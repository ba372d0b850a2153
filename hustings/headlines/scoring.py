"""Each pair's probabilities, from a saved model."""

import sys
from collections.abc import Sequence
from functools import partial
from itertools import batched
from pathlib import Path

import numpy as np
from scipy.special import softmax
from tqdm import tqdm

from hustings.encoding.backends import (
    Backend,
    choose_precision,
    exact_batches,
    made_once,
    openvino_backend,
    torch_backend,
)
from hustings.errors import HustingsError
from hustings.files.cache import cache_folder
from hustings.headlines.encoder import open_encoder
from hustings.headlines.labels import LABELS
from hustings.headlines.mentions import Finder, Pair
from hustings.headlines.saved import Model
from hustings.headlines.settings import View
from hustings.headlines.views import examples
from hustings.settings import Precision

# Raise this when a change here would give a converted network other results.
_RECIPE = 2
_CHUNK_PAIRS = 4096
# The names in calibration.txt, whose headlines are invented.
_CALIBRATION_TARGETS = {"Irene Soler": ["Soler"], "Tomás Ruiz": ["Ruiz"], "Frente del Valle": []}


class Scorer:
    def __init__(self, model: Model, precision: Precision = "auto") -> None:
        self.model, self.design = model, model.description.design
        self.precision = choose_precision(precision)
        self._backends: dict[View, Backend] = {}

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        """A row for each pair and a column for each label. A repeated pair is computed once."""
        distinct = sorted(dict.fromkeys(pairs), key=lambda pair: len(pair.text))
        found: dict[Pair, np.ndarray] = {}
        with tqdm(total=len(distinct), desc="Scoring", unit="pair", delay=5, mininterval=2, disable=None) as bar:
            for chunk in batched(distinct, _CHUNK_PAIRS, strict=False):
                found.update(zip(chunk, np.mean([self._score(chunk, v) for v in self.design.views], 0), strict=True))
                bar.update(len(chunk))
        return np.array([found[pair] for pair in pairs]).reshape(-1, len(LABELS))

    def _score(self, pairs: Sequence[Pair], view: View) -> np.ndarray:
        rows = self._examples(pairs, view)
        groups = exact_batches([row.shape[1] for row in rows])
        if view not in self._backends:
            self._backends[view] = self._backend(view)
        vectors = np.concatenate(self._backends[view]([np.stack([rows[row] for row in group]) for group in groups]))
        weight, bias = (self.model.weights[view][f"head.{part}"] for part in ("weight", "bias"))
        if weight.shape[1] != vectors.shape[1]:
            raise HustingsError(f"The model was not trained on {self.design.encoder} as it is now. Train it again.")
        probabilities: np.ndarray = softmax(vectors.astype(np.float64) @ weight.T + bias, axis=1)
        return probabilities[np.argsort(np.concatenate(groups))]

    def _examples(self, pairs: Sequence[Pair], view: View) -> list[np.ndarray]:
        return examples(pairs, view, self.design, open_encoder(self.design).tokenizer)

    def _backend(self, view: View) -> Backend:
        encoder = open_encoder(self.design)
        if self.precision != "int8":
            from hustings.headlines.network import tuned_network

            return torch_backend(tuned_network(encoder.folder, self.design, self.model.weights[view]), "float32")
        folder = cache_folder() / "headlines" / f"{self.model.revision[:20]}-{encoder.revision[:20]}-{_RECIPE}"
        folder.mkdir(parents=True, exist_ok=True)
        return openvino_backend(made_once(folder / f"{view}.xml", partial(self._convert, view)))

    def _convert(self, view: View, target: Path) -> None:
        print(f"Converting the {view} network to int8. This happens once and takes a minute or two.", file=sys.stderr)
        from hustings.encoding.convert import quantise
        from hustings.headlines.network import tuned_network

        finder = Finder(_CALIBRATION_TARGETS)
        headlines = Path(__file__).with_name("calibration.txt").read_text(encoding="utf-8").splitlines()
        rows = self._examples([pair for headline in headlines for pair in finder.pairs(headline).values()], view)
        network = tuned_network(open_encoder(self.design).folder, self.design, self.model.weights[view])
        quantise(network, [row[None] for row in rows], target)
