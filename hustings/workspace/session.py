"""Get a workspace ready for a run."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path

from hustings.encoding.source import locate, pinned
from hustings.errors import HustingsError
from hustings.params import Settings
from hustings.sources.layout import subfolder
from hustings.sources.origin import is_invented
from hustings.workspace.create import ignore_data, link_code, pipeline_home
from hustings.workspace.layout import CURRENT, DATA, PARAMS, check_linkable, find_workspace, point_link
from hustings.workspace.lock import hold
from hustings.workspace.params import load_settings, quote_dates, set_settings
from hustings.workspace.presets import preset_assignments
from hustings.workspace.publish import FOLDERS
from hustings.workspace.scheduler import next_run


@contextmanager
def enter(data: Path | None, assignments: Sequence[str], preset: str | None = None) -> Iterator[Path]:
    """Hold the workspace that we are in, apply the options, and work from its root, with `flows` importable.

    The options are written to the workspace, so that a plain `dvc repro` sees the same project.
    """
    workspace = find_workspace(Path.cwd())
    if workspace != pipeline_home() and (workspace / "hustings").is_dir() and not (workspace / "hustings").is_symlink():
        raise HustingsError(
            f"{workspace} is a clone, and not the installed Hustings. Use `hustings init DIR`, or `make run`. "
            "If it is a copy of a workspace, copy that again with `cp -a`, which keeps its links."
        )
    with hold(workspace):
        if data is not None and not data.is_dir():
            raise HustingsError(f"The data folder {data} does not exist.")
        if data is not None and workspace.is_relative_to(data.resolve()):
            raise HustingsError(f"The data folder {data} holds the workspace. Keep the data in a folder of its own.")
        if preset and workspace == pipeline_home():
            raise HustingsError(
                "A preset would overwrite the checkout's defaults. Use a workspace: `hustings init DIR`."
            )
        if preset:
            invented = is_invented(data or workspace / DATA)
            assignments = [*preset_assignments(preset, load_settings(workspace / PARAMS), invented), *assignments]
        data = data and data.resolve()
        with chdir(workspace):
            set_settings(PARAMS, assignments, partial(_check_usable, data or DATA))
            if data and data != workspace / DATA:
                # Data inside the workspace is found there after a move, and a copy reads its own.
                point_link(workspace / DATA, data.relative_to(workspace) if data.is_relative_to(workspace) else data)
            make_ready(workspace)
            yield workspace


def make_ready(workspace: Path) -> None:
    """For the workspace that is the current folder, and that the caller holds."""
    link_code(workspace)
    for name in (*FOLDERS, CURRENT):
        check_linkable(workspace / name)
    if not DATA.is_dir():
        raise HustingsError(f"The data folder {DATA.resolve()} is gone. Name another with --data.")
    ignore_data(workspace)
    quote_dates(PARAMS)
    sys.path.insert(0, str(workspace))
    # DVC then notices new weights in a folder, and a new commit on the Hub changes no result unasked.
    for key, model in _encoders(DATA, load_settings(PARAMS)).items():
        if (now := pinned(model)) != model:
            set_settings(PARAMS, [f"{key}={json.dumps(now)}"])


def _check_usable(data: Path, settings: Settings) -> None:
    """What a setting's type cannot tell."""
    next_run(settings.schedule)
    for model in _encoders(data, settings).values():
        locate(model)


def _encoders(data: Path, settings: Settings) -> dict[str, str]:
    headlines = {"headlines.encoder": settings.headlines.encoder} if subfolder(data, "headlines").is_dir() else {}
    return {"encode.model": settings.encode.model, **headlines}
