"""European coalitions: the parties of one political group in one term of the Parliament."""

import polars as pl

from hustings.linking.identity import best_unambiguous, keep_active, spell_out

# The Parliament often adds a motto or a second language: "Venstre, Danmarks Liberale Parti".
_ADDITION = r"(\s[-–]\s|[,/(]).*|\sParty$"


def link_roll(roll: pl.DataFrame, by_partyfacts: pl.DataFrame, years: pl.DataFrame) -> pl.DataFrame:
    """The seats whose party code Party Facts knows, with `party` and `method`."""
    seats = keep_active(roll.join(by_partyfacts, on="source_id", validate="m:m"), years, pl.col("seated").dt.year())
    return seats.with_columns(method=pl.lit("partyfacts"))


def link_members(members: pl.DataFrame, names: list[pl.DataFrame], years: pl.DataFrame) -> pl.DataFrame:
    """The seats whose party's name fits one party of that country and time, with `party` and `method`.

    `names` holds frames from `spell_out`, the most trusted first.
    """
    members = members.with_columns(source_id=pl.format("{}: {}", "country", "source_id"), name="source_id")
    listed = members.unique("source_id").with_columns(shortened=pl.col("name").str.replace(_ADDITION, ""))
    pairs = [
        spell_out(listed, "source_id", [column]).join(known, on=["country_key", "name_key"])
        for column in ("name", "shortened")
        for known in names
    ]
    ranked = pl.concat(pair.select("source_id", "party", rank=rank) for rank, pair in enumerate(pairs))
    terms = members.group_by("source_id", "term").agg(year=pl.col("seated").min().dt.year())
    candidates = keep_active(terms.join(ranked, on="source_id"), years, pl.col("year"))
    links = best_unambiguous(candidates, ["source_id", "term"], "party").select("source_id", "term", "party")
    return (
        members.join(links, on=["source_id", "term"], validate="m:1").drop("name").with_columns(method=pl.lit("name"))
    )


def european_coalitions(roll: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """One row for each party and term in which most of the party's seats were in one group.

    A party that stays in its group is a member from its first seat of the term. One that is new to a group may
    have joined at any time, so it is a member only from the day on which a source first shows it there.
    """
    # The roll lists every member of a term, and meps.csv only those for whom it was the last.
    seats = pl.concat([roll, members.join(roll, on=["party", "term"], how="anti")])
    counts = seats.group_by("party", "term", "group").agg(
        pl.col("seated", "observed").min(), rank=-pl.len().cast(pl.Int64)
    )
    majorities = best_unambiguous(counts, ["party", "term"], "group").sort("party", "term")
    stayed = pl.col("group") == pl.col("group").shift().over("party")
    return (
        majorities.with_columns(start_date=pl.when(stayed).then("seated").otherwise("observed"))
        .drop_nulls("group")
        .select(
            coalition_id=pl.format("EP{} {}", "term", "group"),
            arena=pl.lit("european"),
            start_date="start_date",
            party="party",
        )
    )
