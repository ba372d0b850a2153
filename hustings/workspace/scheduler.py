"""Whether `hustings serve` is running for a workspace, and with what schedule."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from filelock import FileLock, Timeout

from hustings.errors import HustingsError
from hustings.files.write import write_json
from hustings.settings import Record, ScheduleSettings
from hustings.workspace.layout import STATE
from hustings.workspace.lock import is_locked

_LOCK, _FILE = STATE / "serve.lock", STATE / "serve.json"


class Scheduler(Record):
    schedule: ScheduleSettings
    api_url: str | None
    """Of the Prefect server, if `serve` started it."""


def next_run(schedule: ScheduleSettings) -> datetime:
    try:
        zone = ZoneInfo(schedule.timezone)
    except (KeyError, ValueError, OSError) as error:
        raise HustingsError(f"schedule.timezone {schedule.timezone} is unknown. Write it as Europe/Berlin.") from error
    try:
        return next(CronSim(schedule.cron, datetime.now(UTC).astimezone(zone)))
    except (CronSimError, StopIteration) as error:
        raise HustingsError(f'schedule.cron {schedule.cron!r} names no time. "0 6 * * *" is daily at six.') from error


@contextmanager
def serving(workspace: Path, scheduler: Scheduler) -> Iterator[None]:
    try:
        held = FileLock(workspace / _LOCK).acquire(timeout=1)
    except Timeout:
        raise HustingsError(f"`hustings serve` is already running for {workspace}.") from None
    with held:
        write_json(scheduler.model_dump(), workspace / _FILE)
        yield


def running_scheduler(workspace: Path) -> Scheduler | None:
    if not is_locked(workspace / _LOCK) or not (workspace / _FILE).exists():
        return None
    return Scheduler.model_validate_json((workspace / _FILE).read_bytes())
