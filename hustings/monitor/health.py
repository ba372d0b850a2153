"""Whether all is well, and if not, why."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hustings.monitor.checks import has_checks
from hustings.monitor.results import METRICS, POSITIONS, SENTENCES
from hustings.monitor.snapshot import Snapshot
from hustings.workspace.records import RunRecord

Colour = Literal["green", "amber", "red", "blue", "grey"]
_NAMED = 5


class Verdict(NamedTuple):
    colour: Colour
    title: str
    reasons: tuple[str, ...] = ()


def last_ended(snapshot: Snapshot) -> RunRecord | None:
    """The stages that an experiment runs are partial: their success does not mend an earlier failure."""
    ended = (record for record in reversed(snapshot.records) if record.status != "running")
    return next((record for record in ended if (record.kind, record.status) != ("partial", "unchanged")), None)


def last_checked(snapshot: Snapshot) -> str | None:
    """The id of the latest run that wrote a table, leaving out failures that a later run has put behind us."""
    last = last_ended(snapshot)
    relevant = (record.id for record in reversed(snapshot.records) if record is last or record.published)
    return next((run for run in relevant if has_checks(snapshot.workspace, run)), None)


def verdict(snapshot: Snapshot, scheduled: bool) -> Verdict:
    """A failure stays red until a later run has ended well. `scheduled` says whether `hustings serve` is running."""
    last, current = last_ended(snapshot), snapshot.current
    lost = [file for file in (SENTENCES, POSITIONS, METRICS) if current and not current.has(file)]
    losses = (f"{', '.join(lost)} cannot be found. {current.remedy}",) if current and lost else ()
    if last and last.status in ("failed", "killed"):
        kept = f"Readers still see the results {current.name}." if current else "Nothing is published."
        title = "The last run failed" if last.status == "failed" else "The last run was killed"
        return Verdict("red", title, (last.message, *last.notes, *(losses or [kept])))
    if losses:
        return Verdict("red", "Published results are missing", losses)
    if current is None and last and last.published:
        return Verdict("red", "Published results are missing", ("To publish them again, run: hustings run",))
    if snapshot.records and snapshot.records[-1].status == "running":
        stages = snapshot.records[-1].stages
        return Verdict("blue", "A run is under way", (f"It is at the stage {stages[-1].name}.",) if stages else ())
    if current is None:
        return Verdict("grey", "Nothing is published yet", ("To run the pipeline, run: hustings run",))
    if last is None:
        return Verdict("green", "Results are published", ("No run has a record. A plain dvc repro leaves none.",))
    if warnings := tuple(_warnings(snapshot.records, scheduled)):
        return Verdict("amber", "The last run succeeded, with warnings", warnings)
    if last.kind == "rollback":
        return Verdict("green", "Earlier results were published again")
    return Verdict("green", "The last run succeeded", ("Nothing had changed.",) if last.status == "unchanged" else ())


def _warnings(records: list[RunRecord], scheduled: bool) -> Iterator[str]:
    last = records[-1]
    yield from last.notes
    earlier = [record for record in records[:-1] if record.published and record.kind != "rollback"]
    fresh = [file for file in last.skipped if earlier and file not in earlier[-1].skipped]
    for file in fresh[:_NAMED]:
        yield f"Newly skipped: {file} {last.skipped[file]}"
    if len(fresh) > _NAMED:
        yield f"{len(fresh) - _NAMED:,} more files are newly skipped. The Runs page lists them."
    if last.kind == "scheduled" and not scheduled:
        yield "It was a scheduled run, and hustings serve is not running. Ignore this if a work pool runs the flow."
