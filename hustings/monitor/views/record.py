"""What the Health and the Runs page both show of a run."""

from collections.abc import Iterable

from hustings.monitor import show
from hustings.monitor.checks import Check
from hustings.monitor.routes import docs_address
from hustings.monitor.snapshot import Run
from hustings.workspace.records import RunRecord


def took(record: RunRecord) -> str:
    return f"after {show.duration((record.finished - record.started).total_seconds())}" if record.finished else ""


def prefect_address(record: RunRecord) -> str | None:
    return record.prefect_url if (record.prefect_url or "").startswith(("http://", "https://")) else None


def run_label(run: Run) -> str:
    return f"{run.id} · {run.record.kind if run.record else show.moment(run.time)} · {run.status}"


def run_table(runs: Iterable[Run]) -> None:
    rows = (
        (
            run.id,
            show.moment(run.time),
            run.record.kind if run.record else "",
            show.status(run.status),
            took(run.record).removeprefix("after ") if run.record else "",
            run.results.name if run.results else run.record and run.record.message.partition("\n")[0],
        )
        for run in runs
    )
    show.table(("Run", "Started", "Kind", "Status", "Took", "Results, or what failed"), rows, "Runs")


def contract_table(run: str, checks: Iterable[Check]) -> None:
    rows = (
        (
            show.Cell(check.table, docs_address(run, check.name)),
            show.status("broken" if check.broken else "passed"),
            check.expectations,
            "\n".join(check.broken),
        )
        for check in checks
    )
    show.table(("Table", "Contract", "Rules", "Rules that did not hold"), rows, "Contracts")
