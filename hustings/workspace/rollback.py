"""Publish an earlier run again."""

import re
import shutil
from pathlib import Path

from hustings.errors import HustingsError
from hustings.workspace.layout import LAST_MADE, PUBLISHED, VERSIONS
from hustings.workspace.publish import current_run, is_intact, set_aside, show
from hustings.workspace.records import RunRecord, read_records
from hustings.workspace.versions import restore, stored_versions

_LISTED = 10


def roll_back(name: str) -> str:
    """`name` is a run's id or the name of its results, or the start of either. Returns the name of the results."""
    run = _find(name.strip())
    folder = PUBLISHED / run
    if not is_intact(folder):
        if not (VERSIONS / f"{run}.dvc").exists():
            raise HustingsError(f"{folder} has been edited or deleted, and DVC has no copy of it.")
        edited = set_aside(folder)
        try:
            restore(run)
        except HustingsError:
            if edited:
                shutil.rmtree(folder, ignore_errors=True)
                edited.rename(folder)
            raise
    record = RunRecord.begin("rollback")
    show(Path(), folder)
    record.published, record.versions = run, stored_versions(run)
    record.end("published")
    record.save()
    return run


def is_rolled_back() -> bool:
    """Whether readers see other results than those that the pipeline made last, which work/ still holds."""
    return LAST_MADE.exists() and LAST_MADE.read_text(encoding="utf-8") != current_run()


def _find(name: str) -> str:
    records = read_records()
    stored = {path.stem for path in (*VERSIONS.glob("*.dvc"), *PUBLISHED.glob("*"))}
    results = {run: run for run in stored if re.fullmatch("[0-9a-f]{12}", run)}
    names = results | {record.id: record.published for record in records if record.published}
    found = {run for known, run in names.items() if name and known.startswith(name)}
    if len(found) == 1:
        return found.pop()
    days = {record.published: f"  {record.started:%Y-%m-%d %H:%M}" for record in reversed(records)}
    latest = sorted(results, key=lambda run: days.get(run, ""), reverse=True)[:_LISTED]
    listing = "".join(f"\n  {run}{days.get(run, '')}{'  (current)' * (run == current_run())}" for run in latest)
    problem = f"More than one run starts with {name}" if found else f"No run {name} has published anything"
    raise HustingsError(f"{problem}. The latest results are:{listing or ' none'}")
