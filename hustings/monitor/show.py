"""The pieces that pages are made of.

Streamlit reads Markdown in headings, labels, alerts and `st.table`. Whatever comes from a workspace goes through
these functions instead, or is an option of a select box.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import polars as pl
import streamlit as st

from hustings.monitor.markup import TEMPLATES
from hustings.monitor.results import Results
from hustings.monitor.snapshot import Snapshot
from hustings.scheme.codes import NAMES

_ROW_PIXELS = 35
_COLOURS = {"published": "green", "passed": "green", "running": "blue"} | dict.fromkeys(
    ("failed", "killed", "broken"), "red"
)


class Tile(NamedTuple):
    label: str
    value: str
    detail: str = ""


class Cell(NamedTuple):
    text: str
    address: str | None = None
    colour: str | None = None


def style() -> None:
    st.html(f"<style>{TEMPLATES.get_template('monitor.css').render()}</style>")


def banner(colour: str, title: str, reasons: Iterable[str] = (), name: str = "banner") -> None:
    _element("banner", colour, title, list(reasons), name)


def empty(title: str, *advice: str) -> None:
    banner("grey", title, advice, "empty")


def note(text: str) -> None:
    _element("note", text)


def foot(snapshot: Snapshot) -> None:
    _element("foot", snapshot.workspace.name, snapshot.current, datetime.now().astimezone())


def tiles(items: Iterable[Tile]) -> None:
    _element("tiles", list(items))


def links(addresses: Mapping[str, str | None]) -> None:
    if shown := {text: address for text, address in addresses.items() if address}:
        _element("links", shown)


def table(headings: Sequence[str], rows: Iterable[Sequence[Any]], name: str) -> None:
    """For text that has to wrap, and for links. `name` tells screen readers and tests which table it is."""
    _element("table", headings, [[_cell(value) for value in row] for row in rows], name)


def grid(frame: pl.DataFrame, columns: Mapping[str, str | tuple[str, str]], rows: int = 12) -> None:
    """For long tables that a user may want to sort. `columns` gives each heading, and a number's format with it."""
    headings = {
        name: st.column_config.Column(heading)
        if isinstance(heading, str)
        else st.column_config.NumberColumn(heading[0], format=heading[1])
        for name, heading in columns.items()
    }
    height: Any = "content" if len(frame) <= rows else _ROW_PIXELS * (rows + 1)
    st.dataframe(frame.select(list(columns)), height=height, column_config=headings, hide_index=True, placeholder="")


def tabs(views: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab is computed."""
    for tab, view in zip(st.tabs(list(views), key="tab", on_change="rerun", bind="query-params"), views, strict=True):
        if tab.open:
            with tab:
                views[view]()


def published(snapshot: Snapshot, promise: str) -> Results | None:
    """The current results or, where there are none, a word on what the page will show."""
    if snapshot.current is None:
        empty("Nothing is published yet", promise, "To run the pipeline, run: hustings run")
    return snapshot.current


def status(word: str) -> Cell:
    return Cell(word, colour=_COLOURS.get(word, "grey"))


def moment(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M %Z}"


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def code(code: str | None) -> str:
    return f"{code} {NAMES.get(code, '')}".strip() if code else ""


def named_codes(column: str) -> pl.Expr:
    return pl.col(column).replace({name: code(name) for name in NAMES})


def number(value: float | None, spec: str) -> str:
    return "–" if value is None else format(value, spec)


def _cell(value: Any) -> Cell:
    if isinstance(value, Cell):
        return value
    return Cell("" if value is None else f"{value:,}" if type(value) is int else str(value))


def _element(macro: str, *values: Any) -> None:
    st.html(str(getattr(TEMPLATES.get_template("elements.html").module, macro)(*values)))
