"""A workspace as one page sees it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from ruamel.yaml import YAMLError

from hustings.monitor.results import Results, current_results, stored_results
from hustings.sources.origin import is_invented
from hustings.workspace.layout import DATA, PUBLISHED
from hustings.workspace.lock import RUN_LOCK, is_locked
from hustings.workspace.records import RunRecord, read_records
from hustings.workspace.versions import stored_versions


@dataclass(frozen=True)
class Run:
    """A recorded run, or results that no record names, as a plain `dvc repro` leaves them."""

    id: str
    time: datetime
    record: RunRecord | None
    results: Results | None

    @property
    def status(self) -> str:
        return self.record.status if self.record else "no record"


class Snapshot:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.current = current_results(workspace)

    @property
    def invented(self) -> bool:
        metrics = self.current.metrics() if self.current else {}
        return bool(metrics["invented"]) if "invented" in metrics else is_invented(self.workspace / DATA)

    @cached_property
    def records(self) -> list[RunRecord]:
        """Oldest first. A killed run could not write that it had ended, so here its record is put right."""
        records = read_records(self.workspace)
        if not any(record.status == "running" for record in records):
            return records
        last, held = records[-1].id, is_locked(self.workspace / RUN_LOCK)
        # Again, or a run that has just ended well would pass for killed.
        records = read_records(self.workspace)
        for record in records:
            alive = record is records[-1] and (held or record.id != last)
            if record.status == "running" and not alive:
                record.mark_killed()
        return records

    @cached_property
    def runs(self) -> list[Run]:
        """Newest first."""
        folder = self.workspace / PUBLISHED
        runs = [
            Run(record.id, record.started, record, Results(folder / record.published) if record.published else None)
            for record in self.records
        ]
        # A run that changed nothing names results that something else made.
        made = {record.published for record in self.records if record.status == "published"}
        runs += [
            Run(results.name, datetime.fromtimestamp(results.folder.stat().st_mtime, UTC), None, results)
            for results in stored_results(self.workspace)
            if results.name not in made
        ]
        return sorted(runs, key=lambda run: run.time, reverse=True)

    def versions(self, run: Run) -> dict[str, Any]:
        if run.record:
            return run.record.versions
        try:
            return stored_versions(run.id, self.workspace)
        except YAMLError, AttributeError:
            return {}
