"""Which manifestos a study takes in."""

from collections.abc import Sequence
from datetime import date

import polars as pl

from hustings.errors import HustingsError
from hustings.sources.names import COUNTRIES, country_key, country_keys


def of_countries(manifestos: pl.DataFrame, countries: Sequence[str], setting: str) -> pl.DataFrame:
    """All of them if `countries` is empty."""
    if not countries:
        return manifestos
    chosen = manifestos.filter(country_keys(manifestos["country"]).is_in([country_key(name) for name in countries]))
    present = manifestos["country"].unique().sort()
    advice = f"The data folder has {', '.join(present)}."
    if chosen.is_empty():
        raise HustingsError(f"No manifesto is from a country in {setting}. {advice}")
    # A real country may be absent, as some of the paper's are from most corpora.
    known = {country_key(name) for name in (*present, *COUNTRIES.values())}
    if unknown := [name for name in countries if country_key(name) not in known]:
        raise HustingsError(f"{unknown[0]!r} in {setting} is no country that we know. {advice}")
    return chosen


def is_arrival(test_end: date) -> pl.Expr:
    """Later than anything that is evaluated, and with nothing to learn from: the release model may score it."""
    return (pl.col("election_date") > test_end) & ~pl.col("coded") & pl.col("rile_hand").is_null()
