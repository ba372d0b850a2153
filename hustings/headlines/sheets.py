"""Annotators' sheets: hide the targets, then merge the labels by majority."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import krippendorff
import polars as pl

from hustings.errors import HustingsError
from hustings.files.grids import SEPARATORS, read_sheets, split_rows
from hustings.files.tables import WORKBOOK_SUFFIXES, read_table
from hustings.files.text import read_text
from hustings.files.values import refuse, require_values
from hustings.headlines.cells import HEADLINE, TARGET, parse_headlines, parse_text
from hustings.headlines.labels import LABELS, SHARES, parse_sentiments
from hustings.headlines.mentions import Finder, Span, Targets, plain, rewrite

REQUIRED = {"headline": HEADLINE, "TARGET A": ("target a",)}
_LETTERS = [f"TARGET {letter}" for letter in ascii_uppercase]
_OPTIONAL = {"id": ("id", "id_noticia")} | {letter: (letter,) for letter in _LETTERS[1:]}
_EXAMPLES = ("ejemplo", "example")
_VOTES = [f"votes_{name}" for name in SHARES]
_PARTY = {"party": ("party",)}
_MASK = re.compile(r"\[TARGET [A-Z]\]", re.IGNORECASE)


@dataclass(frozen=True)
class Merged:
    labels: pl.DataFrame
    """`id`, `letter`, the masked `headline`, `label` and the votes, where over half of two or more votes agree."""
    ties: int
    single: int
    """Targets that only one annotator labelled."""
    ordinal_alpha: float
    """Krippendorff's, before ties are dropped, with NEU between NEG and POS. NaN if every label is the same."""
    nominal_alpha: float

    def summary(self) -> str:
        return (
            f"The sheets give {len(self.labels):,} targets a majority label. Dropped: {self.ties:,} with no majority "
            f"and {self.single:,} with one label only. Krippendorff's alpha is {self.ordinal_alpha:.3f} (ordinal) "
            f"and {self.nominal_alpha:.3f} (nominal)."
        )


def mask(headlines: Sequence[str], targets: Targets) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The sheet and its key. Letters go by order of mention, so none of them comes to stand for a party."""
    finder = Finder(targets)
    sheet: list[dict[str, Any]] = []
    key: list[dict[str, Any]] = []
    for headline in dict.fromkeys(headlines):
        if not (pairs := finder.pairs(headline)):
            continue
        if len(pairs) > len(_LETTERS):
            raise HustingsError(f"A sheet holds {len(_LETTERS)} targets a headline, and this has more: {headline}")
        number = len(sheet) + 1
        replacements: dict[Span, str] = {}
        for letter, (target, pair) in zip(_LETTERS, pairs.items(), strict=False):
            replacements |= dict.fromkeys(pair.target, f"[{letter}]")
            name = pair.text[slice(*pair.target[0])]
            key.append({"id": number, "letter": letter, "headline": headline, "target": name, "party": target})
        sheet.append({"id": number, "headline": rewrite(pair.text, replacements)[0]})
    if not sheet:
        raise HustingsError(f"No headline mentions {' or '.join(targets)}.")
    blanks = {letter: pl.lit(None, pl.String) for letter in sorted({row["letter"] for row in key})}
    return pl.DataFrame(sheet).with_columns(**blanks), pl.DataFrame(key)


def merge(paths: Sequence[Path]) -> Merged:
    if len(paths) < 2 or len({path.resolve() for path in paths}) < len(paths):
        raise HustingsError("Give the sheets of two or more annotators, each once.")
    votes = pl.concat(_read_sheet(path) for path in paths)
    for (number,), rows in votes.filter(pl.col("wording").n_unique().over("id") > 1).group_by(
        "id", maintain_order=True
    ):
        files = " and ".join(rows.unique("wording", maintain_order=True)["file"])
        raise HustingsError(f"{files} have different headlines under id {number}. Were they made from one sheet?")
    counts = votes.group_by("id", "letter", maintain_order=True).agg(
        pl.col("headline").first(),
        pl.col("label").mode().first(),
        *((pl.col("label") == label).sum().alias(name) for label, name in zip(LABELS, _VOTES, strict=True)),
    )
    shared = counts.filter(pl.sum_horizontal(_VOTES) > 1)
    if shared.is_empty():
        raise HustingsError("No target has a label in two of the sheets.")
    decided = shared.filter(2 * pl.max_horizontal(_VOTES) > pl.sum_horizontal(_VOTES))
    table = shared.select(_VOTES).to_numpy().astype(int)
    varied = table.any(axis=0).sum() > 1
    ordinal = krippendorff.alpha(value_counts=table, level_of_measurement="ordinal") if varied else math.nan
    nominal = krippendorff.alpha(value_counts=table, level_of_measurement="nominal") if varied else math.nan
    return Merged(decided, len(shared) - len(decided), len(counts) - len(shared), float(ordinal), float(nominal))


def unmask(merged: Merged, key: Path | None) -> pl.DataFrame:
    """A table to train on. With no key, the masks stay and serve as the targets' names."""
    if key is None:
        return merged.labels.select("id", "headline", pl.col("letter").alias("target"), "label", *_VOTES)
    table = read_table(key, {"id": ("id",), "letter": ("letter",), "headline": HEADLINE, "target": TARGET}, _PARTY)
    table = table.with_columns(_ids(table), *(parse_text(table, name) for name in table.columns[2:]))
    table = table.with_columns(pl.col("letter").str.to_uppercase())
    require_values(table, ["id", "letter", "headline", "target"], key)
    refuse(table, table.select("id", "letter").is_duplicated(), "id", key, "has one letter twice")
    for number, letter, masked, *_ in merged.labels.join(table, on=["id", "letter"], how="anti").head(1).rows():
        if f"[{letter}]" not in masked.upper():
            raise HustingsError(f"The sheets label {letter} under id {number}, but that headline has no [{letter}].")
        raise HustingsError(f"{key}: has no {letter} under id {number}. Is it the key of these sheets?")
    joined = merged.labels.join(table, on=["id", "letter"], suffix="_real", validate="1:1", maintain_order="left")
    for number, masked, real in joined.select("id", "headline", "headline_real").rows():
        if not all(_wording(piece) in _wording(real) for piece in _MASK.split(masked)):
            raise HustingsError(f"{key}: has another headline under id {number}. Is it the key of these sheets?")
    return joined.select("id", pl.col("headline_real").alias("headline"), "target", "party", "label", *_VOTES)


