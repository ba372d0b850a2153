"""What tells one party from another: its Party Facts id, its names and its years."""

from collections.abc import Sequence

import polars as pl

from hustings.sources.names import country_keys, name_keys

# A party is taken to exist for one parliament before its first manifesto, and one after its last.
_MARGIN_YEARS = 5


def active_years(parties: pl.DataFrame, dataset: pl.DataFrame, manifestos: pl.DataFrame) -> pl.DataFrame:
    """`party, active_from, active_to`, with null for a bound that is not known.

    Other sources often keep an id when a party dies and another takes its place. These years tell the two apart.
    """
    year = pl.col("election_date").dt.year().cast(pl.Int64)
    recorded = (
        dataset.with_columns(in_latest=pl.col("election_date") == pl.col("election_date").max().over("country"))
        .group_by("party")
        .agg(first=year.min(), last=pl.when(~pl.col("in_latest").any()).then(year.max()))
    )
    texts = manifestos.group_by("party").agg(first_text=year.min(), last_text=year.max())
    # A user's few texts bound a party's life only if the dataset is there and has never seen the party.
    first = pl.min_horizontal("first", "first_text") if dataset.height else pl.col("first")
    last = pl.when(pl.col("last").is_not_null()).then(pl.max_horizontal("last", "last_text"))
    return (
        parties.join(recorded, on="party", how="left", validate="1:1")
        .join(texts, on="party", how="left", validate="1:1")
        .select("party", active_from=first - _MARGIN_YEARS, active_to=last + _MARGIN_YEARS)
    )


def keep_active(candidates: pl.DataFrame, years: pl.DataFrame, year: pl.Expr) -> pl.DataFrame:
    """The rows whose `party` existed in `year`."""
    return (
        candidates.join(years, on="party", validate="m:1")
        .filter((pl.col("active_from") <= year).fill_null(True), (year <= pl.col("active_to")).fill_null(True))
        .select(candidates.columns)
    )


def link_partyfacts(parties: pl.DataFrame, partyfacts: pl.DataFrame) -> pl.DataFrame:
    """`party, party_id_partyfacts`.

    Parties that share an id in turn are one party renumbered. Parties that share one at the same time are
    unrelated lists under a catch-all id, and get no link.
    """
    listed = partyfacts.filter(pl.col("dataset") == "manifesto")
    overlapping = listed.join(listed, on="party_id_partyfacts", suffix="_other").filter(
        pl.col("source_id") != pl.col("source_id_other"),
        pl.col("year_first") <= pl.col("year_last_other"),
        pl.col("year_first_other") <= pl.col("year_last"),
    )
    return (
        listed.join(overlapping, on="source_id", how="anti")
        .select(party="source_id", party_id_partyfacts="party_id_partyfacts")
        .join(parties, on="party", how="semi")
    )


def ids_in(dataset: str, facts: pl.DataFrame, partyfacts: pl.DataFrame) -> pl.DataFrame:
    """`party, source_id` in one of the datasets that Party Facts covers. `facts` is from `link_partyfacts`."""
    listed = partyfacts.filter(pl.col("dataset") == dataset)
    return facts.join(listed, on="party_id_partyfacts").select("party", "source_id")


def spell_out(frame: pl.DataFrame, key: str, columns: Sequence[str]) -> pl.DataFrame:
    """`key, country_key, name_key`: a row for each distinct name in these columns."""
    names = pl.concat(frame.select(key, "country", name=column) for column in columns)
    return (
        names.select(key, country_key=country_keys(names["country"]), name_key=name_keys(names["name"]))
        .drop_nulls()
        .unique()
    )


def best_unambiguous(candidates: pl.DataFrame, per: Sequence[str], of: str) -> pl.DataFrame:
    """For each value of `per`, the candidate of lowest `rank`. None if two values of `of` tie for it."""
    return (
        candidates.filter(pl.col("rank") == pl.col("rank").min().over(per))
        .filter(pl.col(of).n_unique().over(per) == 1)
        .unique(per)
    )
