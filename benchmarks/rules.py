"""Our PSL program beside Table 1 as printed, on the main dataset: `python -m benchmarks.rules WORKSPACE`.

Hand-coded RILE stands in for the position from the text, and shares are random. Each size is the latest so many
manifestos. The two programs differ (docs/method.md), and so do their optima.
"""

import sys
import time
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from hustings.calibration.graph import Coalitions
from hustings.calibration.literal import LiteralProblem
from hustings.calibration.positions import InOrder, Rescaling
from hustings.errors import HustingsError
from hustings.scheme.codes import SHARE_COLUMNS
from hustings.workspace.params import load_settings
from schemas.ingest import DATASET
from schemas.link import COALITIONS

# The literal program gets no larger size once one has taken this long.
_PATIENCE_SECONDS = 20


def main(workspace: Path) -> None:
    settings = load_settings(workspace / "params.yaml").calibrate
    weights: dict[str, float] = dict.fromkeys(settings.families, 1.0)
    coalitions = Coalitions(pl.read_parquet(workspace / COALITIONS.file))
    dataset = pl.read_parquet(workspace / DATASET.file).drop_nulls("rile_hand").sort("election_date", "manifesto_id")
    shares = 100 * np.random.default_rng(0).dirichlet(np.full(len(SHARE_COLUMNS), 0.5), len(dataset))
    dataset = dataset.hstack(pl.DataFrame(shares, list(SHARE_COLUMNS), orient="row")).with_columns(
        rile_text="rile_hand", right_ratio=0.3 + pl.col("rile_hand") / 400, rile=None
    )
    rescaling, literal = Rescaling.fit(dataset), True
    InOrder(rescaling.manifestos(dataset.tail(20)), [], coalitions, settings).solve(weights)  # starts Java
    for size in (100, 200, 400, 800, len(dataset)):
        documents, start = dataset.tail(size), time.perf_counter()
        InOrder(rescaling.manifestos(documents), [], coalitions, settings).solve(weights)
        ours, theirs = time.perf_counter() - start, "not tried"
        if literal:
            start = time.perf_counter()
            try:
                LiteralProblem(documents, coalitions, date.max).solve(weights)
                took = time.perf_counter() - start
                theirs, literal = f"{took:.1f} s: {took / ours:.1f}x", took < _PATIENCE_SECONDS
            except HustingsError as error:
                theirs, literal = str(error), False
        print(f"{len(documents):,} manifestos: ours {ours:.1f} s; as printed {theirs}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
