"""The scheduled flow: fetch, run what is stale, check and publish."""

import zlib
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path

from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.schedules import Cron
from prefect.states import Cancelled, Completed, Failed, State
from prefect.types.entrypoint import EntrypointType

from flows.key import find_key
from flows.pipeline import recorded, run_stages, run_step
from flows.server import api_url, is_configured, lasting_server
from flows.stages import UP_TO_DATE
from hustings.errors import HustingsError
from hustings.fetching.fetch import fetch
from hustings.fetching.outcome import Fetched, IncompleteFetchError
from hustings.process import exit_with_parent
from hustings.settings import ScheduleSettings
from hustings.workspace.layout import DATA, PARAMS, find_workspace
from hustings.workspace.lock import BusyError, hold
from hustings.workspace.params import load_settings
from hustings.workspace.records import RunRecord
from hustings.workspace.scheduler import Scheduler, next_run, serving
from hustings.workspace.session import make_ready


@flow(name="hustings-refresh", persist_result=False)
def refresh(workspace: str = ".") -> State:
    exit_with_parent()
    try:
        root = find_workspace(Path(workspace))
        with hold(root), chdir(root), recorded("scheduled") as record:
            make_ready(root)
            if load_settings(PARAMS).fetch.configured:
                run_step(record, "fetch", partial(download, partial(_keep, record), return_state=True))
            run_stages(record)
    except BusyError as error:
        return Cancelled(message=str(error))
    except HustingsError as error:
        return Failed(message=str(error))
    return Completed()


def serve(workspace: Path, schedule: ScheduleSettings) -> None:
    """Run `refresh` on the schedule until we are stopped."""
    first = next_run(schedule)
    scheduler = Scheduler(schedule=schedule, api_url=None if is_configured() else api_url(schedule.port))
    with serving(workspace, scheduler), lasting_server(schedule.port):
        where = f" Prefect's UI is at {scheduler.api_url.removesuffix('/api')}." if scheduler.api_url else ""
        print(f"Serving {workspace}. The first run is at {first:%Y-%m-%d %H:%M %Z}.{where}", flush=True)
        refresh.serve(
            # Two workspaces on one server each have their own deployment.
            name=f"workspace-{zlib.crc32(bytes(workspace)):08x}",
            description=f"Refreshes {workspace}",
            schedule=Cron(schedule.cron, timezone=schedule.timezone),
            parameters={"workspace": str(workspace)},
            # The second finds the workspace held, and is cancelled. With one, missed turns would pile up.
            limit=2,
            print_starting_message=False,
            entrypoint_type=EntrypointType.MODULE_PATH,
        )


@task(name="fetch", cache_policy=NO_CACHE, persist_result=False)
def download(keep: Callable[[Fetched], None]) -> State:
    settings = load_settings(PARAMS).fetch
    try:
        fetched = fetch(settings, DATA, find_key() if settings.needs_key else None)
    except (HustingsError, OSError) as error:
        if isinstance(error, IncompleteFetchError):
            keep(error.fetched)
        return Failed(message=f"The fetch failed. {error}")
    keep(fetched)
    if fetched.quota_reached:
        # Half of a new corpus version must not be published as if it were whole.
        return Failed(message="The API's quota stopped the fetch. The next run goes on from there.")
    return Completed() if fetched.anything_new else Completed(name=UP_TO_DATE)


def _keep(record: RunRecord, fetched: Fetched) -> None:
    record.fetched = fetched.model_dump(mode="json")
