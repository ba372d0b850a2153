"""The real `hustings monitor`, in Chromium."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from playwright.sync_api import Locator, Page, sync_playwright

PATIENCE_MS = 60_000
VIEWS: dict[str, list[str | None]] = {
    "": [None],
    "runs": ["One run", "Over time", "Compare"],
    "drift": [None],
    "positions": ["Over time", "Against hand codes", "Rules"],
    "sentences": ["Search", "Codes", "Confusions"],
    "headlines": [None],
}
# The foot of the page has come, the script has ended, and every chart and grid has been drawn.
_DRAWN = """() => document.querySelector('[data-name=foot]')
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
    && [...document.querySelectorAll('[data-testid=stVegaLiteChart], [data-testid=stDataFrame]')]
        .every(element => element.querySelector('.marks, canvas'))"""


@contextmanager
def monitor_address(workspace: Path) -> Iterator[str]:
    """Start the command on a free port. Fails if it prints a traceback."""
    command = [sys.executable, "-P", "-m", "hustings", "monitor", "--port", "0", "--no-browser"]
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(command, cwd=workspace, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                assert server.stdout
                if address := re.search(r"http://\S+$", server.stdout.readline()):
                    yield address[0]
            finally:
                server.terminate()
                log.seek(0)
                print(errors := log.read(), end="", file=sys.stderr)
        assert address and "Traceback" not in errors, errors


@contextmanager
def monitor_page(workspace: Path) -> Iterator[Page]:
    """The Health page. Fails on a script's error, and on any request beyond loopback, which is not let out."""
    executable = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if executable is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    problems: list[str] = []

    def asked(url: str) -> None:
        if urlsplit(url).scheme not in ("data", "blob") and urlsplit(url).hostname != "127.0.0.1":
            problems.append(url)

    with monitor_address(workspace) as address, sync_playwright() as playwright:
        sealed = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=executable, args=sealed)
        context = browser.new_context(viewport={"width": 1280, "height": 900})
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", lambda request: asked(request.url))
        context.on("weberror", lambda error: problems.append(str(error.error)))
        # A request that the page's own policy stops is never made, and shows only here.
        context.on("console", lambda line: problems.extend(re.findall(".*Content Security Policy.*", line.text)))
        page = context.new_page()
        page.on("websocket", lambda socket: asked(socket.url))
        page.goto(address)
        wait_until_drawn(page)
        yield page
        browser.close()
    assert not problems, problems


def wait_until_drawn(page: Page) -> None:
    page.wait_for_function(_DRAWN, polling=50)
    assert not page.get_by_test_id("stException").count()


def visit(page: Page, path: str = "", tab: str | None = None) -> None:
    """Load a page afresh, as a bookmark would."""
    page.goto(urljoin(page.url, f"/{path}") + (f"?{urlencode({'tab': tab})}" if tab else ""))
    wait_until_drawn(page)


def turn_to(page: Page, title: str | None = None, tab: str | None = None) -> None:
    """Click on a page's title, a tab, or both."""
    for name, place in ((title, page.get_by_test_id("stTopNavLink")), (tab, page.get_by_role("tab"))):
        if name:
            drawn = page.locator("[data-name=foot]").get_attribute("data-drawn")
            place.filter(has_text=name).last.click()
            page.locator(f"[data-name=foot]:not([data-drawn='{drawn}'])").wait_for()
            wait_until_drawn(page)
            page.get_by_role("heading" if name == title else "tabpanel", name=name, exact=True).wait_for()
            wait_until_drawn(page)


def health(page: Page) -> Locator:
    """The verdict. Its `data-colour` is green, amber, red, blue or grey, and it follows the workspace by itself."""
    return page.locator("[data-name=health]")
