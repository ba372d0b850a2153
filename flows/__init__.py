"""Prefect flows."""

import hustings  # noqa: F401  (turns usage reports off before Prefect and DVC are imported)
