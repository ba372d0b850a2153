"""A Prefect server for the length of a run, where none is configured."""

from collections.abc import Iterator
from contextlib import contextmanager

from prefect.events.worker import EventsWorker
from prefect.logging.handlers import APILogWorker
from prefect.settings import PREFECT_API_URL, get_current_settings, temporary_settings

from hustings.workspace.lock import stop_with_us

# The first start builds Prefect's database, which can take longer than its default of 20 s.
_START_SECONDS = 180


@contextmanager
def prefect_server() -> Iterator[None]:
    if get_current_settings().api.url:
        yield
        return
    from prefect.server.api.server import SubprocessASGIServer

    server = SubprocessASGIServer()
    server.start(timeout=_START_SECONDS)
    assert server.server_process is not None
    with stop_with_us(server.server_process.pid), temporary_settings({PREFECT_API_URL: server.api_url}):
        try:
            yield
        finally:
            # Logs and task runs are sent in the background. Left until exit, they retry a stopped server for a minute.
            APILogWorker.drain_all()
            EventsWorker.drain_all()
            server.stop()
