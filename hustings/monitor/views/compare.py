"""Any two runs, side by side."""

import streamlit as st

from hustings.monitor import show
from hustings.monitor.comparison import differences, figure_changes, moves
from hustings.monitor.results import POSITIONS, Results
from hustings.monitor.snapshot import Run, Snapshot
from hustings.monitor.views.record import run_label
from hustings.workspace.records import RunRecord

_MOVES: dict[str, str | tuple[str, str]] = {
    "manifesto_id": "Manifesto",
    "party_name": "Party",
    "election": "Election",
    "change": "Change",
    "before": ("RILE before", "%.2f"),
    "after": ("RILE after", "%.2f"),
    "shift": ("Shift", "%+.3f"),
    "text_shift": ("From text alone", "%+.3f"),
    "units_before": "Units before",
    "units_after": "Units after",
}


def compare(snapshot: Snapshot) -> None:
    runs = {run.id: run for run in snapshot.runs}
    if len(runs) < 2:
        show.empty("There is only one run", "After the next one, this shows what changed and which manifestos moved.")
        return
    latest = snapshot.runs[0].results
    other = next((place for place, run in enumerate(snapshot.runs) if run.results not in (None, latest)), 1)
    before, after = (
        runs[column.selectbox(label, runs, index, format_func=lambda name: run_label(runs[name]), key=label)]
        for column, label, index in zip(st.columns(2), ("Before", "After"), (other, 0), strict=True)
    )
    st.subheader("Manifestos", anchor=False)
    problems = [problem for run in (before, after) if (problem := _problem(run))]
    if before.results and after.results and not problems:
        _results(before.results, after.results)
    else:
        show.empty("Positions cannot be compared", *problems)
    st.subheader("Versions and settings", anchor=False)
    old, new = snapshot.versions(before), snapshot.versions(after)
    if not (old and new):
        show.note("One of these runs has no recorded versions.")
    elif changed := differences(old, new):
        show.table(("What", "Before", "After"), changed, "Versions and settings")
    else:
        show.note("The data, the code and the settings are the same.")
    if before.record and after.record:
        _records(before.record, after.record)


def _problem(run: Run) -> str | None:
    if run.results is None:
        return f"The run {run.id} published nothing."
    return None if run.results.has(POSITIONS) else f"The results of {run.id} are gone. {run.results.remedy}"


def _results(before: Results, after: Results) -> None:
    changes = moves(before.read(POSITIONS), after.read(POSITIONS))
    counts = [
        show.Tile(kind.title(), f"{len(changes.filter(change=kind)):,}") for kind in ("added", "removed", "moved")
    ]
    largest = max(changes["shift"].drop_nulls(), key=abs, default=None)
    show.tiles([*counts, show.Tile("Largest shift in RILE", show.number(largest, "+.2f"))])
    if len(changes):
        show.grid(changes, _MOVES)
    else:
        show.note("Every manifesto has the same RILE in both.")
    if len(figures := figure_changes(before.figures(), after.figures())):
        st.subheader("Figures", anchor=False)
        rows = (
            (name, show.number(old, ".3f"), show.number(new, ".3f"), show.number(change, "+.3f"), *sizes)
            for name, old, new, change, *sizes in figures.rows()
        )
        show.table(("Figure", "Before", "After", "Change", "n before", "n after"), rows, "Figures")


def _records(before: RunRecord, after: RunRecord) -> None:
    old, new = (
        {stage.name: f"{stage.status}, {stage.seconds:.1f} s" for stage in record.stages} for record in (before, after)
    )
    parts = {
        "Row counts": ("Table", differences(before.rows, after.rows)),
        "Skipped files": ("File", differences(before.skipped, after.skipped)),
        "Stages": ("Stage", differences(old, new)),
    }
    for title, (heading, rows) in parts.items():
        st.subheader(title, anchor=False)
        if rows:
            show.table((heading, "Before", "After"), rows, title)
        else:
            show.note("No difference.")
