"""The one place where a stage or an experiment works in parallel. Where the work runs changes no result."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any

from joblib import cpu_count

from hustings.errors import HustingsError
from hustings.parallel import FanOut
from hustings.process import exit_with_parent
from hustings.workspace.layout import PARAMS
from hustings.workspace.params import load_settings


def fan_out(function: Callable[[Any], Any], items: Sequence[Any], processes: int | None = None) -> list[Any]:
    """On the Ray cluster if there is one. Otherwise here, in `workers.processes`, else `processes`, else one a core."""
    with cluster() as on_cluster:
        if on_cluster:
            return on_cluster(function, items)
    return _in_processes(function, items, load_settings(PARAMS).workers.processes or processes or cpu_count())


@contextmanager
def cluster() -> Iterator[FanOut | None]:
    if (address := load_settings(PARAMS).workers.ray) is None:
        yield None
        return
    try:
        from flows.cluster import ray_cluster
    except ImportError as error:
        raise HustingsError("workers.ray needs Ray. Install Hustings with its extra, as `.[ray]`.") from error
    with ray_cluster(address) as on_cluster:
        yield on_cluster


def _in_processes(function: Callable[[Any], Any], items: Sequence[Any], processes: int) -> list[Any]:
    """Threads would share torch's random numbers, and so make results unrepeatable."""
    processes = min(processes, len(items))
    if processes <= 1:
        return [function(item) for item in items]
    try:
        with ProcessPoolExecutor(processes, get_context("spawn"), exit_with_parent, (os.getpid(),)) as pool:
            return list(pool.map(function, items))
    except BrokenProcessPool as error:
        raise HustingsError("A worker process was killed. If memory ran out, lower workers.processes.") from error
