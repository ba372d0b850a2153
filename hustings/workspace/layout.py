"""Where things are in a workspace."""

import json
import os
from pathlib import Path
from typing import Any

from hustings.errors import HustingsError

FORMAT = 1
MARKER = Path("workspace.json")
STATE = Path(".hustings")
LAST_ERROR = STATE / "last-error.txt"
LAST_MADE = STATE / "last-made.txt"
DATA = Path("data")
PARAMS = Path("params.yaml")
PUBLISHED = Path("published")
CURRENT = PUBLISHED / "current"
VERSIONS = Path("versions")
RUNS = Path("runs")
EXPERIMENTS = Path("experiments")
PRIVATE_REMOTE = "private"
"""The one DVC remote that gets anything with licensed text in it."""
RUN_VARIABLE = "HUSTINGS_RUN"
"""Gives a stage the id of the run that holds the workspace for it."""
ACCEPT_VARIABLE = "HUSTINGS_ACCEPT"


def find_workspace(start: Path) -> Path:
    """The workspace that holds `start`."""
    if not start.is_dir():
        raise HustingsError(f"The workspace {start} does not exist.")
    start = start.resolve()
    for folder in (start, *start.parents):
        if (folder / MARKER).is_file() and (folder / "dvc.yaml").is_file():
            read_marker(folder)
            return folder
    raise HustingsError(f"{start} is not in a workspace. Make one with `hustings init DIR` and work inside it.")


def read_marker(workspace: Path) -> dict[str, Any]:
    try:
        marker: dict[str, Any] = json.loads((workspace / MARKER).read_bytes())
        newer = marker["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise HustingsError(f"{workspace / MARKER} is damaged. Restore it with git.") from error
    if newer:
        raise HustingsError(f"The workspace {workspace} was made by a newer Hustings. Upgrade to open it.")
    return marker


def check_linkable(link: Path) -> None:
    if link.exists() and not link.is_symlink():
        raise HustingsError(f"{link} is in the way of a link that Hustings makes. Move it elsewhere first.")


def point_link(link: Path, target: Path) -> None:
    """Create or repoint a symbolic link in one step, so that a reader finds the old target or the new."""
    if link.is_symlink() and link.readlink() == target:
        return
    check_linkable(link)
    fresh = link.with_name(f".{link.name}.{os.getpid()}")
    fresh.unlink(missing_ok=True)
    fresh.symlink_to(target)
    fresh.replace(link)
