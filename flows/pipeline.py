"""Run the DVC stages as Prefect tasks. DVC alone decides what is stale."""

import json
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import networkx
from dvc.exceptions import DvcException
from dvc.repo import Repo
from prefect import flow, task
from prefect.artifacts import create_markdown_artifact, create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, Failed, State

from flows.server import prefect_server
from hustings.errors import HustingsError
from hustings.workspace.layout import CURRENT, LAST_ERROR


@task(task_run_name="{stage}", cache_policy=NO_CACHE, persist_result=False)
def reproduce(stage: str) -> State:
    LAST_ERROR.unlink(missing_ok=True)
    # `publish` has no outputs that DVC could miss.
    force = stage == "publish" and not (CURRENT.exists() and Path("outputs").exists() and Path("reports").exists())
    try:
        with Repo() as repo:
            ran = repo.reproduce(stage, single_item=True, force=force)
    except DvcException as error:
        cause = LAST_ERROR.read_text(encoding="utf-8") if LAST_ERROR.exists() else str(error.__cause__ or error)
        return Failed(message=f"The stage {stage} failed. {cause}")
    return Completed() if ran else Completed(name="UpToDate")


@flow(name="hustings", persist_result=False)
def pipeline(stages: Sequence[str]) -> State:
    for stage in stages:
        # One at a time: DVC's lock allows no second caller.
        state = reproduce(stage, return_state=True)
        if not state.is_completed():
            return Failed(message=state.message)
    _attach_results()
    return Completed()


def run_pipeline() -> None:
    """Bring the workspace in the current folder up to date."""
    # Stages run `python`, which has to be this one even if its environment is not activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    logging.getLogger("dvc").setLevel(logging.WARNING)
    stages = _stage_order()
    with prefect_server():
        state = pipeline(stages, return_state=True)
    if not state.is_completed():
        kept = "\nThe last published results are unchanged." if CURRENT.exists() else ""
        raise HustingsError(f"{state.message}{kept}")


def _stage_order() -> list[str]:
    try:
        with Repo() as repo:
            written = list(repo.index.stages)
            ordered = networkx.lexicographical_topological_sort(repo.index.graph.reverse(), key=written.index)
            return [stage.addressing for stage in ordered]
    except DvcException as error:
        raise HustingsError(f"DVC cannot read the pipeline: {error}") from error


def _attach_results() -> None:
    metrics = json.loads(Path("reports/metrics.json").read_bytes())
    rows = [{"figure": name, **figure} for name, figure in metrics["headline"].items()]
    create_table_artifact(rows, key="hustings-metrics", description="The main figures on the test period")
    published = f"Run `{CURRENT.readlink()}` is published. Its report is `{Path('reports/index.html').absolute()}`."
    create_markdown_artifact(published, key="hustings-results")
