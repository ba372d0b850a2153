"""One run of the pipeline, with a record of it."""

import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import polars as pl
from prefect import flow
from prefect.artifacts import create_markdown_artifact, create_table_artifact
from prefect.runtime import flow_run
from prefect.states import Completed, Failed, State

from flows.server import prefect_server
from flows.stages import UP_TO_DATE, prepare, reproduce
from hustings.errors import HustingsError
from hustings.workspace.alerts import tell
from hustings.workspace.layout import CURRENT, PARAMS, RUN_VARIABLE
from hustings.workspace.params import load_settings
from hustings.workspace.publish import current_run
from hustings.workspace.records import Kind, RunRecord, StageRecord, read_records, reasons_by_file
from hustings.workspace.rollback import is_rolled_back
from hustings.workspace.versions import stored_versions, versions
from schemas import headlines, ingest

Step = Callable[[], State]


@flow(name="hustings", persist_result=False)
def pipeline(only: Sequence[str] | None = None) -> State:
    try:
        with recorded("partial" if only else "manual") as record:
            run_stages(record, only)
    except HustingsError as error:
        return Failed(message=str(error))
    return Completed()


def run_pipeline(only: Sequence[str] | None = None) -> None:
    """Bring the workspace in the current folder up to date, or `only` those stages."""
    with prefect_server(load_settings(PARAMS).schedule.port):
        state = pipeline(only, return_state=True)
    if not state.is_completed():
        kept = "\nThe last published results are unchanged." if CURRENT.exists() else ""
        raise HustingsError(f"{state.message}{kept}")


def run_stages(record: RunRecord, only: Sequence[str] | None = None) -> None:
    plan = prepare()
    # One at a time: DVC's lock allows no second caller.
    for stage in plan.stages:
        if only is None or stage in only:
            run_step(record, stage, partial(reproduce, stage, plan, return_state=True))
    if only is None:
        _attach_results()


def run_step(record: RunRecord, name: str, step: Step) -> None:
    record.stages.append(entry := StageRecord(name=name, status="running"))
    record.save()
    started = time.monotonic()
    state = step()
    entry.seconds = round(time.monotonic() - started, 2)
    entry.status = "failed" if not state.is_completed() else "up to date" if state.name == UP_TO_DATE else "ran"
    if entry.status == "failed":
        raise HustingsError(state.message)


@contextmanager
def recorded(kind: Kind) -> Iterator[RunRecord]:
    """Keep a record of the block, and tell the team how it ended. The caller holds the workspace."""
    for earlier in read_records():
        if earlier.status == "running":
            earlier.mark_killed()
            _close(earlier)
    record, before = RunRecord.begin(kind), current_run()
    record.prefect_url = flow_run.ui_url
    os.environ[RUN_VARIABLE] = record.id
    try:
        yield record
        record.published = current_run()
        record.end("unchanged" if record.published == before else "published")
    except BaseException as error:
        record.end("failed" if isinstance(error, Exception) else "killed", str(error) or "The run was interrupted.")
        raise
    finally:
        del os.environ[RUN_VARIABLE]
        # On a full disk, the cause of the failure matters more than its record.
        with suppress(Exception):
            _take_stock(record)
        with suppress(HustingsError):
            _close(record)


def _take_stock(record: RunRecord) -> None:
    stored = stored_versions(record.published) if record.published else {}
    # After a rollback, what DVC last ran is not what readers see.
    record.versions = stored if stored and is_rolled_back() else stored | versions()
    tables = [table for table in (ingest.SKIPPED, headlines.SKIPPED) if table.file.exists()]
    record.skipped = reasons_by_file(row for table in tables for row in table.read().rows())
    for path in sorted(Path("work").glob("[!.]*/**/*.parquet")):
        record.rows[str(path.with_suffix(""))] = pl.scan_parquet(path).select(pl.len()).collect().item()


def _close(record: RunRecord) -> None:
    if problem := tell(record, Path.cwd()):
        record.notes.append(problem)
        print(problem)
    record.save()


def _attach_results() -> None:
    metrics = json.loads(Path("reports/metrics.json").read_bytes())
    rows = [{"figure": name, **figure} for name, figure in metrics["headline"].items()]
    create_table_artifact(rows, key="hustings-metrics", description="The main figures on the test period")
    published = f"Run `{current_run()}` is published. Its report is `{Path('reports/index.html').absolute()}`."
    create_markdown_artifact(published, key="hustings-results")
