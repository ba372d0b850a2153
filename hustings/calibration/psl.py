"""Run the rules on pslpython."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from hustings.calibration.java import run_psl
from hustings.errors import HustingsError

ATOM = re.compile(r"(\w+)\(([^)]*)\)")
_OPTIONS = {
    "runtime.learn": False,
    "runtime.inference": True,
    "runtime.inference.method": "ADMMInference",
    "runtime.inference.output.results": False,
    "runtime.log.level": "ERROR",
    # One thread and a fixed start make even the last digits repeatable, with no seed.
    "inference.initialvalue": "ATOM",
    "parallel.numthreads": 1,
    # The default tolerances stop tenths of a RILE point short of the optimum.
    "admmreasoner.epsilonabs": 1e-8,
    "admmreasoner.epsilonrel": 1e-6,
    "admmreasoner.maxiterations": 3000,
}


@dataclass
class Facts:
    """The atoms of `Pos` to infer, and the truth of every observed atom by predicate and arguments."""

    targets: list[str] = field(default_factory=list)
    observed: dict[str, dict[tuple[str, ...], float]] = field(default_factory=lambda: defaultdict(dict))
    starts: dict[str, float] = field(default_factory=dict)
    """Where inference starts each target. It matters only to rules that have more than one optimum."""


@cache
def families(file: str = "rules.psl") -> dict[str, list[str]]:
    """The rules of each family."""
    found = defaultdict(list)
    for line in Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            family, rule = line.split(":", maxsplit=1)
            found[family].append(rule.strip())
    return dict(found)


def rules(weights: Mapping[str, float], file: str) -> list[tuple[float, str]]:
    """Each rule that is on, with its weight. Families that are absent from `weights` are off."""
    weights = {**weights, "prior": 1.0}
    return [(weight, rule) for family, weight in weights.items() if weight for rule in families(file).get(family, [])]


def infer(facts: Facts, weights: Mapping[str, float], file: str = "rules.psl") -> dict[str, float]:
    """The most probable `Pos` of each target."""
    return solve(facts, rules(weights, file))


def solve(facts: Facts, weighted: Sequence[tuple[float, str]]) -> dict[str, float]:
    if both := [target for target in facts.targets if (target,) in facts.observed["Pos"]]:
        raise HustingsError(f"{both[0]} has a fixed position and is also to be calibrated.")
    if not (facts.targets and weighted):
        return {}
    arities = {name: arguments.count(",") + 1 for _, rule in weighted for name, arguments in ATOM.findall(rule)}
    # Loading atoms is most of Java's work, and these two matter only for manifestos that another predicate names.
    named = {one for name in arities.keys() - {"Pos", "Near"} for atom in facts.observed[name] for one in atom}
    predicates: dict[str, dict[str, Any]] = {
        f"{name}/{arity}": {
            "observations": [[*atom, truth] for atom, truth in facts.observed[name].items() if named.issuperset(atom)]
        }
        for name, arity in arities.items()
    }
    predicates["Pos/1"]["targets"] = [[target, facts.starts.get(target, 0.5)] for target in facts.targets]
    result = run_psl(
        {
            "options": _OPTIONS,
            "rules": [f"{weight:.6f}: {rule} ^2" for weight, rule in weighted],
            "predicates": predicates,
        },
    )
    return {atom["arguments"][0]: atom["value"] for atom in result["atoms"]}
