"""One run at a time in a workspace."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from hustings.errors import HustingsError
from hustings.workspace.layout import STATE

RUN_LOCK = STATE / "run.lock"
_HOLDER = STATE / "holder"
_HOLDER_VARIABLE = "HUSTINGS_HOLDER"


class BusyError(HustingsError):
    pass


@contextmanager
def hold(workspace: Path) -> Iterator[None]:
    """DVC drops its own lock while a stage runs. This one is the operating system's, so a kill releases it."""
    (workspace / STATE).mkdir(exist_ok=True)
    holder = workspace / _HOLDER
    try:
        # Long enough for the monitor, which takes the lock for an instant to see whether it is free.
        held = FileLock(workspace / RUN_LOCK).acquire(timeout=1)
    except Timeout:
        who = holder.read_text(encoding="utf-8") if holder.exists() else "another process"
        raise BusyError(f"The workspace {workspace} is in use by {who}. Try again when it has finished.") from None
    with held:
        os.environ[_HOLDER_VARIABLE] = f"process {os.getpid()}, started {time.strftime('%Y-%m-%d %H:%M:%S')}"
        try:
            holder.write_text(os.environ[_HOLDER_VARIABLE], encoding="utf-8")
            yield
        finally:
            os.environ.pop(_HOLDER_VARIABLE, None)


def is_held_for_us(workspace: Path) -> bool:
    """Whether the process that started this one still holds the workspace."""
    ours = os.environ.get(_HOLDER_VARIABLE)
    return is_locked(workspace / RUN_LOCK) and (workspace / _HOLDER).read_text(encoding="utf-8") == ours


def is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path).acquire(timeout=0):
            return False
    except Timeout:
        return True
