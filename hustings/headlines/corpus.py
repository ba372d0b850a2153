"""A data folder's `headlines/`. A file's columns say what it is."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.tables import Spellings, read_table
from hustings.headlines import inputs, labelled, sheets
from hustings.headlines.cells import HEADLINE, TARGET
from hustings.headlines.mentions import Finder, Targets, plain
from hustings.sources.layout import find_table, find_tables, list_folder, subfolder

MAX_PAIRS = 50_000
"""Training keeps the frozen layers' output in memory, 40 to 80 kB a pair."""
_UNLABELLED = pl.Schema([("file", pl.String), *inputs.SCHEMA.items()])


@dataclass(frozen=True)
class Corpus:
    labelled: pl.DataFrame
    unlabelled: pl.DataFrame
    """Less those that are labelled."""
    targets: Targets
    merged: sheets.Merged | None
    skipped: list[tuple[str, str]]
    """A file, and why it or some of its rows were left out."""


def read_corpus(data: Path) -> Corpus:
    folder = subfolder(data, "headlines")
    targets_file = find_table(folder, "targets")
    files, skipped = _sort_files(folder, targets_file)
    merged = sheets.merge(files["sheet"]) if len(files["sheet"]) > 1 else None
    if len(files["sheet"]) == 1:
        skipped.append((files["sheet"][0].name, "One annotator's sheet cannot be merged. Add the others."))

    parts = [pl.DataFrame(schema=labelled.SCHEMA)]
    for path in files["labelled"]:
        rows, reasons = labelled.read_labelled(path)
        rows = _without(rows, pl.concat(parts), ["headline", "target"], "Labelled in an earlier file", reasons)
        parts.append(sheets.with_votes(rows, merged) if merged and path.suffix.lower() == ".json" else rows)
        skipped += [(path.name, reason) for reason in reasons]
    pairs = pl.concat(parts)
    if len(pairs) > MAX_PAIRS:
        raise HustingsError(f"{folder}: has {len(pairs):,} labelled targets, and the limit is {MAX_PAIRS:,}.")
    if merged and pairs.is_empty():
        skipped += [(path.name, "Sheets are not trained on: run `hustings annotate merge`.") for path in files["sheet"]]

    known, parts = {plain(headline) for headline in pairs["headline"]}, [pl.DataFrame(schema=_UNLABELLED)]
    for path in files["unlabelled"]:
        rows = inputs.read_headlines(path).select(pl.lit(path.name).alias("file"), pl.all())
        repeated = pl.Series([plain(headline or "") in known for headline in rows["headline"]], dtype=pl.Boolean)
        counts = {"Rows with no headline": rows["headline"].null_count(), "Labelled already": int(repeated.sum())}
        reasons = [f"{reason}: {count:,}." for reason, count in counts.items() if count]
        # Exports overlap. With no date, a headline may well have run twice.
        rows, dated = rows.filter(~repeated).drop_nulls("headline"), pl.concat(parts).drop_nulls("date")
        parts.append(_without(rows, dated, ["headline", "outlet", "date"], "In an earlier file", reasons))
        skipped += [(path.name, reason) for reason in reasons]
    targets = _checked_targets(targets_file) if targets_file else _labelled_targets(pairs)
    if files["unlabelled"] and not targets:
        skipped += [(path.name, "There is no targets.csv to say whom to look for.") for path in files["unlabelled"]]
    return Corpus(pairs, pl.concat(parts), targets, merged, skipped)


def _without(rows: pl.DataFrame, earlier: pl.DataFrame, key: list[str], why: str, reasons: list[str]) -> pl.DataFrame:
    kept = rows.join(earlier, on=key, how="anti", nulls_equal=True, maintain_order="left")
    if len(kept) < len(rows):
        reasons.append(f"{why}: {len(rows) - len(kept):,}.")
    return kept


def _sort_files(folder: Path, targets_file: Path | None) -> tuple[dict[str, list[Path]], list[tuple[str, str]]]:
    files: dict[str, list[Path]] = {"labelled": [], "sheet": [], "unlabelled": []}
    tables, skipped = find_tables(folder, ".*"), []
    for path in list_folder(folder):
        if path == targets_file or path.suffix.lower() == ".md":
            continue
        if path.suffix.lower() in labelled.RECORD_SUFFIXES:
            files["labelled"].append(path)
        elif path not in tables:
            skipped.append((path.name, "Not a table, JSON or Parquet."))
        elif _has(path, sheets.REQUIRED):
            files["sheet"].append(path)
        elif _has(path, {"headline": HEADLINE, "letter": ("letter",), "target": TARGET}):
            skipped.append((path.name, "A key is read by `hustings annotate merge` alone."))
        else:
            # A table with one of the two is labelled data that lacks the other, and is refused as such.
            marks = (
                {"headline": HEADLINE, "mark": spellings} for spellings in (("target",), labelled.REQUIRED["label"])
            )
            files["labelled" if any(_has(path, mark) for mark in marks) else "unlabelled"].append(path)
    return files, skipped


def _has(path: Path, columns: Spellings) -> bool:
    with suppress(HustingsError):
        return read_table(path, columns) is not None
    return False


def _checked_targets(path: Path) -> Targets:
    targets = inputs.read_targets(path)
    try:
        Finder(targets)
    except HustingsError as error:
        raise HustingsError(f"{path}: {error}") from error
    return targets


def _labelled_targets(pairs: pl.DataFrame) -> Targets:
    """Each party, or each target that has none, with the names that it was labelled under most often."""
    with_party = {plain(name) for name in pairs.drop_nulls("party")["target"]}
    # A blank cell does not part a name from its party.
    telling = [party is not None or plain(name) not in with_party for name, party in pairs["target", "party"].rows()]
    named = pairs.filter(pl.Series(telling, dtype=pl.Boolean))
    counts = named.group_by("target", party=pl.coalesce("party", "target")).len().sort("len", "party", "target")
    parties = {plain(party): party for party in counts["party"]}
    owners = {plain(name): parties[plain(party)] for name, party, _ in counts.rows()} | parties
    return {party: sorted(name for name in owners if owners[name] == party) for party in sorted(parties.values())}
