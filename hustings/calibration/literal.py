"""The facts for literal.psl: section 4.2 of the paper, with all elections solved at once."""

from collections.abc import Mapping
from datetime import date, timedelta
from itertools import permutations

import numpy as np
import polars as pl
from scipy.special import expit

from hustings.calibration.graph import Coalitions, to_pos, to_rile
from hustings.calibration.grounding import infer_lazily
from hustings.calibration.psl import Facts, infer
from hustings.scheme.election import ELECTION
from hustings.scheme.scales import shares_of

_RECENT = timedelta(days=4 * 365.25)


class LiteralProblem:
    """A manifesto with a `rile` is fixed there. The others are inferred, starting from their `rile_text`.

    The paper counts coalitions by pair of parties, with no date. Those that began before `known_by` count here.
    """

    def __init__(self, documents: pl.DataFrame, coalitions: Coalitions, known_by: date) -> None:
        documents = documents.drop_nulls("rile_text").sort("election_date", "manifesto_id")
        self.facts, self._names = Facts(), {}
        observed = self.facts.observed
        parties = {party: f"p{index}" for index, party in enumerate(documents["party"].unique(maintain_order=True))}
        documents = documents.with_columns(atom=pl.format("m{}", pl.int_range(pl.len())))
        rows = documents.to_dicts()
        shares = shares_of(documents)
        shares = shares / np.linalg.norm(shares, axis=1, keepdims=True)
        for index, row in enumerate(rows):
            atom, day = row["atom"], row["election_date"]
            observed["Manifesto"][atom,] = observed["Party"][atom, parties[row["party"]]] = 1.0
            observed["LwRightLeftRatio"][atom,] = float(expit(row["right_ratio"]))
            if row["rile"] is None:
                self._names[atom], self.facts.starts[atom] = row["manifesto_id"], to_pos(row["rile_text"])
                self.facts.targets.append(atom)
            else:
                observed["Pos"][atom,] = to_pos(row["rile"])
            latest = {
                other["party"]: at for at, other in enumerate(rows) if other["election_date"] <= day and at != index
            }
            for party, at in latest.items():
                other = rows[at]
                if party == row["party"]:
                    observed["PreviousManifesto"][atom, parties[party], other["atom"]] = 1.0
                if day - other["election_date"] <= _RECENT:
                    observed["Recent"][atom, other["atom"]] = 1.0
                    observed["Similarity"][atom, other["atom"]] = min(float(shares[index] @ shares[at]), 1.0)
        for _, atoms in documents.group_by(ELECTION, maintain_order=True).agg("atom").rows():
            observed["SameElec"].update(dict.fromkeys(permutations(atoms, 2), 1.0))
        for one, other in permutations(parties, 2):
            for arena, name in (("national", "RegCoalition"), ("european", "EUCoalition")):
                if shared := coalitions.shared(arena, one, other, known_by):
                    observed[name][parties[one], parties[other]] = float(expit(shared))

    def solve(self, weights: Mapping[str, float]) -> dict[str, float]:
        """A manifesto that no rule reaches stays where it started."""
        # The ratio rule makes the optimum unique. Without it, the answer depends on the path that PSL takes.
        inferred = self.facts.starts | (infer_lazily if weights.get("ratio") else infer)(
            self.facts, weights, "literal.psl"
        )
        return {name: round(to_rile(inferred[atom]), 3) for atom, name in self._names.items()}
