"""The corpus as it was read."""

from dataclasses import replace

import polars as pl

from schemas import columns as c
from schemas.contract import Column, Contract

MANIFESTOS = Contract(
    "work/ingest/manifestos",
    "Every manifesto that has a text, but the arrivals.",
    key=("manifesto_id",),
    min_rows=1,
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "party": c.PARTY,
        "party_id_cmp": c.PARTY_ID_CMP,
        "party_name": c.PARTY_NAME,
        "country": c.COUNTRY,
        "election": c.ELECTION,
        "election_date": c.ELECTION_DATE,
        "language": c.LANGUAGE,
        "coded": c.CODED,
        "rile_hand": c.RILE_HAND,
        "source_file": c.text("The file, relative to the data folder."),
        "empty_rows": c.count("Rows dropped because they had no text."),
    },
)
HAND_UNITS = Contract(
    "work/ingest/hand_units",
    "Units as the Manifesto Project's coders cut them.",
    key=("manifesto_id", "position"),
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "position": c.POSITION,
        "election_date": c.ELECTION_DATE,
        "language": c.LANGUAGE,
        "text": c.UNIT_TEXT,
        "cmp_code": c.CMP_CODE,
    },
)
TEXTS = Contract(
    "work/ingest/texts",
    "Manifestos that came as raw text.",
    key=("manifesto_id",),
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "text": c.text("The whole text."),
        "heading_edges": Column(pl.List(pl.Int64), "Where each heading of its markup starts and ends."),
    },
)
ARRIVALS = replace(
    MANIFESTOS,
    path="work/ingest/arrivals",
    description="Manifestos after the test period with no codes and no published RILE. Only `score` reads them.",
    min_rows=0,
)
ARRIVAL_UNITS = replace(HAND_UNITS, path="work/ingest/arrival_units", description="Those of them that came as units.")
ARRIVAL_TEXTS = replace(TEXTS, path="work/ingest/arrival_texts", description="Those that came as raw text.")
DATASET = Contract(
    "work/ingest/dataset",
    "The main dataset's rows, whether or not their text is here.",
    key=("manifesto_id",),
    columns={
        "manifesto_id": c.MANIFESTO_ID,
        "party": c.PARTY,
        "country": c.COUNTRY,
        "election_date": c.ELECTION_DATE,
        "rile_hand": c.RILE_HAND,
    },
)
PARTIES = Contract(
    "work/ingest/parties",
    "The parties of the main dataset and of the texts.",
    key=("party",),
    min_rows=1,
    columns={
        "party": c.PARTY,
        "party_id_cmp": c.PARTY_ID_CMP,
        "party_name": c.PARTY_NAME,
        "party_abbrev": c.text("The party's abbreviation.", nullable=True),
        "country": c.COUNTRY,
    },
)
DICTIONARIES = Contract(
    "work/ingest/dictionaries",
    "Word pairs for aligning each language to English.",
    key=("language", "part", "english", "foreign"),
    columns={
        "language": c.LANGUAGE,
        "part": Column(pl.String, "Whether the pair fits the map or tests it.", values=("train", "test")),
        "english": c.text("The English word."),
        "foreign": c.text("Its translation."),
    },
)
VECTOR_FILES = Contract(
    "work/ingest/vector_files",
    "The fastText files in the data folder.",
    key=("language",),
    columns={
        "language": c.LANGUAGE,
        "file": c.text("The file, relative to the data folder."),
        "sha256": c.text("Its hash, so that a changed file makes `align` stale."),
    },
)
SKIPPED = Contract(
    "work/ingest/skipped",
    "Files that were not used, or only in part.",
    key=("file",),
    columns={"file": c.text("The file, relative to the data folder."), "reason": c.text("Why it was skipped.")},
)
ABSENT = Contract(
    "work/ingest/absent",
    "Optional inputs that the data folder lacks.",
    key=("source",),
    columns={"source": c.text("What is missing."), "consequence": c.text("What is left out without it.")},
)
