"""Each published run as a DVC output, with the versions of all that made it."""

import hashlib
import json
import logging
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ruamel.yaml import YAML

from hustings.errors import HustingsError
from hustings.files.write import replacing
from hustings.workspace.layout import DATA, PARAMS, PRIVATE_REMOTE, PUBLISHED, VERSIONS

if TYPE_CHECKING:
    from dvc.repo import Repo

_CODE = ("hustings", "tasks", "schemas")


def quiet_dvc() -> type[Repo]:
    """DVC's `Repo`, with its advice turned off. Importing DVC turns it on."""
    from dvc.repo import Repo

    logging.getLogger("dvc").setLevel(logging.WARNING)
    return Repo


def open_repo() -> Repo:
    """The workspace in the current folder."""
    return quiet_dvc()()


def versions() -> dict[str, Any]:
    """Of the data, the code and the settings, as DVC saw them when each stage last ran."""
    yaml, lock = YAML(typ="safe"), Path("dvc.lock")
    stages = (yaml.load(lock) or {}).get("stages", {}) if lock.exists() else {}
    hashes = {
        dependency["path"]: dependency["md5"]
        for name, stage in reversed(stages.items())
        for dependency in stage.get("deps", [])
        # When this is asked, the entry of `publish` may still be that of the run before.
        if name != "publish"
    }
    code = sorted(pair for pair in hashes.items() if Path(pair[0]).parts[0] in _CODE)
    return {
        "hustings": version("hustings"),
        "code": hashlib.sha256(json.dumps(code).encode()).hexdigest()[:12],
        "data": hashes.get(str(DATA)),
        "params": json.loads(json.dumps(yaml.load(PARAMS), default=str)),
    }


def stored_versions(run: str, workspace: Path = Path()) -> dict[str, Any]:
    pointer = workspace / VERSIONS / f"{run}.dvc"
    meta: dict[str, Any] = YAML(typ="safe").load(pointer).get("meta", {}) if pointer.exists() else {}
    return meta


def store(run: Path, meta: dict[str, Any]) -> None:
    """Copy the folder `run` into DVC's cache, and write versions/<run>.dvc, through which it is pushed and pulled."""
    from dvc.repo import lock_repo

    pointer = VERSIONS / f"{run.name}.dvc"
    with open_repo() as repo, lock_repo(repo), repo.scm_context(quiet=True):
        stage = repo.stage.create(single_stage=True, validate=False, fname=f"{run.name}.dvc", outs=[str(run)])
        # Relinking would take the files away from a reader for a moment.
        stage.outs[0].add(relink=False)
        output = {**stage.outs[0].dumpd(), "path": f"../{PUBLISHED / run.name}", "remote": PRIVATE_REMOTE}
    with replacing(pointer) as draft:
        YAML().dump({"outs": [output], "meta": meta}, draft)


def restore(run: str) -> None:
    """Bring published/<run> back as it was, from DVC's cache or else its remote."""
    from dvc.exceptions import DvcException

    target = [str(VERSIONS / f"{run}.dvc")]
    with open_repo() as repo:
        try:
            repo.fetch(target)
        except DvcException as error:
            logging.getLogger(__name__).warning("DVC's remote could not be read: %s", error)
        try:
            repo.checkout(target, force=True)
        except DvcException as error:
            raise HustingsError(
                f"The results {run} are neither in DVC's cache nor in its remote `{PRIVATE_REMOTE}`."
            ) from error
