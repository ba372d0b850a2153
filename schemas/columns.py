"""Columns that several tables share. One quantity has one name and one definition."""

import polars as pl

from hustings.scheme.codes import CODES, NAMES, SHARE_COLUMNS
from schemas.contract import Column


def text(description: str, nullable: bool = False) -> Column:
    return Column(pl.String, description, nullable)


def count(description: str) -> Column:
    return Column(pl.Int64, description, between=(0, None))


def share(description: str, nullable: bool = False) -> Column:
    return Column(pl.Float64, description, nullable, between=(0, 1))


def rile(description: str) -> Column:
    return Column(pl.Float64, description, nullable=True, between=(-100, 100))


def code(description: str, nullable: bool = False) -> Column:
    return Column(pl.String, description, nullable, values=CODES)


MANIFESTO_ID = text("`<party>_<yyyymm>` for a download; the file's name for your own document.")
PARTY = text("The Manifesto Project's party id, or `<country>: <name>` for a party that has none.")
PARTY_ID_CMP = Column(pl.Int64, "The Manifesto Project's party id.", nullable=True)
PARTY_NAME = text("The party's name.")
COUNTRY = text("The country's name.")
ELECTION = text("The country and month, which name the election.")
ELECTION_DATE = Column(pl.Date, "Polling day; the first of the month where only the month is known.")
LANGUAGE = Column(pl.String, "The document's language, as an ISO 639 code.", pattern="^[a-z]{2,3}$")
CODED = Column(pl.Boolean, "Whether the manifesto has hand codes.")
POSITION = count("The unit's place in its manifesto, from 0.")
UNIT_TEXT = text("The unit's text.")
CMP_CODE = code("The hand code in handbook 4. Empty for headings and uncoded text.", nullable=True)
SPLIT = Column(pl.String, "`train`, `test`, or `new` after the test period.", values=("train", "test", "new"))
REPEATS_TRAINING = Column(pl.Boolean, "Whether it is later and nearly repeats a training manifesto.")
RILE_HAND = rile("RILE from hand codes: the main dataset's, or else computed from the manifesto's own codes.")
SHARES = {
    name: Column(pl.Float64, f"Percentage of units in {code}, {NAMES[code]}.", nullable=True, between=(0, 100))
    for code, name in zip(CODES, SHARE_COLUMNS, strict=True)
}
