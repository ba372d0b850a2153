"""Parties across sources."""

from dataclasses import replace

import polars as pl

from hustings.scheme.survey import RANGES
from schemas import columns as c
from schemas.contract import Column, Contract
from schemas.ingest import ABSENT as INGEST_ABSENT

PARTY_LINKS = Contract(
    "work/link/party_links",
    "Each party's ids in the other sources.",
    key=("party", "source", "source_id"),
    columns={
        "party": c.PARTY,
        "source": Column(pl.String, "The other source.", values=("parlgov", "ches", "partyfacts", "parliament")),
        "source_id": c.text("The party's id, or name, there."),
        "method": c.text("How the link was made."),
    },
)
COALITIONS = Contract(
    "work/link/coalitions",
    "Members of cabinets and of European Parliament groups.",
    key=("arena", "coalition_id", "party"),
    columns={
        "coalition_id": c.text("A cabinet, or a group in one term."),
        "arena": Column(pl.String, "Where it sat.", values=("national", "european")),
        "start_date": Column(pl.Date, "When the party is known to have joined. It counts for later elections only."),
        "party": c.PARTY,
    },
)
EXPERTS = Contract(
    "work/link/experts",
    "Chapel Hill Expert Survey scores.",
    key=("party", "wave"),
    columns={
        "party": c.PARTY,
        "wave": Column(pl.Int64, "The survey's year.", between=(1900, 2200)),
        "party_id_ches": Column(pl.Int64, "The survey's party id."),
        "lrgen": Column(pl.Float64, "Left (0) to right (10).", True, between=RANGES["lrgen"]),
        "lrecon": Column(pl.Float64, "Economic left (0) to right (10).", True, between=RANGES["lrecon"]),
        "galtan": Column(pl.Float64, "Libertarian (0) to traditional (10).", True, between=RANGES["galtan"]),
        "eu_position": Column(
            pl.Float64, "Against (1) to for (7) European integration.", True, between=RANGES["eu_position"]
        ),
    },
)
COVERAGE = Contract(
    "work/link/coverage",
    "How many of the parties with texts each source reaches.",
    key=("source",),
    columns={
        "source": c.text("The other source."),
        "parties": c.count("Parties with texts."),
        "parties_linked": c.count("Those that are linked."),
        "manifestos": c.count("Their manifestos."),
        "manifestos_linked": c.count("Those of linked parties."),
    },
    ascending=(("parties_linked", "parties"), ("manifestos_linked", "manifestos")),
)
ABSENT = replace(INGEST_ABSENT, path="work/link/absent")
