"""How long each page of the monitor takes to open in Chromium: `python -m benchmarks.monitor WORKSPACE`."""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from tests.monitoring.browser import VIEWS, monitor_page, visit, wait_until_drawn

ROUNDS = 5


def main(workspace: Path) -> None:
    """Each round starts a new server and browser, so that no page finds its figures or its charts' code cached."""
    seconds, loads = defaultdict(list), []
    for _ in range(ROUNDS):
        with monitor_page(workspace) as page:
            steps: dict[str, Callable[[], None]] = {
                f"/{path} {tab or ''}": partial(visit, page, path, tab) for path, tabs in VIEWS.items() for tab in tabs
            }
            steps |= {"/sentences, again": partial(visit, page, "sentences"), "a search": partial(_search, page)}
            for name, step in steps.items():
                start = time.perf_counter()
                step()
                seconds[name].append(time.perf_counter() - start)
                loads.append(os.getloadavg()[0])
    for name, times in seconds.items():
        print(f"{name:32} median {median(times):.2f} s, slowest {max(times):.2f} s")
    print(f"Load average {min(loads):.1f} to {max(loads):.1f} on {os.cpu_count()} cores")


def _search(page: Page) -> None:
    count = page.get_by_text("Sentences 1 to")
    before = count.inner_text()
    page.get_by_label("Words").fill("tax")
    page.keyboard.press("Enter")
    page.get_by_text(before, exact=True).wait_for(state="detached")
    wait_until_drawn(page)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
