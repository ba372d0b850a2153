"""The temporary Prefect server."""

import sys

from tests.pipeline.conftest import Workspace

PROGRAM = """
import hustings
from prefect import flow, get_client, task
from flows.server import prefect_server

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
"""


def test_every_task_run_is_stored_before_the_server_stops(tmp_path):
    output = Workspace(tmp_path, tmp_path / "prefect", tmp_path / "cache").call(sys.executable, "-c", PROGRAM).stdout
    assert f"Stored:{' Completed' * 30}\n" in output
    assert "Traceback" not in output
    assert "marker" not in output
