"""Show readers a finished set of results in one step."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from hustings.files.hashes import file_sha256
from hustings.workspace.layout import CURRENT, PUBLISHED, point_link


def publish(workspace: Path, folders: Mapping[str, Path]) -> Path:
    """Copy `folders` to published/<run>/<name>, then swap the one link through which each `<name>` is reached.

    A run is named by its content, so the same results are stored once.
    """
    run = workspace / PUBLISHED / _digest(folders)
    if not (run.is_dir() and _digest({name: run / name for name in folders}) == run.name):
        draft = workspace / PUBLISHED / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        for name, folder in folders.items():
            shutil.copytree(folder, draft / name, copy_function=shutil.copyfile)
        if run.exists():
            # Someone has edited these results in place. Their edits are kept, under the name that their content earns.
            edited = run.with_name(f"edited-{_digest({'all': run})}")
            shutil.rmtree(edited, ignore_errors=True)
            run.rename(edited)
        draft.rename(run)
    for name in folders:
        point_link(workspace / name, CURRENT / name)
    point_link(workspace / CURRENT, Path(run.name))
    return run


def _digest(folders: Mapping[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, folder in sorted(folders.items()):
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(f"{name}/{path.relative_to(folder)} {file_sha256(path)}".encode())
    return digest.hexdigest()[:12]
