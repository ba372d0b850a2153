import ast
import os
import subprocess
import sys
from datetime import date
from itertools import product

import cvxpy
import numpy as np
import polars as pl
import pytest

from hustings.calibration.graph import Coalitions, Manifesto, add_election, to_rile
from hustings.calibration.literal import LiteralProblem
from hustings.calibration.positions import InOrder, Problem, learn_weights
from hustings.calibration.psl import Facts, families, infer
from hustings.errors import HustingsError
from hustings.scheme.codes import SHARE_COLUMNS
from hustings.sources.own import COALITIONS_SCHEMA

ALL = dict.fromkeys(set(families()) - {"prior"}, 1.0)


def manifesto(party, year, rile, country="Alderland", **extra):
    return Manifesto(f"{party}_{year}", party, country, date(year, 5, 10), rile, **extra)


def coalitions(*groups):
    rows = [(f"c{n}", arena, start, party) for n, (arena, start, parties) in enumerate(groups) for party in parties]
    return Coalitions(pl.DataFrame(rows, COALITIONS_SCHEMA, orient="row"))


def test_a_case_with_a_closed_form(settings):
    # (x - 10)² + 0.25 (x - 0)² is least at x = 8.
    problem = Problem([manifesto("a", 2020, 10)], [manifesto("a", 2016, 0)], coalitions(), settings.calibrate)
    assert problem.solve({"temporal": 0.25}) == {"a_2020": pytest.approx(8, abs=0.002)}


@pytest.mark.parametrize("seed", range(3))
def test_psl_agrees_with_an_independent_convex_solver(settings, seed):
    generator = np.random.default_rng(seed)

    def random(party, year, country):
        profile = generator.normal(size=3)
        rile, ratio = generator.uniform(-22, 22, 2)
        return manifesto(party, year, rile, country, ratio=ratio, profile=profile / np.linalg.norm(profile))

    election = [random(party, 2020, "Alderland") for party in "abcd"]
    past = [random(party, 2016, "Alderland") for party in "abc"] + [random(party, 2018, "Tannmark") for party in "xyz"]
    start = date(2010, 1, 1)
    members = coalitions(
        *(("national", start, pair) for pair in ("ab", "bc", "bc")),
        *(("european", start, group) for group in ("ax", "xy", "dz")),
    )
    facts = Facts()
    add_election(facts, election, past, members, settings.calibrate)
    weights = {family: generator.uniform(0.2, 1) for family in sorted(ALL)}
    seen = facts.observed

    # Table 1 again, grounded by hand: each pair of rules is one squared hinge on the gap, less the link's shortfall.
    free = {atom: cvxpy.Variable() for atom in facts.targets}
    pos = {**{atom: value for (atom,), value in seen["Pos"].items()}, **free}
    terms = [
        cvxpy.square(free[x] - seen["Text"][x,])
        + weights["ratio"] * cvxpy.square(free[x] - seen["LwRightLeftRatio"][x,])
        for x in free
    ]
    links = {
        "national": "RegCoalition",
        "european": "EUCoalition",
        "similarity": "Similarity",
        "temporal": "Previous",
    }
    chains = [(family, x, y, 1 - truth) for family, name in links.items() for (x, y), truth in seen[name].items()]
    for family in ("national", "european"):
        for ((x, y), first), ((via, z), second) in product(seen[links[family]].items(), repeat=2):
            if y == via:
                chains.append((f"{family}_transitive", x, z, 2 - first - second))
    grounded = [
        (family, x, y, shortfall + 1 - seen["Near"][x, y])
        for family, x, y, shortfall in chains
        if (x, y) in seen["Near"]
    ]
    assert {family for family, *_ in grounded} == set(ALL) - {"ratio"}
    terms += [
        weights[family] * cvxpy.square(cvxpy.pos(cvxpy.abs(pos[x] - pos[y]) - slack))
        for family, x, y, slack in grounded
    ]
    cvxpy.Problem(cvxpy.Minimize(1e4 * sum(terms))).solve(solver="CLARABEL")

    inferred = infer(facts, weights)
    assert inferred == pytest.approx({atom: float(variable.value) for atom, variable in free.items()}, abs=2e-5)
    assert inferred == infer(facts, weights)


@pytest.mark.parametrize("seed", range(3))
def test_table_1_has_the_same_optimum_whether_we_ground_it_or_psl_does(seed):
    generator = np.random.default_rng(seed)
    documents = pl.DataFrame(
        {
            "manifesto_id": f"{party}_{year}",
            "party": party,
            "country": "Alderland" if party in "abcd" else "Tannmark",
            "election_date": date(year, 5, 10),
            "rile": generator.uniform(-90, 90) if year < 2015 else None,
            "rile_text": generator.uniform(-40, 40),
            "right_ratio": generator.uniform(-2, 2),
            **dict(zip(SHARE_COLUMNS, 100 * generator.dirichlet(np.full(len(SHARE_COLUMNS), 3)), strict=True)),
        }
        for year, party in product((2013, 2016, 2019), "abcdxyz")
    )
    groups = [("national", "ab"), ("national", "bcd"), ("european", "axz"), ("european", "xyb")]
    members = coalitions(*((arena, date(2010, 1, 1), parties) for arena, parties in 3 * groups))
    problem, weights = LiteralProblem(documents, members, date.max), dict.fromkeys(ALL, 0.5)
    theirs = infer(problem.facts, weights, "literal.psl")
    ours = list(problem.solve(weights).values())
    assert ours == pytest.approx([to_rile(theirs[atom]) for atom in problem.facts.targets], abs=0.01)
    for family in ALL.keys() - {"ratio"}:
        assert list(problem.solve({**weights, family: 0}).values()) != pytest.approx(ours, abs=0.01), family


