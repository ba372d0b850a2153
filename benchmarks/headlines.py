"""Our scoring beside a transformers text-classification pipeline: `python -m benchmarks.headlines WORKSPACE`.

Both run the workspace's headline model on the pairs that it was not trained on.
"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
import transformers
from transformers.modeling_outputs import SequenceClassifierOutput

from hustings.headlines.encoder import open_encoder
from hustings.headlines.folds import draw_fold
from hustings.headlines.labelled import pairs_of, truth_of
from hustings.headlines.labels import LABELS
from hustings.headlines.mentions import Pair
from hustings.headlines.metrics import f1_scores
from hustings.headlines.network import tuned_network
from hustings.headlines.saved import Model, load_model
from hustings.headlines.scoring import Scorer
from hustings.headlines.settings import View
from hustings.headlines.views import examples
from hustings.workspace.params import load_settings
from schemas.headlines import LABELLED, MODEL

Score = Callable[[Sequence[Pair]], np.ndarray]


class Classifier(transformers.PreTrainedModel):
    """One of our networks and its head, in float32, with the adapter merged and the unused layers left off."""

    def __init__(self, model: Model, view: View) -> None:
        design, weights = model.description.design, model.weights[view]
        super().__init__(transformers.PreTrainedConfig(id2label=dict(enumerate(LABELS))))
        self.network = tuned_network(open_encoder(design).folder, design, weights)
        self.head = [torch.tensor(weights[f"head.{part}"]) for part in ("weight", "bias")]

    def forward(self, example: torch.Tensor) -> SequenceClassifierOutput:
        logits: Any = torch.nn.functional.linear(self.network(example), *self.head)
        return SequenceClassifierOutput(logits=logits)


def peer(model: Model) -> Score:
    """The pipeline with its defaults. Only its tokenising is replaced, since the head has to know the target."""
    design = model.description.design

    def build(view: View) -> transformers.Pipeline:
        class Targeted(transformers.TextClassificationPipeline):
            def preprocess(self, inputs: Any, **_: Any) -> dict[str, Any]:  # type: ignore[override]
                return {"example": torch.from_numpy(examples([inputs], view, design, tokenizer)[0][None])}

        return Targeted(model=Classifier(model, view), device="cpu", top_k=None)

    tokenizer = open_encoder(design).tokenizer
    pipelines: list[Any] = [build(view) for view in design.views]

    def score(pairs: Sequence[Pair]) -> np.ndarray:
        found = [[{one["label"]: one["score"] for one in row} for row in pipe(list(pairs))] for pipe in pipelines]
        return np.mean([[[row[label] for label in LABELS] for row in rows] for rows in found], axis=0)

    return score


def timed(name: str, score: Score, pairs: list[Pair], truth: np.ndarray) -> tuple[np.ndarray, float]:
    """Labels, and pairs a second once the model is loaded."""
    score(pairs[:16])
    start, used = time.perf_counter(), time.process_time()
    labels = score(pairs).argmax(axis=1)
    rate, core_rate = len(pairs) / (time.perf_counter() - start), len(pairs) / (time.process_time() - used)
    print(
        f"{name}: {rate:.1f} pairs/s ({core_rate:.1f} a core-second), macro-F1 {f1_scores(truth, labels)['macro']:.4f}"
    )
    return labels, rate


def main(workspace: Path) -> None:
    labelled, model = pl.read_parquet(workspace / LABELLED.file), load_model(workspace / MODEL)
    parts = draw_fold(labelled["headline"], load_settings(workspace / "params.yaml").headlines, 0)
    held_out = labelled.filter(parts != "train")
    # We compute a repeated pair once, which is no part of the comparison.
    distinct = dict(zip(pairs_of(held_out), truth_of(held_out), strict=True))
    pairs, truth = list(distinct), np.array(list(distinct.values()))
    ours, our_rate = timed("Hustings", Scorer(model), pairs, truth)
    theirs, their_rate = timed("transformers", peer(model), pairs, truth)
    print(f"Ratio {our_rate / their_rate:.1f}; the same label for {np.mean(ours == theirs):.1%} of {len(pairs)} pairs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
