"""Every optional source of a data folder, joined to the corpus's parties."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.linking.cabinets import link_parlgov, national_coalitions
from hustings.linking.experts import link_experts
from hustings.linking.groups import european_coalitions, link_members, link_roll
from hustings.linking.identity import active_years, ids_in, link_partyfacts, spell_out
from hustings.scheme.survey import RANGES
from hustings.sources import ches, parlgov, parliament, partyfacts
from hustings.sources.dataset import find_dataset, find_party_list, read_dataset, read_party_list
from hustings.sources.layout import find_table
from hustings.sources.own import COALITIONS_SCHEMA, read_coalition_table

SOURCES = ("ches", "parlgov", "parliament", "partyfacts")

_CONSEQUENCES = {
    "ches": "Positions are not compared with expert scores. Add the survey's files to ches/.",
    "parlgov": "No national coalitions, apart from those in coalitions.csv. Add parlgov/view_cabinet.csv.",
    "parliament": "No European coalitions, apart from those in coalitions.csv. Add european-parliament/meps.csv.",
    "partyfacts": (
        "Fewer parties are linked, and the Parliament's roll for 1979-2004 is not used. "
        "Add partyfacts/partyfacts-external-parties.csv."
    ),
}


@dataclass(frozen=True)
class Links:
    party_links: pl.DataFrame
    coalitions: pl.DataFrame
    experts: pl.DataFrame
    coverage: pl.DataFrame
    absent: dict[str, str]


def link_sources(data: Path, parties: pl.DataFrame, manifestos: pl.DataFrame, *later: pl.DataFrame) -> Links:
    """`parties` and `manifestos` are the corpus's. `later` manifestos only show when their parties existed.

    Raises HustingsError for a source that is there but malformed.
    """
    external, surveys = partyfacts.find_external_parties(data), ches.find_surveys(data)
    cabinets = parlgov.find_cabinets(data)
    roll, members = parliament.find_roll(data), parliament.find_members(data)
    present = {"ches": surveys, "parlgov": cabinets, "parliament": roll or members, "partyfacts": external}

    dataset = read_dataset(find_dataset(data))
    years = active_years(parties, dataset, pl.concat([manifestos, *later]))
    facts = partyfacts.read_partyfacts(external, partyfacts.find_ches_parties(data))
    facts_links = link_partyfacts(parties, facts)
    names = _own_names(parties, dataset, read_party_list(find_party_list(data)))

    parlgov_parties = parlgov.read_parties(parlgov.find_parties(data))
    ratings = ches.read_surveys(surveys)
    parlgov_links = link_parlgov(parties, parlgov_parties, ids_in("parlgov", facts_links, facts), ratings, names)
    named_by_parlgov = parlgov_links.join(parlgov_parties, left_on="source_id", right_on="party_id_parlgov")
    parlgov_names = _names(named_by_parlgov, parties, *parlgov.NAME_COLUMNS)
    facts_names = _names(facts_links.join(facts, on="party_id_partyfacts"), parties, "name")
    # Party Facts merges some namesakes. A name that is one party's own is never lent to another.
    facts_names = facts_names.join(names, on=["country_key", "name_key"], how="anti")

    experts = link_experts(
        ratings,
        parties,
        ids_in("ches", facts_links, facts),
        pl.concat([names, parlgov_names]),
        years,
    )
    roll_seats = link_roll(parliament.read_roll(roll), ids_in("hix", facts_links, facts), years)
    member_seats = link_members(parliament.read_members(members), [names, parlgov_names, facts_names], years)
    own = find_table(data, "coalitions")
    coalitions = [
        national_coalitions(parlgov.read_cabinet_members(cabinets), parlgov_links, years),
        european_coalitions(roll_seats, member_seats),
        read_coalition_table(own, parties) if own else COALITIONS_SCHEMA.to_frame(),
    ]

    party_links = _party_links(
        ches=experts.rename({"party_id_ches": "source_id"}),
        parlgov=parlgov_links,
        parliament=pl.concat([roll_seats, member_seats]),
        partyfacts=facts_links.select("party", source_id="party_id_partyfacts", method=pl.lit("cmp_id")),
    )
    return Links(
        party_links=party_links,
        coalitions=_one_row_per_member(pl.concat(coalitions)),
        experts=experts.select("party", "wave", "party_id_ches", *RANGES),
        coverage=_coverage(party_links, manifestos),
        absent={source: _CONSEQUENCES[source] for source in SOURCES if not present[source]},
    )


def _own_names(parties: pl.DataFrame, dataset: pl.DataFrame, party_list: pl.DataFrame) -> pl.DataFrame:
    """The names that the Manifesto Project, or the user, has for each party."""
    return pl.concat(
        [
            _names(parties, parties, "party_name", "party_abbrev"),
            _names(dataset, parties, "party_name", "party_abbrev"),
            _names(party_list, parties, "name", "name_english"),
        ]
    ).unique()


def _names(named: pl.DataFrame, parties: pl.DataFrame, *columns: str) -> pl.DataFrame:
    placed = named.select("party", *columns).join(parties.select("party", "country"), on="party", validate="m:1")
    return spell_out(placed, "party", columns)


def _party_links(**links: pl.DataFrame) -> pl.DataFrame:
    frames = (
        frame.select("party", source=pl.lit(source), source_id=pl.col("source_id").cast(pl.String), method="method")
        for source, frame in links.items()
    )
    # A CHES id may be linked in several ways over the waves; the earliest wave's is reported.
    key = ["party", "source", "source_id"]
    return pl.concat(frames).unique(key, keep="first").sort(key)


def _one_row_per_member(coalitions: pl.DataFrame) -> pl.DataFrame:
    earliest = coalitions.sort(coalitions.columns).unique(["coalition_id", "party"], keep="first")
    return earliest.sort("coalition_id", "party")


def _coverage(party_links: pl.DataFrame, manifestos: pl.DataFrame) -> pl.DataFrame:
    rows = []
    for source in SOURCES:
        linked = manifestos.join(party_links.filter(pl.col("source") == source), on="party", how="semi")
        rows.append(
            {
                "source": source,
                "parties": manifestos["party"].n_unique(),
                "parties_linked": linked["party"].n_unique(),
                "manifestos": manifestos.height,
                "manifestos_linked": linked.height,
            }
        )
    return pl.DataFrame(rows)
