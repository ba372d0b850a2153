"""Health at a glance."""

import streamlit as st

from hustings.monitor import show
from hustings.monitor.checks import read_checks
from hustings.monitor.health import last_checked, last_ended, verdict
from hustings.monitor.results import Results
from hustings.monitor.routes import docs_address, report_address
from hustings.monitor.snapshot import Snapshot
from hustings.monitor.views.record import contract_table, prefect_address, run_table, took
from hustings.workspace.scheduler import Scheduler, next_run, running_scheduler

_RECENT = 5


def page(snapshot: Snapshot) -> None:
    scheduler, last, current = running_scheduler(snapshot.workspace), last_ended(snapshot), snapshot.current
    show.banner(*verdict(snapshot, scheduled=scheduler is not None), name="health")
    checked = last_checked(snapshot)
    checks = read_checks(snapshot.workspace, checked) if checked else []
    broken = [check for check in checks if check.broken]
    show.tiles(
        [
            show.Tile("Last run", show.moment(last.started), f"{last.kind}, {last.status} {took(last)}".strip())
            if last
            else show.Tile("Last run", "None recorded"),
            _next(scheduler),
            show.Tile("Published results", current.name if current else "None", _since(snapshot)),
            show.Tile("Contracts", f"{len(checks) - len(broken)} of {len(checks)} hold", f"Checked in {checked}")
            if checks
            else show.Tile("Contracts", "None checked"),
        ]
    )
    show.links(
        {
            "Prefect run": prefect_address(last) if last else None,
            "Data Docs": docs_address(checked) if checked else None,
            "Report": report_address(current) if current else None,
        }
    )
    if checked and broken:
        st.subheader("Broken contracts", anchor=False)
        contract_table(checked, broken)
    if current:
        _figures(current)
    if snapshot.runs:
        st.subheader("Latest runs", anchor=False)
        run_table(snapshot.runs[:_RECENT])


def _next(scheduler: Scheduler | None) -> show.Tile:
    if scheduler is None:
        return show.Tile("Next run", "Not scheduled", "hustings serve starts the schedule")
    schedule = scheduler.schedule
    return show.Tile("Next run", show.moment(next_run(schedule)), f"{schedule.cron} in {schedule.timezone}")


def _since(snapshot: Snapshot) -> str:
    name = snapshot.current.name if snapshot.current else None
    times = (
        run.time for run in snapshot.runs if run.results and run.results.name == name and run.status != "unchanged"
    )
    return next((f"From {show.moment(time)}" for time in times), "")


def _figures(results: Results) -> None:
    if len(figures := results.figures()):
        st.subheader("Quality on the test period", anchor=False)
        show.tiles(
            show.Tile(name, f"{value:.3f}", f"n {n:,}" if low is None else f"{low:.3f} to {high:.3f}, n {n:,}")
            for name, value, low, high, n in figures.rows()
        )
