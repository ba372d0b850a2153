"""The commands that work in a workspace, on the sample and on real data: `python -m benchmarks.workspaces WORKSPACE`.

They run in a copy. Start-up is included, and a server is timed until it answers.
"""

import os
import shutil
import sys
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.measure import HUSTINGS, measure, report
from hustings.files.cache import cache_folder
from hustings.workspace.publish import current_run
from tests.fetching.server import KEY, ContractServer
from tests.pipeline.helpers import free_port


def answers(port: int) -> bool:
    try:
        return httpx.get(f"http://127.0.0.1:{port}", trust_env=False).status_code < 500
    except httpx.HTTPError:
        return False


def finished(size: str) -> None:
    report(f"run, nothing stale, {size}", HUSTINGS, "run")
    report(f"rollback, {size}", HUSTINGS, "rollback", str(current_run()))
    report(f"release, {size}", HUSTINGS, "release")
    # A corpus may lack the paper's countries.
    report(f"experiment figure3, {size}", HUSTINGS, "experiment", "figure3", "--runs=1", "--set=paper.countries=[]")
    port = free_port()
    report(f"monitor, {size}", HUSTINGS, "monitor", "--no-browser", f"--port={port}", until=partial(answers, port))
    port = free_port()
    report(f"serve, {size}", HUSTINGS, "serve", f"--set=schedule.port={port}", until=partial(answers, port))
    report(f"prefect-ui, {size}", HUSTINGS, "prefect-ui", until=partial(answers, port))


def main(workspace: Path) -> None:
    # Vectors and converted encoders are kept, and experiments' trials are not.
    Path("cache").mkdir()
    Path("cache/encoders").symlink_to(cache_folder() / "encoders")
    os.environ.update(HUSTINGS_CACHE=str(Path("cache").absolute()), MANIFESTO_API_KEY=KEY)
    report("--help", HUSTINGS, "--help")
    for name in ("fetching", "sample"):
        report("init", HUSTINGS, "init", name)
    with chdir("fetching"), ContractServer.with_sample() as server:
        for label in ("the sample, from a local server", "nothing new"):
            report(f"fetch, {label}", HUSTINGS, "fetch", "--data", "../fetched", *server.options(countries=["all"]))
    with chdir("sample"):
        report("run, every stage, the sample", HUSTINGS, "run")
        finished("the sample")
    measure(HUSTINGS, "init", shutil.copytree(workspace, "copy", symlinks=True))
    with chdir("copy"):
        Path("dvc.lock").unlink()
        shutil.rmtree(".dvc/cache/runs", ignore_errors=True)
        report("run, every stage, real data", HUSTINGS, "run")
        finished("real data")


if __name__ == "__main__":
    given = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder, chdir(folder):
        main(given)
