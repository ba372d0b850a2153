"""Expert scores for each party. Links are made wave by wave, since a CHES id can pass to another party."""

import polars as pl

from hustings.linking.identity import best_unambiguous, keep_active
from hustings.sources.names import name_keys

_ROW = ["party_id_ches", "wave"]
# From the most trusted way to the least.
_METHODS = ("cmp_id", "other_wave", "partyfacts", "name")

# Ids that the 2024 wave gave to a different party, with the label that they then carry.
_REASSIGNED = {
    311: "BSW",  # was the Pirates
    312: "FW",  # was the Animal Protection Party
    832: "#NAME?",  # +Europa, as a spreadsheet left it; was the European Republicans
    850: "EV",  # was Sinistra Italiana
    1251: "L",  # was the Democratic Republican Party
    2004: "APS",  # a breakaway from DPS
    2022: "DPS - Novo nachalo",  # was We Continue the Change
    2414: "AS",  # an alliance that the Association of Regions joined
}


def link_experts(
    surveys: pl.DataFrame, parties: pl.DataFrame, by_partyfacts: pl.DataFrame, names: pl.DataFrame, years: pl.DataFrame
) -> pl.DataFrame:
    """The survey rows that belong to one party, with `party` and `method`; one row for each party and wave.

    An alliance whose members were rated separately gets no row.
    """
    reassigned = pl.col("label") == pl.col("party_id_ches").replace_strict(_REASSIGNED, default=None)
    # `lineage` is the id for as long as it means the same party.
    surveys = surveys.with_columns(lineage=pl.when(~reassigned.fill_null(False)).then("party_id_ches"))
    stated = surveys.join(parties, on="party_id_cmp", validate="m:m")
    # Party Facts merges some parties that the survey's own ids keep apart, so it speaks only where they are silent.
    unstated = surveys.join(stated, on="lineage", how="anti")
    by_facts = unstated.join(by_partyfacts, left_on=pl.col("lineage").cast(pl.String), right_on="source_id")
    by_id = pl.concat(
        [
            _candidates(stated, "cmp_id"),
            _candidates(surveys.join(stated.select("lineage", "party").unique(), on="lineage"), "other_wave"),
            _candidates(by_facts, "partyfacts"),
        ]
    )
    by_id = keep_active(by_id, years, pl.col("wave"))
    by_name = keep_active(_candidates(_by_name(surveys, by_id, names), "name"), years, pl.col("wave"))

    links = best_unambiguous(pl.concat([by_id, by_name]), _ROW, "party")
    links = best_unambiguous(links, ["party", "wave"], "party_id_ches")
    return links.join(surveys, on=_ROW, validate="1:1").sort("party", "wave")


def _candidates(rows: pl.DataFrame, method: str) -> pl.DataFrame:
    return rows.select(*_ROW, "party", method=pl.lit(method), rank=_METHODS.index(method))


def _by_name(surveys: pl.DataFrame, by_id: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Rows whose label, in this wave or another, is a name of a party of their country."""
    # Each file numbers countries in its own way. The parties linked by id show which is which.
    countries = (
        surveys.join(by_id, on=_ROW)
        .join(names.select("party", "country_key").unique(), on="party")
        .group_by("country_ches", "country_key")
        .agg(rank=-pl.len().cast(pl.Int64))
    )
    named = (
        surveys.with_columns(name_key=name_keys(surveys["label"]))
        .join(best_unambiguous(countries, ["country_ches"], "country_key"), on="country_ches")
        .join(names, on=["country_key", "name_key"])
    )
    other_waves = surveys.join(named.select("lineage", "party").unique(), on="lineage")
    return pl.concat([named.select(*_ROW, "party"), other_waves.select(*_ROW, "party")])
