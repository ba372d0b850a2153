"""The DVC stages as Prefect tasks. DVC decides what is stale."""

import os
import sqlite3
import sys
from dataclasses import dataclass
from pathlib import Path

import networkx
from dvc.dvcfile import Lockfile
from dvc.exceptions import DvcException
from dvc.repo import Repo
from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, Failed, State

from hustings.errors import HustingsError
from hustings.workspace.layout import CURRENT, DATA, LAST_ERROR
from hustings.workspace.publish import FOLDERS
from hustings.workspace.versions import open_repo
from schemas.ingest import ARRIVALS, MANIFESTOS

UP_TO_DATE = "UpToDate"


@dataclass(frozen=True)
class Plan:
    stages: list[str]
    """In an order in which they can run."""
    forced: set[str]
    """Those whose need to run DVC cannot see."""
    unchanged: set[str]
    """Those with nothing stale at or above them. To ask DVC again would cost a second each."""


@task(task_run_name="{stage}", cache_policy=NO_CACHE, persist_result=False)
def reproduce(stage: str, plan: Plan) -> State:
    if stage in plan.unchanged:
        return Completed(name=UP_TO_DATE)
    LAST_ERROR.unlink(missing_ok=True)
    try:
        with open_repo() as repo:
            ran = repo.reproduce(stage, single_item=True, force=stage in plan.forced)
    except (DvcException, OSError, sqlite3.Error) as error:
        cause = LAST_ERROR.read_text(encoding="utf-8") if LAST_ERROR.exists() else ""
        return Failed(message=f"The stage {stage} failed. {cause or error.__cause__ or error}")
    return Completed() if ran else Completed(name=UP_TO_DATE)


def prepare() -> Plan:
    """Get DVC ready. The caller holds the workspace."""
    # Stages run `python`, which has to be this one even if its environment is not activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    try:
        with open_repo() as repo:
            _repair(repo)
            changed, written, graph = repo.status(["dvc.yaml"]), list(repo.index.stages), repo.index.graph.reverse()
    except (DvcException, OSError, sqlite3.Error) as error:
        raise HustingsError(f"DVC cannot read the pipeline: {error}") from error
    # Those with no command are the pointers in versions/.
    stages = {one.addressing: one for one in networkx.lexicographical_topological_sort(graph, written.index) if one.cmd}
    forced = set()
    if _data_reaches_outside():
        forced |= {name for name, one in stages.items() if any(dep.def_path == str(DATA) for dep in one.deps)}
    # `publish` has no outputs that DVC could miss.
    if not all(Path(name).exists() for name in (CURRENT, *FOLDERS)):
        forced.add("publish")
    stale = stages.keys() & {*changed, *forced}
    below = {one.addressing for name in stale for one in networkx.descendants(graph, stages[name])}
    return Plan(list(stages), forced, stages.keys() - stale - below)


def _data_reaches_outside() -> bool:
    """DVC sees no change behind a linked folder, or in a document that lies outside the data folder."""
    files = [file for table in (MANIFESTOS, ARRIVALS) if table.file.exists() for file in table.read()["source_file"]]
    return any(Path(file).is_absolute() or ".." in Path(file).parts for file in files) or any(
        path.is_symlink() and path.is_dir() for path in DATA.rglob("*")
    )


def _repair(repo: Repo) -> None:
    """DVC writes these two files in place, so a kill or a full disk can leave half of one.

    Without dvc.lock, DVC finds what it has already computed in its run cache.
    """
    Path(".dvc/tmp/rwlock").unlink(missing_ok=True)
    try:
        Lockfile(repo, "dvc.lock").load()
    except DvcException:
        Path("dvc.lock").unlink()