def test_a_party_that_really_moves_is_not_pulled_back(settings):
    members = coalitions(("national", date(2010, 1, 1), "ab"), ("european", date(2010, 1, 1), "ax"))
    past = [manifesto("a", 2016, -20), manifesto("x", 2018, -20, "Tannmark")]

    def calibrated(rile):
        election = [manifesto("a", 2020, rile), manifesto("b", 2020, -20)]
        return Problem(election, past, members, settings.calibrate).solve(ALL)["a_2020"]

    assert calibrated(-5) < -8
    assert calibrated(30) == pytest.approx(30, abs=0.01)


def test_a_new_party_keeps_its_own_position_even_beside_a_distant_partner(settings):
    election = [manifesto("new", 2020, 35), manifesto("lone", 2020, 5), manifesto("b", 2020, -20)]
    members = coalitions(("national", date(2019, 1, 1), ["new", "b"]))
    found = Problem(election, [manifesto("b", 2016, -25)], members, settings.calibrate).solve(ALL)
    assert (found["new_2020"], found["lone_2020"]) == pytest.approx((35, 5), abs=0.01)


@pytest.mark.parametrize(
    ("start", "pulled"), [(date(2020, 5, 9), True), (date(2020, 5, 10), False), (date(2021, 1, 1), False)]
)
def test_a_coalition_counts_only_if_it_began_before_the_election(settings, start, pulled):
    election = [manifesto("a", 2020, 0), manifesto("b", 2020, 15)]
    found = Problem(election, [], coalitions(("national", start, "ab")), settings.calibrate).solve({"national": 1})
    assert (found["a_2020"] > 1) == pulled


def test_later_elections_build_on_earlier_ones_and_never_change_them(settings):
    series = [manifesto("a", year, rile) for year, rile in ((2016, 0), (2020, 10), (2024, 15))]
    found = [
        InOrder(part, [], coalitions(), settings.calibrate).solve({"temporal": 1}) for part in (series[:2], series)
    ]
    assert found[1] == pytest.approx({"a_2016": 0, "a_2020": 5, "a_2024": 10}, abs=0.002)
    assert found[0].items() <= found[1].items()


def test_only_a_family_that_helps_earns_a_weight(settings):
    generator = np.random.default_rng(0)
    truth = {f"p{n}": generator.uniform(-30, 30) for n in range(60)}
    past = [manifesto(party, 2012, rile + generator.normal(0, 3)) for party, rile in truth.items()]
    noisy = [manifesto(party, 2015, rile + generator.normal(0, 5), ratio=-rile) for party, rile in truth.items()]
    chosen = settings.calibrate.model_copy(
        update={"families": ["temporal", "ratio", "national"], "weights": {"national": 0.5}}
    )
    problem = Problem(noisy, past, coalitions(), chosen)
    weights, _ = learn_weights(problem, {f"{party}_2015": rile for party, rile in truth.items()}, chosen)
    assert weights == {"temporal": 1.0, "ratio": 0.0, "national": 0.5}


def test_an_atom_cannot_be_both_fixed_and_inferred():
    facts = Facts(targets=["m"])
    facts.observed["Pos"]["m",] = 0.5
    with pytest.raises(HustingsError, match="has a fixed position"):
        infer(facts, {})


def test_two_linked_targets_with_no_prior_need_no_java_give_one_answer_and_leave_no_file(tmp_path):
    script = """
from hustings.calibration.psl import Facts, solve
facts = Facts(["a", "b"], starts={"a": 0.9, "b": 0.1})
facts.observed["Tie"]["a", "b"] = 1.0
print(*(solve(facts, [(1.0, "Tie(X, Y) & Pos(X) -> Pos(Y)")]) for _ in range(2)), sep="\\n")
"""
    hidden = {**os.environ, "PATH": "", "JAVA_HOME": "/no/java", "TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=hidden, capture_output=True, text=True, check=True)
    first, second = map(ast.literal_eval, done.stdout.splitlines())
    assert first == second
    assert first["a"] <= first["b"] + 1e-3
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "previous"), [("leaflet", 5), ("z", 5), ("a_201605", 0)])
def test_of_two_earlier_documents_the_manifesto_counts_or_else_their_mean(settings, name, previous):
    day = date(2016, 5, 10)
    past = [Manifesto(name, "a", "Alderland", day, 0), Manifesto("pledges", "a", "Alderland", day, 10)]
    problem = Problem([manifesto("a", 2020, 15)], past, coalitions(), settings.calibrate)
    assert problem.solve({"temporal": 1}) == {"a_2020": pytest.approx((15 + previous) / 2, abs=0.002)}
