"""A Prefect server on loopback, where none is configured."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from prefect import get_client, task
from prefect.cache_policies import NO_CACHE
from prefect.events.worker import EventsWorker
from prefect.exceptions import ObjectNotFound, PrefectException
from prefect.logging import disable_run_logger
from prefect.logging.handlers import APILogWorker
from prefect.settings import (
    PREFECT_API_URL,
    PREFECT_SERVER_CORS_ALLOWED_ORIGINS,
    PREFECT_SERVER_LOGGING_LEVEL,
    PREFECT_UI_URL,
    get_current_settings,
    temporary_settings,
)

from hustings.errors import HustingsError
from hustings.workspace.layout import STATE
from hustings.workspace.lock import stop_with_us
from hustings.workspace.scheduler import running_scheduler

# The first start builds Prefect's database, which can take longer than its default of 20 s.
_START_SECONDS = 180
_CATCH_UP_SECONDS = 120
_HOST = "127.0.0.1"
# A temporary server has no UI. `prefect server start` shows its runs afterwards, here.
_LATER_UI = f"http://{_HOST}:4200"


def is_configured() -> bool:
    return bool(get_current_settings().api.url)


def api_url(port: int) -> str:
    return f"http://{_HOST}:{port}/api"


@contextmanager
def prefect_server() -> Iterator[None]:
    """The configured server, or else that of this workspace's `hustings serve`, or else one for the block alone."""
    if is_configured():
        yield
    elif (scheduler := running_scheduler(Path())) and scheduler.api_url:
        with _using(scheduler.api_url):
            yield
    else:
        from prefect.server.api.server import SubprocessASGIServer

        server = SubprocessASGIServer()
        # It shares the terminal, and logs a traceback for any of its services that is at work when it stops.
        with temporary_settings(
            set_defaults={PREFECT_SERVER_LOGGING_LEVEL: "CRITICAL", PREFECT_SERVER_CORS_ALLOWED_ORIGINS: _LATER_UI}
        ):
            server.start(timeout=_START_SECONDS)
        assert server.server_process is not None
        try:
            with stop_with_us(server.server_process.pid), _using(server.api_url, _LATER_UI), _caught_up():
                yield
        finally:
            server.stop()


@contextmanager
def lasting_server(port: int) -> Iterator[None]:
    """With Prefect's scheduler and its UI, unless a server is configured."""
    if is_configured():
        yield
        return
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise HustingsError(
            f"Port {port} cannot be used ({error.strerror}). Change schedule.port or, if a Prefect server has it, "
            f"set PREFECT_API_URL={api_url(port)}."
        ) from error
    log = STATE / "prefect-server.log"
    command = [sys.executable, "-m", "prefect", "--no-prompt", "server", "start", "--host", _HOST, "--port", str(port)]
    # By default any page in the user's browser could read the server's answers, the stored API key among them.
    own_pages = f"http://{_HOST}:{port},http://localhost:{port}"
    environment = {"PREFECT_SERVER_CORS_ALLOWED_ORIGINS": own_pages, **os.environ, "PREFECT_API_URL": api_url(port)}
    with (
        log.open("wb") as output,
        # Its own session, so that Ctrl-C leaves it up until the deployment has been paused.
        subprocess.Popen(command, stdout=output, stderr=output, env=environment, start_new_session=True) as server,
    ):
        try:
            with stop_with_us(server.pid):
                _wait_for(server, api_url(port), log)
                with _using(api_url(port)), _caught_up():
                    yield
        finally:
            server.terminate()


def _wait_for(server: subprocess.Popen[bytes], url: str, log: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.HTTPError):
            httpx.get(f"{url}/health", trust_env=False).raise_for_status()
            return
        time.sleep(0.2)
    raise HustingsError(f"The Prefect server did not start. Its log is {log.absolute()}.")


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
