"""The library spreads work through a function that its caller supplies, and so knows nothing of Prefect or Ray."""

from collections.abc import Callable, Sequence
from typing import Any

FanOut = Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]]
"""Like `map`, for a picklable function."""
