"""Headlines to score, and the targets to look for in them."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import holds_table, read_table
from hustings.files.text import read_text
from hustings.files.values import parse_dates, parse_labels, require_values
from hustings.headlines.cells import HEADLINE, TARGET, parse_headlines, parse_text
from hustings.headlines.mentions import Targets, plain
from hustings.text.clean import tidy

SCHEMA = pl.Schema({"line": pl.Int64, "headline": pl.String, "outlet": pl.String, "date": pl.Date})
_REQUIRED = {"headline": HEADLINE}
# With the names that news databases give these columns.
_OPTIONAL = {
    "outlet": ("outlet", "medio", "source", "newspaper", "publication", "pubtitle", "media_name", "source_name"),
    "date": ("date", "fecha", "published"),
    # These may hold a month or a year alone, so they count only if every cell gives a day.
    "stamp": ("publish_date", "publication_date", "published_date", "published_at", "pubdate", "seendate", "datum"),
}


def read_headlines(path: Path) -> pl.DataFrame:
    """A table, or a text file with a headline a line. `headline` is null where a row has only other cells."""
    if path.suffix.lower() == ".txt" and not holds_table(text := read_text(path), _REQUIRED, _OPTIONAL):
        return listed_headlines(text.splitlines(), path)
    table = read_table(path, _REQUIRED, _OPTIONAL)
    dates = parse_dates(table, "date", path, recent=True)
    if not dates.count():
        try:
            dates = parse_dates(table, "stamp", path, recent=True).alias("date")
        except HustingsError as error:
            logging.getLogger(__name__).warning(f"Warning: the headlines are read without dates. {error}")
    return table.select("line").with_columns(parse_headlines(table, path), parse_labels(table, "outlet"), dates)


def listed_headlines(headlines: Iterable[str], source: Path | str) -> pl.DataFrame:
    table = pl.DataFrame({"headline": map(tidy, headlines)}, {"headline": pl.String}).with_row_index("line", 1)
    table = table.with_columns(parse_headlines(table, source), outlet=None, date=None)
    return table.drop_nulls("headline").cast(SCHEMA)


def parse_targets(written: Iterable[str]) -> Targets:
    """Each is NAME, or NAME=ALIAS,ALIAS."""
    targets: dict[str, list[str]] = {}
    for one in written:
        name, _, aliases = one.partition("=")
        if not tidy(name):
            raise HustingsError(f"The target {one!r} has no name. Write NAME, or NAME=ALIAS,ALIAS.")
        targets.setdefault(tidy(name), []).extend(split_aliases(aliases))
    return targets


def read_targets(path: Path) -> Targets:
    """A table of `target` and `alias`, with a row for each alias or with commas between them."""
    table = read_table(path, {"target": TARGET}, {"alias": ("alias", "aliases")})
    table = table.with_columns(parse_text(table, "target"), parse_text(table, "alias"))
    require_values(table, ["target"], path)
    targets: dict[str, list[str]] = {}
    for target, aliases in table["target", "alias"].rows():
        targets.setdefault(target, []).extend(split_aliases(aliases or ""))
    return targets


def one_spelling(outlets: pl.Series) -> pl.Series:
    """Spellings of an outlet that differ only in case or accents all become the commonest."""
    counts = outlets.drop_nulls().value_counts(name="rows").sort("rows", outlets.name)
    chosen = {plain(outlet): outlet for outlet in counts[outlets.name]}
    return pl.Series(outlets.name, [outlet and chosen[plain(outlet)] for outlet in outlets], pl.String)


def split_aliases(aliases: str) -> list[str]:
    return [alias for alias in re.split("[,;]", aliases) if alias.strip()]
