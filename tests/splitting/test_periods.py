from datetime import date

import polars as pl
import pytest

from hustings.errors import HustingsError
from hustings.splitting.periods import splits
from hustings.splitting.selection import of_countries


def split(settings, days, copies=None, coded=True):
    """`copies` maps a manifesto to the one whose text it reuses, in capitals."""
    manifestos = pl.DataFrame(
        {"manifesto_id": list(days), "election_date": list(days.values()), "language": "en", "coded": coded}
    )
    rows = []
    for name in days:
        source = (copies or {}).get(name, name)
        texts = [f"This is pledge number {n} of the party called {source}." for n in range(6)]
        rows += [(name, text if source == name else text.upper()) for text in texts] + [(name, "Education")]
    units = pl.DataFrame(rows, ["manifesto_id", "text"], orient="row")
    manifestos = manifestos.with_columns(election=pl.col("election_date").cast(pl.String))
    return splits(manifestos, units, settings.period, settings.split).rows_by_key(
        "manifesto_id", named=True, unique=True
    )


def test_periods_include_their_first_and_last_day(settings):
    days = [date(2010, 1, 1), date(2015, 12, 31), date(2016, 1, 1), date(2022, 12, 31), date(2023, 1, 1)]
    found = split(settings, dict(zip("abcde", days, strict=True)))
    assert [found[name]["split"] for name in "abcde"] == ["train", "train", "test", "test", "new"]
    assert [found[name]["fold"] is None for name in "abcde"] == [False, False, True, True, True]


def test_near_duplicates_and_elections_share_a_fold(settings):
    years = {"a": 2001, "b": 2002, "c": 2003, "d": 2003, "e": 2004, "f": 2005, "g": 2018, "h": 2018}
    found = split(settings, {name: date(year, 1, 1) for name, year in years.items()}, copies={"b": "a", "g": "e"})
    assert found["a"]["fold"] == found["b"]["fold"]
    assert found["c"]["fold"] == found["d"]["fold"]
    assert {found[name]["fold"] for name in "acef"} == {0, 1, 2, 3}
    assert [name for name in years if found[name]["repeats_training"]] == ["g"]


def test_a_single_election_is_split_by_manifesto(settings):
    found = split(settings, dict.fromkeys("ab", date(2010, 1, 1)))
    assert {row["fold"] for row in found.values()} == {0, 1}


@pytest.mark.parametrize(("year", "coded"), [(2010, False), (2020, True)])
def test_too_little_to_train_on_is_explained(settings, year, coded):
    with pytest.raises(HustingsError, match="two or more different coded manifestos"):
        split(settings, dict.fromkeys("ab", date(year, 1, 1)), coded=coded)


def test_countries_are_chosen_by_any_of_their_names():
    manifestos = pl.DataFrame({"country": ["Sweden", "United Kingdom", "Czech Republic", "Spain"]})
    assert of_countries(manifestos, [" sweden", "UK", "Czechia"], "countries").equals(manifestos.head(3))


def test_a_listed_country_may_be_absent_but_not_misspelt():
    manifestos = pl.DataFrame({"country": ["Alderland", "Tannmark"]})
    assert of_countries(manifestos, ["Alderland", "Italy"], "countries")["country"].to_list() == ["Alderland"]
    with pytest.raises(HustingsError, match="'Tanmark' in countries is no country"):
        of_countries(manifestos, ["Alderland", "Tanmark"], "countries")
