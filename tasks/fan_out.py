"""The one place where a stage works in parallel."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from joblib import cpu_count

from hustings.workspace.lock import exit_with_parent

Item = TypeVar("Item")
Result = TypeVar("Result")


def fan_out(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """A process a core. Threads would share torch's random numbers, and so make results unrepeatable."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(cpu_count(), len(items)), context, initializer=exit_with_parent) as pool:
        return list(pool.map(function, items))
