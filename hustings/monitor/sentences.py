"""Find units, and count which codes are taken for which."""

import unicodedata
from dataclasses import dataclass

import polars as pl

_SHOWN = ("manifesto_id", "position", "text", "cmp_code", "predicted_code", "probability", "scored")


@dataclass(frozen=True)
class Query:
    words: str = ""
    manifesto: str | None = None
    predicted: str | None = None
    hand: str | None = None
    wrong_only: bool = False


def search(sentences: pl.LazyFrame, query: Query, offset: int, limit: int) -> tuple[int, pl.DataFrame]:
    """How many units match, and some of them. The words are matched as typed, whatever their case."""
    chosen = {"manifesto_id": query.manifesto, "predicted_code": query.predicted, "cmp_code": query.hand}
    tests = [pl.col(column) == value for column, value in chosen.items() if value is not None]
    if query.wrong_only:
        tests.append(pl.col("cmp_code") != pl.col("predicted_code"))
    if words := query.words.strip():
        spellings = {pl.escape_regex(unicodedata.normalize(form, words)) for form in ("NFC", "NFD")}
        tests.append(pl.col("text").str.contains(f"(?i){'|'.join(spellings)}"))
    found = sentences.filter(*tests) if tests else sentences
    count = found.select(pl.len()).collect(engine="streaming").item()
    return count, found.select(_SHOWN).slice(offset, limit).collect(engine="streaming")


def coded_test_units(sentences: pl.LazyFrame) -> pl.DataFrame:
    coded = sentences.filter(pl.col("cmp_code").is_not_null(), split="test")
    return coded.select("cmp_code", "predicted_code").collect()


def confusions(units: pl.DataFrame) -> pl.DataFrame:
    """Each pair of a hand and a predicted code, commonest first. `share` is of the units with that hand code."""
    return (
        units.group_by("cmp_code", "predicted_code")
        .len("units")
        .with_columns(share=pl.col("units") / pl.sum("units").over("cmp_code"))
        .sort("units", "cmp_code", "predicted_code", descending=[True, False, False])
    )
