"""Each run, and the figures over time."""

from functools import partial
from itertools import cycle

import polars as pl
import streamlit as st

from hustings.monitor import charts, show
from hustings.monitor.checks import read_checks
from hustings.monitor.comparison import figures_over_time
from hustings.monitor.routes import docs_address, report_address
from hustings.monitor.snapshot import Run, Snapshot
from hustings.monitor.views.compare import compare
from hustings.monitor.views.record import contract_table, prefect_address, run_label, run_table
from hustings.workspace.records import RunRecord

_LISTED = 200
_VERSIONS = {"hustings": "Hustings", "code": "Code", "data": "Data", "model": "Model", "release": "Release model"}


def page(snapshot: Snapshot) -> None:
    if not snapshot.runs:
        promise = "Each run's stage times, row counts, skipped files and contracts will be here."
        show.empty("No run yet", promise, "To run the pipeline, run: hustings run")
        return
    views = {"One run": _one, "Over time": _over_time, "Compare": compare}
    show.tabs({title: partial(view, snapshot) for title, view in views.items()})


def _one(snapshot: Snapshot) -> None:
    runs = {run.id: run for run in snapshot.runs}
    run = runs[st.selectbox("Run", runs, format_func=lambda name: run_label(runs[name]), key="run")]
    record, versions = run.record, snapshot.versions(run)
    if record and record.message:
        show.banner(
            "red",
            "This run was killed" if record.status == "killed" else "This run failed",
            [record.message, *record.notes],
        )
    elif record and record.notes:
        show.banner("amber", "Warnings", record.notes)
    show.tiles(
        [
            show.Tile("Status", run.status, show.moment(run.time)),
            *(show.Tile(label, str(versions[key])[:12]) for key, label in _VERSIONS.items() if versions.get(key)),
        ]
    )
    checks = read_checks(snapshot.workspace, run.id)
    show.links(
        {
            "Prefect run": prefect_address(record) if record else None,
            "Data Docs": docs_address(run.id) if checks else None,
            "Report": report_address(run.results) if run.results else None,
        }
    )
    if record is None:
        show.empty("These results have no record", "A plain dvc repro keeps no stage times, row counts or checks.")
    elif record.kind == "rollback":
        show.empty("A rollback runs no stage", f"It published the results {record.published} again.")
    else:
        _stages_and_rows(record)
        _fetched(record)
        st.subheader("Contracts", anchor=False)
        if checks:
            contract_table(run.id, checks)
        else:
            show.note("This run wrote no table, so it checked none.")
    _skipped(run)


def _stages_and_rows(record: RunRecord) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader("Stage times", anchor=False)
        if record.stages:
            stages = pl.DataFrame([stage.model_dump() for stage in record.stages])
            if record.status == "killed":
                stages = stages.with_columns(pl.col("status").replace("running", "killed"))
            st.altair_chart(charts.stage_times(stages))
        else:
            show.note("No stage was started.")
    with right:
        st.subheader("Row counts", anchor=False)
        if record.rows:
            show.table(("Table", "Rows"), record.rows.items(), "Row counts")
        else:
            show.note("Rows are counted when a run ends, and this one counted none.")


def _fetched(record: RunRecord) -> None:
    if fetched := record.fetched:
        st.subheader("Fetched", anchor=False)
        rows = [(file, kind) for kind in ("added", "changed", "removed") for file in fetched.get(kind, [])]
        rows += [(item, f"missing: {reason}") for item, reason in fetched.get("missing", [])]
        if rows:
            show.table(("File", "What happened"), rows, "Fetched")
        else:
            show.note("The sources had nothing new.")


def _skipped(run: Run) -> None:
    st.subheader("Skipped files", anchor=False)
    skipped = (run.record and run.record.skipped) or (run.results and run.results.skipped())
    if skipped:
        show.table(("File", "Reason"), skipped.items(), "Skipped files")
    else:
        show.note("No file is listed as skipped.")


def _over_time(snapshot: Snapshot) -> None:
    figures = figures_over_time(snapshot.runs)
    if len(figures):
        show.note("The main figures of each publication, with 95% intervals. Deleted results are left out.")
        by_name = figures.partition_by("figure", as_dict=True)
        for ((name,), series), column in zip(by_name.items(), cycle(st.columns(3, gap="medium"))):
            with column:
                show.banner("plain", name, name="figure")
                st.altair_chart(charts.figure_over_time(series))
    else:
        show.empty("No figures yet", "They appear once published results have a test period with hand codes.")
    st.subheader("All runs" if len(snapshot.runs) <= _LISTED else f"The last {_LISTED} runs", anchor=False)
    run_table(snapshot.runs[:_LISTED])
