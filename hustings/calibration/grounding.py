"""Reach the optimum of a large PSL program while giving Java only the ground rules that bind.

Most links have so much slack that they never pull. So the joins are made here, once, and PSL solves again with every
ground rule that its last answer breaks, until it breaks no other. That answer is then optimal for all of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import polars as pl

from hustings.calibration.psl import ATOM, Facts, rules, solve

# Ground rules this near to binding are taken too, which saves rounds and changes no result.
_NEAR = 0.02


@dataclass(frozen=True)
class Links:
    """The ground rules of `... & Pos(source) -> Pos(target)`, or of its mirror image with both negated."""

    weight: float
    negation: str
    rows: pl.DataFrame
    """`source`, `target`, and the `truth` of all the observed atoms together."""

    def distances(self, positions: Mapping[str, float]) -> pl.Series:
        """How far each is from being satisfied."""
        source, target = (
            pl.col(end).replace_strict(positions, return_dtype=pl.Float64) for end in ("source", "target")
        )
        return self.rows.select(pl.col("truth") - 1 + (target - source if self.negation else source - target))[:, 0]


def infer_lazily(facts: Facts, weights: Mapping[str, float], file: str) -> dict[str, float]:
    """What `psl.infer` gives, if the optimum is unique. Rules with no `Pos` in their body go to PSL as they are."""
    plain, links = split_rules(facts, weights, file)
    fixed = {atom: value for (atom,), value in facts.observed["Pos"].items()}
    found = solve(facts, plain)
    taken = [pl.repeat(False, len(one.rows), eager=True) for one in links]
    while True:
        distances = [one.distances(fixed | found) for one in links]
        if not any(((distance > 0) & ~rows).any() for distance, rows in zip(distances, taken, strict=True)):
            return found
        taken = [rows | (distance > -_NEAR) for distance, rows in zip(distances, taken, strict=True)]
        reduced, weighted = Facts(facts.targets, dict(facts.observed), found), list(plain)
        for index, (one, rows) in enumerate(zip(links, taken, strict=True)):
            # The third argument tells apart the paths between one pair.
            reduced.observed[f"Link{index}"] = {
                (source, target, f"n{number}"): truth
                for number, (source, target, truth) in enumerate(one.rows.filter(rows).iter_rows())
            }
            weighted.append((one.weight, f"Link{index}(X, Y, N) & {one.negation}Pos(X) -> {one.negation}Pos(Y)"))
        found = solve(reduced, weighted)


def split_rules(facts: Facts, weights: Mapping[str, float], file: str) -> tuple[list[tuple[float, str]], list[Links]]:
    @cache
    def table(name: str, arity: int) -> pl.DataFrame:
        atoms = facts.observed[name]
        columns = (pl.Series(str(place), [key[place] for key in atoms], pl.Categorical) for place in range(arity))
        return pl.DataFrame([*columns, pl.Series("own", list(atoms.values()), pl.Float64)])

    @cache
    def ground(body: str, source: str, target: str) -> pl.DataFrame:
        atoms = [(name, arguments.split(", ")) for name, arguments in ATOM.findall(body)]
        tables = [
            table(name, len(names)).rename({str(at): one for at, one in enumerate(names)}) for name, names in atoms
        ]
        rows = _conjunction(tables).select(source=source, target=target, truth="truth")
        return rows.filter(pl.any_horizontal(pl.col("source", "target").is_in(facts.targets)))

    plain, links = [], []
    for weight, rule in rules(weights, file):
        body, head = rule.split(" -> ")
        observed, last = body.rsplit(" & ", maxsplit=1)
        if last.lstrip("!").startswith("Pos("):
            ends = (ATOM.findall(atom)[0][1] for atom in (last, head))
            links.append(Links(weight, "!" * last.startswith("!"), ground(observed, *ends)))
        else:
            plain.append((weight, rule))
    return plain, links


def _conjunction(tables: list[pl.DataFrame]) -> pl.DataFrame:
    """Join on shared variables, the most restrictive table first, under Łukasiewicz's "and"."""
    joined = tables.pop(0).rename({"own": "truth"})
    while tables:
        bound = set(joined.columns)
        costs = [(bound.isdisjoint(one.columns), len(set(one.columns) - bound)) for one in tables]
        other = tables.pop(costs.index(min(costs)))
        joined = (
            joined.join(other, on=[name for name in other.columns if name in bound], maintain_order="left_right")
            .with_columns(truth=pl.col("truth") + pl.col("own") - 1)
            .drop("own")
            .filter(pl.col("truth") > 0)
        )
    return joined
