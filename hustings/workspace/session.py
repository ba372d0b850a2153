"""Get a workspace ready for a run."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

from hustings.encoding.source import pinned
from hustings.errors import HustingsError
from hustings.sources.layout import subfolder
from hustings.sources.origin import is_invented
from hustings.workspace.create import ignore_data, link_code, pipeline_home
from hustings.workspace.layout import DATA, PARAMS, find_workspace, point_link
from hustings.workspace.lock import hold
from hustings.workspace.params import load_settings, set_settings
from hustings.workspace.presets import preset_assignments


@contextmanager
def enter(data: Path | None, assignments: Sequence[str], preset: str | None = None) -> Iterator[Path]:
    """Hold the workspace that we are in, apply the options, and work from its root, with `flows` importable.

    The options are written to the workspace, so that a plain `dvc repro` sees the same project.
    """
    workspace = find_workspace(Path.cwd())
    if workspace != pipeline_home() and (workspace / "hustings").is_dir() and not (workspace / "hustings").is_symlink():
        raise HustingsError(
            f"{workspace} is a clone, and not the installed Hustings. Use `hustings init DIR`, or `make run`."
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
        set_settings(workspace / PARAMS, assignments)
        if data is not None and (workspace / DATA).resolve() != data.resolve():
            point_link(workspace / DATA, data.resolve())
        with chdir(workspace):
            make_ready(workspace)
            yield workspace


def make_ready(workspace: Path) -> None:
    """For the workspace that is the current folder, and that the caller holds."""
    link_code(workspace)
    if not DATA.is_dir():
        raise HustingsError(f"The data folder {DATA.resolve()} is gone. Name another with --data.")
    ignore_data(workspace)
    sys.path.insert(0, str(workspace))
    # DVC then notices new weights in a folder, and a new commit on the Hub changes no result unasked.
    settings = load_settings(PARAMS)
    models = {"encode.model": settings.encode.model}
    if subfolder(DATA, "headlines").is_dir():
        models["headlines.encoder"] = settings.headlines.encoder
    for key, model in models.items():
        if (now := pinned(model)) != model:
            set_settings(PARAMS, [f"{key}={json.dumps(now)}"])
