"""One folder of published results. Any file in it may be gone, or be older than the code that reads it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from hustings.errors import HustingsError
from hustings.workspace.layout import CURRENT, PUBLISHED
from hustings.workspace.records import reasons_by_file

SENTENCES, POSITIONS = "outputs/sentences.parquet", "outputs/positions.parquet"
EFFECTS, CODES = "outputs/rule_effects.parquet", "reports/codes.parquet"
SKIPPED, METRICS = "outputs/skipped.csv", "reports/metrics.json"
TONE, HEADLINE_FIGURES = "outputs/headlines/tone.parquet", "outputs/headlines/figures.parquet"
_FIGURES = {"figure": pl.String, "value": pl.Float64, "low": pl.Float64, "high": pl.Float64, "n": pl.Int64}


@dataclass(frozen=True)
class Results:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    def has(self, file: str) -> bool:
        return (self.folder / file).is_file()

    def scan(self, file: str) -> pl.LazyFrame:
        if not self.has(file):
            raise HustingsError(f"{PUBLISHED / self.name / file} is gone. {self.remedy}")
        return pl.scan_parquet(self.folder / file, glob=False)

    def read(self, file: str) -> pl.DataFrame:
        return self.scan(file).collect()

    @property
    def remedy(self) -> str:
        return f"To restore these results, run: hustings rollback {self.name}"

    def metrics(self) -> dict[str, Any]:
        """Empty if the file is gone or damaged, so that one old folder cannot close a page about many."""
        try:
            metrics = json.loads((self.folder / METRICS).read_bytes())
        except OSError, ValueError:
            return {}
        return metrics if isinstance(metrics, dict) else {}

    def figures(self) -> pl.DataFrame:
        """The main figures, with their intervals."""
        headline = self.metrics().get("headline", {})
        return pl.DataFrame([{"figure": name, **figure} for name, figure in headline.items()], _FIGURES)

    def skipped(self) -> dict[str, str]:
        if not self.has(SKIPPED):
            return {}
        return reasons_by_file(pl.read_csv((self.folder / SKIPPED).read_bytes(), infer_schema=False).rows())


def current_results(workspace: Path) -> Results | None:
    """Follows the link once, so that a page never mixes two runs. The folder may have been deleted."""
    link = workspace / CURRENT
    return Results(link.resolve()) if link.is_symlink() or link.is_dir() else None


def stored_results(workspace: Path) -> list[Results]:
    folders = (workspace / PUBLISHED).glob("[!.]*")
    return [Results(folder) for folder in folders if folder.is_dir() and not folder.is_symlink()]
