"""Where to keep what all workspaces share and can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("HUSTINGS_CACHE") or user_cache_path("hustings"))
