"""Figures by run, as Markdown tables."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from hustings.files.write import write_bytes, write_csv

Published = Mapping[str, Mapping[str, float]]


def table(figures: pl.DataFrame, systems: Sequence[str], published: Published) -> str:
    """A cell holds the mean and the standard deviation over runs, with the paper's figure in brackets."""
    cells = figures.drop_nans("value").group_by("system", "column").agg(pl.mean("value"), deviation=pl.std("value"))
    found = cells.rows_by_key(["system", "column"], unique=True)
    columns = figures["column"].unique(maintain_order=True).to_list()

    def cell(system: str, column: str) -> str:
        mean, deviation = found.get((system, column), (None, None))
        ours = "" if mean is None else f"{mean:.3f}" if deviation is None else f"{mean:.3f} ± {deviation:.3f}"
        theirs = published.get(system, {}).get(column)
        return ours if theirs is None else f"{ours} ({theirs:.2f})"

    return markdown(["", *columns], [[system, *(cell(system, column) for column in columns)] for system in systems])


def counts(parts: Mapping[str, pl.DataFrame]) -> str:
    """Manifestos by language, with how many are coded and their coded sentences."""
    languages = sorted({language for part in parts.values() for language in part["language"]})

    def cell(part: pl.DataFrame) -> str:
        return f"{len(part)} / {part['coded'].sum()} / {part['hand_codes'].sum():,}"

    rows = [[name, *(cell(part.filter(language=name)) for part in parts.values())] for name in languages]
    return markdown(
        ["Language", *(f"{name}: manifestos / coded / coded sentences" for name in parts)],
        [*rows, ["All", *map(cell, parts.values())]],
    )


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def save(out: Path, figures: pl.DataFrame, *paragraphs: str) -> str:
    text = "\n\n".join(paragraphs)
    write_csv(figures, out / "runs.csv")
    write_bytes(f"{text}\n".encode(), out / "table.md")
    return text
