"""The table of known parties, and the party that a user means by a name."""

import difflib
import re
from collections import defaultdict
from typing import NamedTuple

import polars as pl

from hustings.sources.names import COUNTRIES, country_key, country_number, name_key

PARTIES_SCHEMA = pl.Schema(
    {
        "party": pl.String,
        "party_id_cmp": pl.Int64,
        "party_name": pl.String,
        "party_abbrev": pl.String,
        "country": pl.String,
    }
)

# A spreadsheet may add decimals to an id, or group its thousands.
_PARTY_ID = re.compile(r"([1-9]\d{1,3})[.,' ]?(\d{3})(?:[.,]0+)?", re.ASCII)
# difflib's ratio. One wrong letter in five reaches it.
_NEARLY_ALIKE = 0.8


class Party(NamedTuple):
    party: str
    party_id_cmp: int | None
    party_name: str
    country: str


def add_parties(parties: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """`parties`, and those that only `documents` has."""
    found = documents.with_columns(party_abbrev=pl.lit(None, pl.String)).select(PARTIES_SCHEMA.names())
    return pl.concat([parties.select(PARTIES_SCHEMA.names()), found]).unique("party", keep="first").sort("party")


class PartyDirectory:
    """Finds a party by id, name or abbreviation, and remembers new ones so that each has a single spelling."""

    def __init__(self, parties: pl.DataFrame) -> None:
        self._by_id: dict[int, Party] = {}
        self._by_name: dict[tuple[str, str], set[Party]] = defaultdict(set)
        self._countries = {country_key(country): country for country in COUNTRIES.values()}
        self._country_by_number = dict(COUNTRIES)
        for *fields, abbrev in parties.select(*Party._fields, "party_abbrev").iter_rows():
            party = Party(*fields)
            country = country_key(party.country)
            self._countries[country] = party.country
            if party.party_id_cmp is not None:
                self._by_id[party.party_id_cmp] = party
                self._country_by_number[country_number(party.party_id_cmp)] = party.country
            for name in filter(None, (party.party, party.party_name, abbrev)):
                self._by_name[country, name_key(name)].add(party)

    def by_id(self, party_id_cmp: int, country: str | None = None) -> Party:
        """The party with this id. An unknown one is named by its id, and placed by the id's first digits."""
        number = country_number(party_id_cmp)
        country = self._country_by_number.get(number, country or f"Country {number}")
        return self._by_id.get(party_id_cmp, Party(str(party_id_cmp), party_id_cmp, str(party_id_cmp), country))

    def resolve(self, name: str, country: str) -> Party:
        """The party meant, or else a new one. Raises ValueError if it is unclear which."""
        key = country_key(country)
        if key not in self._countries and not _declared_new(name, country):
            for near in difflib.get_close_matches(key, self._countries, n=1, cutoff=_NEARLY_ALIKE):
                raise ValueError(
                    f"country {country!r} is unknown. Did you mean {self._countries[near]!r}? "
                    f"If it is another country, write the party as '{country}: {name}'"
                )
        country = self._countries.setdefault(key, country)
        if match := _PARTY_ID.fullmatch(name):
            party = self.by_id(int(match[1] + match[2]), country)
            if party.country != country:
                raise ValueError(f"party {name} belongs to {party.country!r}, not {country!r}")
            return party
        name = _declared_new(name, country) or name
        matches = self._by_name[key, name_key(name)]
        if len(matches) > 1:
            choices = " or ".join(f"{party.party} ({party.party_name})" for party in sorted(matches))
            raise ValueError(f"party {name!r} could be {choices}. Write the id instead")
        if not matches:
            matches.add(Party(f"{country}: {name}", None, name, country))
        return next(iter(matches))

    def likely_meant(self, name: str, country: str) -> list[Party]:
        """The parties that `name` may be a misspelling of, if `resolve` would take it for a new one."""
        key = country_key(country)
        known = {spelling: parties for (place, spelling), parties in self._by_name.items() if place == key}
        if name_key(name) in known or _PARTY_ID.fullmatch(name) or _declared_new(name, country):
            return []
        nearest = difflib.get_close_matches(name_key(name), known, n=1, cutoff=_NEARLY_ALIKE)
        return sorted(known[nearest[0]]) if nearest else []


def _declared_new(name: str, country: str) -> str | None:
    """The name within "<country>: <name>", which is how a new party's id is written."""
    prefix, _, rest = name.partition(":")
    return rest.strip() or None if country_key(prefix) == country_key(country) else None
