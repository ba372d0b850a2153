"""Show readers a finished set of results in one step."""

import hashlib
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from hustings.files.hashes import file_sha256
from hustings.workspace.layout import CURRENT, PUBLISHED, point_link

FOLDERS = ("outputs", "reports")


def shelve(workspace: Path, folders: Mapping[str, Path]) -> Path:
    """Copy `folders` to published/<run>/<name>. A run is named by its content, so the same results are stored once."""
    run = workspace / PUBLISHED / _digest(folders)
    if not is_intact(run, folders):
        draft = workspace / PUBLISHED / ".draft"
        shutil.rmtree(draft, ignore_errors=True)
        for name, folder in folders.items():
            shutil.copytree(folder, draft / name, copy_function=shutil.copyfile)
        set_aside(run)
        draft.rename(run)
    return run


def show(workspace: Path, run: Path, names: Iterable[str] = FOLDERS) -> None:
    """Swap the one link through which each of `names` is reached."""
    for name in names:
        point_link(workspace / name, CURRENT / name)
    point_link(workspace / CURRENT, Path(run.name))


def current_run(workspace: Path = Path()) -> str | None:
    return (workspace / CURRENT).readlink().name if (workspace / CURRENT).exists() else None


def is_intact(run: Path, names: Iterable[str] = FOLDERS) -> bool:
    return run.is_dir() and _digest({name: run / name for name in names}) == run.name


def set_aside(run: Path) -> Path | None:
    """Someone has edited these results in place. Their edits are kept, under the name that their content earns."""
    if not run.exists():
        return None
    edited = run.with_name(f"edited-{_digest({'all': run})}")
    shutil.rmtree(edited, ignore_errors=True)
    return run.rename(edited)


def _digest(folders: Mapping[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, folder in sorted(folders.items()):
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(f"{name}/{path.relative_to(folder)} {file_sha256(path)}".encode())
    return digest.hexdigest()[:12]
