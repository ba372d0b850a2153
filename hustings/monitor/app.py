"""The pages, and what they all have."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl
import streamlit as st

from hustings.errors import HustingsError
from hustings.monitor import show
from hustings.monitor.snapshot import Snapshot
from hustings.monitor.views import drift, headlines, health, positions, runs, sentences

Page = Callable[[Snapshot], None]
_PAGES: dict[str, Page] = {
    "Health": health.page,
    "Runs": runs.page,
    "Drift": drift.page,
    "Positions": positions.page,
    "Sentences": sentences.page,
    "Headlines": headlines.page,
}
_REFRESH_SECONDS = 5


def draw(workspace: Path) -> None:
    st.set_page_config(page_title="Hustings monitor", layout="wide")
    pages = [
        st.Page(partial(_frame, workspace, title), title=title, url_path=title.lower(), default=title == "Health")
        for title in _PAGES
    ]
    st.navigation(pages, position="top").run()


def _frame(workspace: Path, title: str) -> None:
    show.style()
    st.header(title, anchor=False)
    body = st.fragment(_body, run_every=_REFRESH_SECONDS) if title == "Health" else _body
    body(workspace, _PAGES[title])


def _body(workspace: Path, page: Page) -> None:
    snapshot = Snapshot(workspace)
    if snapshot.invented:
        reason = "It shows that the pipeline works, and says nothing of real parties."
        show.banner("slim", "This data is invented.", [reason], "invented")
    try:
        page(snapshot)
    except HustingsError as error:
        show.banner("red", "This page cannot be shown", [str(error)], "problem")
    except (pl.exceptions.PolarsError, OSError) as error:
        advice = "If published results were edited or damaged, hustings rollback RUN restores them."
        show.banner("red", "A file cannot be read", [str(error).partition("\n")[0], advice], "problem")
    show.foot(snapshot)
