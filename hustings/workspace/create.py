"""Make a workspace, or bring one up to date after an upgrade."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import hustings
from hustings.errors import HustingsError
from hustings.files.hashes import file_sha256
from hustings.files.text import read_text
from hustings.files.write import write_json
from hustings.workspace.layout import DATA, FORMAT, MARKER, PARAMS, PRIVATE_REMOTE, STATE, point_link, read_marker
from hustings.workspace.params import add_missing_settings
from hustings.workspace.versions import quiet_dvc

_CODE = ("flows", "tasks", "schemas")
# What Hustings writes, and may overwrite.
_MADE = (
    *("hustings", *_CODE, "outputs", "reports"),
    *("work/", "published/", "release/", "failures/", "runs/", "experiments/"),
)
_IGNORED = {
    ".gitignore": [f"/{name}" for name in (*_MADE, DATA, f"{STATE}/", "dvc_plots/")],
    ".dvcignore": ["__pycache__/", ".DS_Store"],
}


def pipeline_home() -> Path:
    """The folder with dvc.yaml and the stages: inside the package in a wheel, and beside it in a checkout."""
    package = Path(hustings.__file__).resolve().parent
    return package / "pipeline" if (package / "pipeline").is_dir() else package.parent


def init_workspace(folder: Path) -> list[str]:
    """Returns notes for the user. Nothing that the user has edited is overwritten."""
    folder, home = folder.resolve(), pipeline_home()
    if folder == home:
        raise HustingsError(f"{folder} is the Hustings checkout, which is a workspace already.")
    known = (folder / MARKER).is_file()
    if not known and (taken := [name for name in ("dvc.yaml", PARAMS, *_MADE) if (folder / name).exists()]):
        raise HustingsError(f"{folder} is no workspace and already has {taken[0]}. Choose another folder.")
    if shutil.which("git") is None:
        raise HustingsError("A workspace needs git, which is not installed.")
    copied = read_marker(folder).get("dvc_yaml_sha256") if known else None
    folder.mkdir(parents=True, exist_ok=True)
    write_json({"format": FORMAT, "dvc_yaml_sha256": copied}, folder / MARKER)
    for name, patterns in _IGNORED.items():
        _add_lines(folder / name, patterns)
    link_code(folder)
    notes = _copy_graph(home / "dvc.yaml", folder, copied)
    if not (folder / PARAMS).exists():
        shutil.copyfile(home / PARAMS, folder / PARAMS)
    elif added := add_missing_settings(folder / PARAMS, home / PARAMS):
        notes.append(f"Added new settings to params.yaml: {', '.join(added)}.")
    if not (folder / "prefect.yaml").exists():
        shutil.copyfile(home / "prefect.yaml", folder / "prefect.yaml")
    _start_repositories(folder)
    return notes


def link_code(workspace: Path) -> None:
    """Point the workspace at this installation's code, and at the sample unless it has data."""
    home = pipeline_home()
    if workspace != home:
        point_link(workspace / "hustings", Path(hustings.__file__).resolve().parent)
        for name in _CODE:
            point_link(workspace / name, home / name)
    if not os.path.lexists(workspace / DATA):
        point_link(workspace / DATA, home / "sample")


def ignore_data(workspace: Path) -> None:
    """Keep a data folder that lies inside the workspace out of git."""
    data = (workspace / DATA).resolve()
    if data.is_relative_to(workspace) and data != pipeline_home() / "sample":
        pattern = re.sub(r"([\[\]*?\\])", r"\\\1", data.relative_to(workspace).as_posix())
        _add_lines(workspace / ".gitignore", [f"/{pattern}"])


def _copy_graph(template: Path, folder: Path, copied: str | None) -> list[str]:
    graph, ours = folder / "dvc.yaml", file_sha256(template)
    if graph.exists() and file_sha256(graph) not in (copied, ours):
        if ours == copied:
            return []
        shutil.copyfile(template, folder / "dvc.yaml.new")
        return ["You have edited dvc.yaml, so it stays. Merge this version's, dvc.yaml.new, into it."]
    shutil.copyfile(template, graph)
    write_json({"format": FORMAT, "dvc_yaml_sha256": ours}, folder / MARKER)
    return []


def _start_repositories(folder: Path) -> None:
    if not (folder / ".git").exists():
        subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    from dvc.config import Config

    if not (folder / ".dvc").exists():
        with quiet_dvc().init(str(folder)) as repo, repo.config.edit() as config:
            config["core"].update(analytics=False, check_update=False)
    with Config(str(folder / ".dvc")).edit() as config:
        # Until the user names another place, licensed text that is pushed stays in the workspace.
        config["remote"].setdefault(PRIVATE_REMOTE, {"url": f"../{STATE}/remote"})


def _add_lines(path: Path, lines: list[str]) -> None:
    present = read_text(path).splitlines() if path.exists() else []
    if missing := [line for line in lines if line not in present]:
        path.write_text("\n".join([*present, *missing, ""]), encoding="utf-8")