def with_votes(labelled: pl.DataFrame, merged: Merged) -> pl.DataFrame:
    """Give the authors' pairs their votes. Those sheets have a letter for each party, and do not say which."""
    rows = labelled.select("id", "party", "label").drop_nulls().unique()
    both = rows.join(merged.labels, on=["id", "label"]).group_by("party", "letter").len()
    sizes = merged.labels.group_by("letter").len("size")
    overlap = both.join(sizes, on="letter").with_columns(overlap=pl.col("len") / pl.col("size").sqrt())
    letters = overlap.sort("overlap", "letter").group_by("party").agg(pl.col("letter").last())
    shares = merged.labels.join(letters, on="letter").select(
        "id",
        "party",
        "label",
        *((pl.col(votes) / pl.sum_horizontal(_VOTES)).alias(name) for name, votes in zip(SHARES, _VOTES, strict=True)),
    )
    return labelled.update(shares, on=["id", "party", "label"], maintain_order="left")


def _read_sheet(path: Path) -> pl.DataFrame:
    """A row for each label given."""
    table = read_table(path, REQUIRED, _OPTIONAL)
    if table["id"].has_nulls():
        table = table.with_columns(id=_first_cells(table, path))
    table = table.with_columns(_ids(table), parse_headlines(table, path))
    table = table.filter(~pl.col("id").str.to_lowercase().is_in(_EXAMPLES).fill_null(False))
    require_values(table, ["id", "headline"], path)
    refuse(table, table["id"].is_duplicated(), "id", path, "is on two rows")
    table = table.with_columns(pl.Series("wording", [_wording(text) for text in table["headline"]], pl.String))
    cells = table.unpivot(_LETTERS, index=["line", "id", "headline", "wording"], variable_name="letter")
    cells = cells.rename({"value": "label"}).drop_nulls("label").sort("line", "letter")
    votes = cells.with_columns(parse_sentiments(cells, "label", path), file=pl.lit(str(path))).drop_nulls("label")
    if votes.is_empty():
        raise HustingsError(f"{path}: has no labels yet. Write NEG, NEU or POS under each target's letter.")
    return votes


def _first_cells(table: pl.DataFrame, path: Path) -> pl.Series:
    """The authors' sheets have their ids in the first column, under no header."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        grids = list(read_sheets(path).values())
    else:
        grids = [list(split_rows(read_text(path), separator)) for separator in SEPARATORS]
    first = {(row.line, cell.strip()): row.cells[0] for rows in grids for row in rows for cell in row.cells[1:]}
    return pl.Series(
        [first.get((line, cell.strip())) for line, cell in table["line", "headline"].rows()], dtype=pl.String
    )


def _ids(table: pl.DataFrame) -> pl.Series:
    return parse_text(table, "id").str.replace(r"[.,]0$", "").str.replace_all(r"[.,' ](\d{3})", "$1")


def _wording(headline: str) -> str:
    return re.sub(r"[\W_]", "", plain(headline))
