"""The facts that PSL reasons over at one election. Nothing from after the election is among them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from heapq import nlargest
from itertools import groupby, permutations
from operator import itemgetter
from statistics import fmean

import numpy as np
import polars as pl

from hustings.calibration.psl import Facts
from hustings.settings import CalibrateSettings


@dataclass(frozen=True, eq=False)
class Manifesto:
    manifesto_id: str
    party: str
    country: str
    election_date: date
    rile: float
    """From the text for a manifesto to be calibrated; the fixed position of an earlier one."""
    ratio: float | None = None
    """The location-weighted share of right-wing units, on the RILE scale."""
    profile: np.ndarray | None = None
    """Of unit length, so that a dot product is a cosine. None where there is no text."""

    @cached_property
    def month(self) -> date:
        """With the country, this names the election: a file's name gives the month but not the day."""
        return self.election_date.replace(day=1)


Links = dict[tuple[Manifesto, Manifesto], float]


class Coalitions:
    def __init__(self, members: pl.DataFrame) -> None:
        joined: dict[tuple[str, str], dict[str, date]] = defaultdict(dict)
        for coalition, arena, start, party in members.select("coalition_id", "arena", "start_date", "party").rows():
            joined[arena, coalition][party] = start
        self._together: dict[tuple[str, str, str], list[date]] = defaultdict(list)
        for (arena, _), starts in joined.items():
            for one, other in permutations(starts, 2):
                self._together[arena, one, other].append(max(starts[one], starts[other]))

    def shared(self, arena: str, one: str, other: str, before: date) -> int:
        """How many coalitions two parties had both joined by then."""
        starts = self._together.get((arena, one, other))
        return sum(start < before for start in starts) if starts else 0

    def strength(self, arena: str, before: date) -> Callable[[Manifesto, Manifesto], float]:
        """The paper's logistic of the number of shared coalitions, stretched from (0.5, 1) to (0, 1)."""
        return lambda one, other: math.tanh(self.shared(arena, one.party, other.party, before) / 2)


def to_pos(rile: float) -> float:
    return min(max(0.5 + rile / 200, 0.0), 1.0)


def to_rile(pos: float) -> float:
    return 200 * pos - 100


def add_election(
    facts: Facts,
    election: Sequence[Manifesto],
    past: Iterable[Manifesto],
    coalitions: Coalitions,
    settings: CalibrateSettings,
) -> list[str]:
    """Add one election's facts and return its manifestos' atoms. Elections share none, so they solve together."""
    day = min(one.election_date for one in election)
    earlier = sorted((one for one in past if one.month < election[0].month), key=_by_date)
    latest = _latest(earlier)
    running = {one.party for one in election}
    since = _years_before(day, settings.recent_years)
    recent = [*election, *(one for one in latest.values() if one.election_date >= since and one.party not in running)]

    national = _strongest(election, election, coalitions.strength("national", day), len(election))
    european_strength = coalitions.strength("european", day)
    european = _strongest(election, recent, european_strength, settings.neighbours)
    partners = [source for source in dict.fromkeys(source for source, _ in european) if source not in election]
    european |= _strongest(partners, recent, european_strength, settings.neighbours)
    oldest = _years_before(day, settings.previous_years)
    links = {
        "RegCoalition": national,
        "EUCoalition": european,
        "Similarity": _strongest(election, recent, _cosine, settings.neighbours),
        "Previous": {
            (latest[one.party], one): 1.0
            for one in election
            if one.party in latest and latest[one.party].election_date >= oldest
        },
    }

    linked = dict.fromkeys([*election, *(one for pairs in links.values() for pair in pairs for one in pair)])
    atom = {one: f"m{len(facts.targets)}x{index}" for index, one in enumerate(linked)}
    for name, pairs in links.items():
        for (source, target), strength in pairs.items():
            # A link of truth t ignores gaps below 1 - t, which is 200 (1 - t) RILE points.
            facts.observed[name][atom[source], atom[target]] = 1 - (1 - strength) * settings.slack / 200
    for one in linked:
        if one not in election:
            facts.observed["Pos"][atom[one],] = to_pos(one.rile)
    for target in election:
        facts.observed["Manifesto"][atom[target],] = 1.0
        facts.observed["Text"][atom[target],] = to_pos(target.rile)
        facts.observed["LwRightLeftRatio"][atom[target],] = to_pos(
            target.rile if target.ratio is None else target.ratio
        )
    for source, target in _within_two_links(links.values(), election):
        excess = max(abs(source.rile - target.rile) - settings.reach, 0)
        if source is not target and excess < settings.reach:
            facts.observed["Near"][atom[source], atom[target]] = max(1 - 2 * excess / 200, 0)
    atoms = [atom[target] for target in election]
    facts.targets.extend(atoms)
    return atoms


def _within_two_links(kinds: Iterable[Links], targets: Sequence[Manifesto]) -> Iterator[tuple[Manifesto, Manifesto]]:
    """Each target with the sources that one or two links of a kind lead from. No rule looks further."""
    for links in kinds:
        sources = defaultdict(list)
        for source, target in links:
            sources[target].append(source)
        for target in targets:
            for nearer in sources[target]:
                yield from ((source, target) for source in (nearer, *sources[nearer]))


def elections(manifestos: Iterable[Manifesto]) -> Iterator[list[Manifesto]]:
    """Each election's manifestos, the earliest election first."""
    ordered = sorted(manifestos, key=lambda one: (one.month, one.country, one.manifesto_id))
    return (list(members) for _, members in groupby(ordered, key=lambda one: (one.month, one.country)))


def _latest(earlier: Sequence[Manifesto]) -> dict[str, Manifesto]:
    """Where each party stood at its last election. `earlier` is in order of date."""
    last: dict[str, list[Manifesto]] = defaultdict(list)
    for one in earlier:
        last[one.party] = [*(other for other in last[one.party] if other.month == one.month), one]
    return {party: _as_one(documents) for party, documents in last.items()}


def _as_one(documents: list[Manifesto]) -> Manifesto:
    """Of a party's documents at one election, the Manifesto Project's, or else their mean."""
    for one in documents:
        if len(documents) == 1 or one.manifesto_id == f"{one.party}_{one.month:%Y%m}":
            return one
    profiles = [one.profile for one in documents if one.profile is not None]
    profile = (total := np.sum(profiles, axis=0)) / (np.linalg.norm(total) or 1) if profiles else None
    return replace(documents[-1], rile=fmean(one.rile for one in documents), profile=profile)


def _strongest(
    targets: Iterable[Manifesto],
    sources: Sequence[Manifesto],
    strength: Callable[[Manifesto, Manifesto], float],
    limit: int,
) -> Links:
    """Each target's strongest links. The limit keeps a large family of parties from outweighing the text."""
    links = {}
    for target in targets:
        found = [
            (value, source.election_date, source.manifesto_id, source)
            for source in sources
            if source.party != target.party and (value := strength(source, target)) > 0
        ]
        links.update({(source, target): value for value, _, _, source in nlargest(limit, found, itemgetter(0, 1, 2))})
    return links


def _cosine(one: Manifesto, other: Manifesto) -> float:
    return 0.0 if one.profile is None or other.profile is None else min(float(one.profile @ other.profile), 1.0)


def _by_date(manifesto: Manifesto) -> tuple[date, str]:
    return manifesto.election_date, manifesto.manifesto_id


def _years_before(day: date, years: float) -> date:
    return day - timedelta(days=365.25 * years)
