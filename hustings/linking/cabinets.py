"""National coalitions, from ParlGov."""

import polars as pl

from hustings.linking.identity import best_unambiguous, keep_active, spell_out
from hustings.sources.parlgov import NAME_COLUMNS


def link_parlgov(
    parties: pl.DataFrame,
    parlgov: pl.DataFrame,
    by_partyfacts: pl.DataFrame,
    surveys: pl.DataFrame,
    names: pl.DataFrame,
) -> pl.DataFrame:
    """`party, source_id, method`. Each way of linking is tried on what the ways before it left."""
    parlgov = parlgov.rename({"party_id_parlgov": "source_id"})
    links = _links(by_partyfacts.join(parlgov, on="source_id", how="semi"), "partyfacts")

    by_cmp = parlgov.join(links, on="source_id", how="anti").join(parties, on="party_id_cmp")
    links = pl.concat([links, _links(by_cmp, "cmp_id")])
    links = pl.concat([links, _links(_by_name(parlgov, names, links), "name")])

    # ParlGov keeps one id where the Manifesto Project starts a new party, as for the Liberals and the Liberal
    # Democrats. Its CHES id leads to the successor, and a cabinet's date then tells the two apart.
    rated = surveys.join(parties.join(links, on="party", how="anti"), on="party_id_cmp")
    return pl.concat([links, _links(rated.join(parlgov, on="party_id_ches"), "ches_id")])


def national_coalitions(members: pl.DataFrame, links: pl.DataFrame, years: pl.DataFrame) -> pl.DataFrame:
    """One row for each linked party in each cabinet."""
    linked = members.join(links, left_on="party_id_parlgov", right_on="source_id", validate="m:m")
    return keep_active(linked, years, pl.col("start_date").dt.year()).select(
        coalition_id=pl.format("ParlGov cabinet {}", "cabinet_id"),
        arena=pl.lit("national"),
        start_date="start_date",
        party="party",
    )


def _links(pairs: pl.DataFrame, method: str) -> pl.DataFrame:
    return pairs.select("party", "source_id", method=pl.lit(method)).unique()


def _by_name(parlgov: pl.DataFrame, names: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Pairs that share a full name and are otherwise unlinked. Abbreviations recur too often over a century."""
    full_names = [column for column in NAME_COLUMNS if column != "party_name_short"]
    unlinked = spell_out(parlgov.join(links, on="source_id", how="anti"), "source_id", full_names)
    pairs = (
        names.join(links, on="party", how="anti")
        .join(unlinked, on=["country_key", "name_key"])
        .select("party", "source_id", rank=0)
    )
    return best_unambiguous(pairs, ["party"], "source_id").join(
        best_unambiguous(pairs, ["source_id"], "party"), on=["party", "source_id"], how="semi"
    )
