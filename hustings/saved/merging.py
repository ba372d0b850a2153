"""Move a network's tuning into its encoder. The model then runs in int8 on a CPU, like an untuned one.

Expert-anchored scales are fitted on the untuned encoder's vectors, which all folds have in common. So that a document
need not be encoded twice, a linear map estimates those vectors from the tuned ones, and is folded into the scales.
"""

from dataclasses import replace

import numpy as np
import torch

from hustings.model.examples import Examples
from hustings.model.network import Network
from hustings.model.readers.tuned import TunedReader
from hustings.saved.model import Model, TuningShape

# The map is for documents' means. Fitted on single units, it would shrink the differences between those.
_RUN, _RUNS = 16, 16_000
# As a share of the mean variance.
_PENALTY = 0.01


@torch.inference_mode()
def fit_untuning(reader: TunedReader, examples: Examples) -> np.ndarray:
    """The map's matrix, with its offset as one more row."""
    from sklearn.linear_model import Ridge

    count = len(examples.units)
    runs = (np.arange(0, count, max(_RUN, count // _RUNS))[:, None] + np.arange(_RUN)) % count
    tuned, untuned = [], []
    for rows in np.array_split(runs, -(-len(runs) // 256)):
        tuned.append(reader(reader.tokenise(examples.units[rows.ravel()])).unflatten(0, rows.shape).mean(dim=1))
        untuned.append(examples.vectors[rows].mean(axis=1, dtype=np.float64))
    means = torch.cat(tuned).double().numpy()
    ridge = Ridge(_PENALTY * len(means) * means.var(axis=0).mean()).fit(means, np.concatenate(untuned))
    return np.vstack([ridge.coef_.T, ridge.intercept_])


def merged(model: Model, reader: TunedReader, untuning: np.ndarray) -> Model:
    """`model` has one network, and `reader` is its reader, which merges no tokens."""
    (tuned,), tuning, placement = model.networks, reader.tuning(), model.description.placement
    network = Network(tuned.sizes.model_copy(update={"reader": None})).eval()
    network.load_state_dict({name: tuned.state_dict()[name] for name in network.state_dict()})
    anchored = {name: scale.through(untuning[:-1], untuning[-1]) for name, scale in placement.anchored.items()}
    changes = {
        "encoder": model.description.encoder.model_copy(update={"merge_tokens": False}),
        "sizes": network.sizes,
        "tuning": TuningShape(depth=tuning.depth, weights=list(tuning.factors)),
        "placement": placement.model_copy(update={"anchored": anchored}),
    }
    return replace(model, description=model.description.model_copy(update=changes), networks=[network], tuning=tuning)
