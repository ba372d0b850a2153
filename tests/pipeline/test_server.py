"""The temporary Prefect server."""

import sys

from tests.pipeline.conftest import Workspace

PROGRAM = """
import hustings
from prefect import flow, get_client, task
from flows.server import prefect_server
from tests.pipeline.helpers import readers

@task
def step(number):
    return number

@flow
def quick():
    return [step(number) for number in range(30)]

with prefect_server():
    quick()
with prefect_server(), get_client(sync_client=True) as client:
    print("Stored:", *sorted(run.state_name for run in client.read_task_runs()))
    print("Readers:", readers(str(client.api_url).rstrip("/")))
"""


def test_every_task_run_is_stored_and_no_other_site_may_read_them(tmp_path, root):
    workspace = Workspace(tmp_path, tmp_path / "prefect", tmp_path / "cache")
    output = workspace.call(sys.executable, "-c", PROGRAM, environment={"PYTHONPATH": str(root)}).stdout
    assert "Readers: ['its own']" in output
    assert f"Stored:{' Completed' * 30}\n" in output
    assert "Traceback" not in output
    assert "marker" not in output
