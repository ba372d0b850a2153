"""Fan out as Prefect tasks on Ray."""

import logging
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from prefect import flow, task, unmapped
from prefect.cache_policies import NO_CACHE
from prefect_ray import RayTaskRunner

from flows.server import prefect_server
from hustings.errors import HustingsError
from hustings.parallel import FanOut
from hustings.workspace.remote import run_in_workspace

# Prefect turns on every library's information messages.
logging.getLogger("great_expectations").setLevel(logging.WARNING)

# Ray itself runs a task again when its worker dies.
_work = task(name="work", cache_policy=NO_CACHE, persist_result=False)(run_in_workspace)


@contextmanager
def ray_cluster(address: str) -> Iterator[FanOut]:
    """A map over the cluster. It connects when it is first used, so a stage with nothing to compute starts nothing."""
    with ExitStack() as stack:
        connected = False

        def on_cluster(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
            nonlocal connected
            if not connected:
                stack.enter_context(prefect_server())
                stack.enter_context(_connection(address))
                connected = True
            return _map(function, items)

        yield on_cluster


def _map(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    # No parameters, which Prefect would send to its server: they hold licensed text.
    @flow(name="hustings-fan-out", task_runner=RayTaskRunner(), persist_result=False)
    def spread() -> list[bytes]:
        return list(_work.map(unmapped(str(Path.cwd())), [pickle.dumps((function, item)) for item in items]).result())

    results = [pickle.loads(result) for result in spread()]
    for result in results:
        if isinstance(result, HustingsError):
            raise result
    return results


@contextmanager
def _connection(address: str) -> Iterator[None]:
    if address == "local":
        # Read when Ray is imported. Despite its name, it keeps a cluster on loopback on every system.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    import ray

    try:
        # Even with its dashboard and usage reports off, Ray's API server would call the clouds' metadata services.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init(address, logging_level=logging.ERROR, include_dashboard=False)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise HustingsError(f"The Ray cluster at {address} (workers.ray) cannot be reached: {error}") from error
    try:
        yield
    finally:
        ray.shutdown()
