"""Table 1 as printed, grounded by us and by pslpython: `python -m benchmarks.rules WORKSPACE [SIZE...]`.

Each size is the latest so many manifestos of the main dataset, with their real parties and coalitions and
random shares. Both sides get the same facts. The default rules are timed too, though their optimum is another.
"""

import sys
import time
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from hustings.calibration.graph import Coalitions, to_pos, to_rile
from hustings.calibration.grounding import split_rules
from hustings.calibration.literal import LiteralProblem
from hustings.calibration.positions import InOrder, Rescaling
from hustings.calibration.psl import Facts, infer
from hustings.errors import HustingsError
from hustings.scheme.codes import SHARE_COLUMNS
from hustings.workspace.params import load_settings
from schemas.ingest import DATASET
from schemas.link import COALITIONS

# pslpython gets no larger size once one has taken this long.
_PATIENCE_SECONDS = 20
# As in the pipeline, the latest manifestos are inferred and the earlier ones fixed.
_INFERRED = 0.25


def documents(workspace: Path) -> pl.DataFrame:
    dataset = pl.read_parquet(workspace / DATASET.file).drop_nulls("rile_hand").sort("election_date", "manifesto_id")
    shares = 100 * np.random.default_rng(0).dirichlet(np.full(len(SHARE_COLUMNS), 0.5), len(dataset))
    return dataset.hstack(pl.DataFrame(shares, list(SHARE_COLUMNS), orient="row")).with_columns(
        rile_text="rile_hand", right_ratio=0.3 + pl.col("rile_hand") / 400
    )


def objective(facts: Facts, weights: dict[str, float], positions: dict[str, float]) -> float:
    """What PSL minimises. It stops after so many steps, so where two answers differ this says which is the nearer."""
    fixed = {atom: value for (atom,), value in facts.observed["Pos"].items()}
    _, links = split_rules(facts, weights, "literal.psl")
    hinges = sum(one.weight * np.square(one.distances(fixed | positions).to_numpy().clip(min=0)).sum() for one in links)
    ratios = sum((value - facts.observed["LwRightLeftRatio"][atom,]) ** 2 for atom, value in positions.items())
    return float(hinges + weights["ratio"] * ratios)


def main(workspace: Path, sizes: list[int]) -> None:
    settings = load_settings(workspace / "params.yaml").calibrate
    weights: dict[str, float] = dict.fromkeys(settings.families, 1.0)
    coalitions, dataset = Coalitions(pl.read_parquet(workspace / COALITIONS.file)), documents(workspace)
    rescaling, patient = Rescaling.fit(dataset), True
    InOrder(rescaling.manifestos(dataset.tail(20)), [], coalitions, settings).solve(weights)  # starts Java
    for size in sizes or (100, 200, 400, 800, 1600, len(dataset)):
        fixed = pl.int_range(pl.len()) < (1 - _INFERRED) * pl.len()
        rows = dataset.tail(size).with_columns(rile=pl.when(fixed).then("rile_hand"))
        start = time.perf_counter()
        later = rescaling.manifestos(rows.filter(pl.col("rile").is_null()))
        InOrder(later, rescaling.past(rows.drop_nulls("rile")), coalitions, settings).solve(weights)
        line = f"{len(rows):,} manifestos: default rules {time.perf_counter() - start:.1f} s"
        problem, start = LiteralProblem(rows, coalitions, date.max), time.perf_counter()
        ours, took = list(problem.solve(weights).values()), time.perf_counter() - start
        line += f"; Table 1, ours {took:.1f} s"
        if patient:
            start = time.perf_counter()
            try:
                theirs = infer(problem.facts, weights, "literal.psl")
                slower = time.perf_counter() - start
                gap = np.abs(np.array([to_rile(theirs[atom]) for atom in problem.facts.targets]) - ours).max()
                line += f", pslpython {slower:.1f} s: {slower / took:.1f}x, at most {gap:.3f} RILE points apart"
                answers = dict(zip(problem.facts.targets, map(to_pos, ours), strict=True)), theirs
                line += "; objective {:.6f} against {:.6f}".format(
                    *(objective(problem.facts, weights, one) for one in answers)
                )
                patient = slower < _PATIENCE_SECONDS
            except HustingsError as error:
                line, patient = f"{line}; {error}", False
        print(line, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(int, sys.argv[2:])))
