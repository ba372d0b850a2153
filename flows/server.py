"""A Prefect server on loopback, where none is configured."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import httpx
from prefect import get_client, task
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.exceptions import ObjectNotFound, PrefectException
from prefect.logging import disable_run_logger
from prefect.logging.handlers import APILogWorker
from prefect.settings import (
    PREFECT_API_URL,
    PREFECT_UI_URL,
    get_current_settings,
    temporary_settings,
)

from hustings.errors import HustingsError
from hustings.process import stop_with_us
from hustings.workspace.layout import STATE
from hustings.workspace.loopback import HOST, listen
from hustings.workspace.scheduler import running_scheduler

# The first start builds Prefect's database.
_START_SECONDS = 180
_CATCH_UP_SECONDS = 120
_STOP_SECONDS = 5


def is_configured() -> bool:
    return bool(get_current_settings().api.url)


def api_url(port: int) -> str:
    return f"http://{HOST}:{port}/api"


@contextmanager
def prefect_server(ui_port: int = 4200) -> Iterator[None]:
    """The configured server, or else that of this workspace's `hustings serve`, or else one for the block alone.

    That one has no UI, so links to its runs lead to `ui_port`, where `show_runs` will have them.
    """
    if is_configured():
        yield
    elif (scheduler := running_scheduler(Path())) and scheduler.api_url:
        with _using(scheduler.api_url):
            yield
    else:
        with (
            _started(listen(0, "Prefect needs one."), "temporary") as url,
            _using(url, f"http://{HOST}:{ui_port}"),
            _caught_up(),
        ):
            yield


@contextmanager
def lasting_server(port: int) -> Iterator[None]:
    """With Prefect's scheduler and its UI, unless a server is configured."""
    if is_configured():
        yield
        return
    listener = listen(
        port, f"Change schedule.port or, if a Prefect server has it, set PREFECT_API_URL={api_url(port)}."
    )
    with _started(listener, "lasting") as url, _using(url), _caught_up():
        yield


def show_runs(port: int) -> None:
    """Until we are stopped."""
    if is_configured():
        raise HustingsError("PREFECT_API_URL is set, so the runs are in that server's UI.")
    with lasting_server(port):
        print(f"Prefect's UI is at http://{HOST}:{port}\nCtrl-C stops it.", flush=True)
        signal.pause()


@contextmanager
def _started(listener: socket.socket, kind: Literal["temporary", "lasting"]) -> Iterator[str]:
    url, log = api_url(listener.getsockname()[1]), STATE / f"prefect-{kind}.log"
    STATE.mkdir(exist_ok=True)
    with listener, log.open("wb") as output:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "hustings.workspace.prefect_process", str(listener.fileno()), kind],
            stdout=output,
            stderr=output,
            # The UI then asks the address that it was opened at.
            env={**os.environ, "PREFECT_API_URL": url, "PREFECT_UI_API_URL": "/api"},
            pass_fds=[listener.fileno()],
            # So that Ctrl-C leaves it up until the run has been recorded, and the deployment paused.
            start_new_session=True,
        )
    try:
        with stop_with_us(server.pid):
            try:
                # The socket listens already, so this waits until the server answers or ends.
                httpx.get(f"{url}/health", timeout=_START_SECONDS, trust_env=False).raise_for_status()
            except httpx.HTTPError as error:
                raise HustingsError(f"The Prefect server did not start. Its log is {log.absolute()}.") from error
            yield url
    finally:
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(_STOP_SECONDS)
        server.kill()
        server.wait()


@contextmanager
def _caught_up() -> Iterator[None]:
    """Unless the user interrupts the block, wait after it until the server has stored its task runs."""
    try:
        yield
    except Exception:
        _wait_for_marker()
        raise
    _wait_for_marker()


def _wait_for_marker() -> None:
    """The server stores task runs in order, from a queue that it drops when it stops. So one more marks the end."""
    deadline = time.monotonic() + _CATCH_UP_SECONDS
    # What the block did stands, even if the server has gone.
    with (
        suppress(httpx.HTTPError, PrefectException, RuntimeError),
        disable_run_logger(),
        get_client(sync_client=True) as client,
    ):
        marker = _marker(return_state=True).state_details.task_run_id
        while marker and time.monotonic() < deadline:
            with suppress(ObjectNotFound):
                if (state := client.read_task_run(marker).state) and state.is_final():
                    client.delete_task_run(marker)
                    return
            time.sleep(0.05)


@task(name="marker", cache_policy=NO_CACHE, persist_result=False)
def _marker() -> None:
    pass


@contextmanager
def _using(url: str, ui: str | None = None) -> Iterator[None]:
    """In the environment too, or a flow inside a stage would start a second server."""
    os.environ["PREFECT_API_URL"] = url
    with temporary_settings({PREFECT_API_URL: url, PREFECT_UI_URL: ui or url.removesuffix("/api")}):
        try:
            yield
        finally:
            # Logs and task runs are sent in the background. Left until exit, they retry a stopped server for a minute.
            APILogWorker.drain_all()
            EventsWorker.drain_all()
            del os.environ["PREFECT_API_URL"]
