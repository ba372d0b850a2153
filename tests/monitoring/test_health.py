import shutil
import subprocess
import sys

import pytest

from hustings.monitor.comparison import figures_over_time
from hustings.monitor.health import last_checked, verdict
from hustings.monitor.snapshot import Snapshot
from hustings.workspace.lock import hold
from tests.monitoring.workspaces import make, publish, record


@pytest.fixture
def workspace(tmp_path):
    record(tmp_path, 1, "published", published=publish(make(tmp_path)), skipped={"old.txt": "is empty."})
    return tmp_path


def judged(workspace, scheduled=False):
    colour, title, reasons = verdict(Snapshot(workspace), scheduled)
    return colour, " ".join([title, *reasons])


def test_a_running_record_is_killed_unless_the_workspace_is_held(workspace):
    record(workspace, 2, "running")
    with hold(workspace):
        assert judged(workspace) == ("blue", "A run is under way It is at the stage ingest.")
    colour, text = judged(workspace)
    assert colour == "red" and "killed in ingest" in text


def test_a_failure_stays_red_until_a_run_has_ended_well(workspace):
    record(workspace, 2, "running")
    record(workspace, 3, "running")
    with hold(workspace):
        assert [run.status for run in Snapshot(workspace).runs] == ["running", "killed", "published"]
        assert judged(workspace)[0] == "red"
    record(workspace, 3, "unchanged", published=Snapshot(workspace).current.name)
    assert judged(workspace)[0] == "green"


def test_a_mended_failure_no_longer_speaks_for_the_contracts(workspace):
    good, bad = Snapshot(workspace).records[0], record(workspace, 2, "failed")
    for run in (good, bad):
        (workspace / "runs" / run.id / "checks").mkdir()
        (workspace / "runs" / run.id / "checks/table.json").write_text("{}")
    assert last_checked(Snapshot(workspace)) == bad.id
    record(workspace, 3, "unchanged", published=good.published)
    assert last_checked(Snapshot(workspace)) == good.id


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"skipped": {"old.txt": "is empty.", "new.csv": "has no text."}}, "Newly skipped: new.csv has no text."),
        ({"notes": ["The heartbeat failed."]}, "The heartbeat failed."),
        ({"kind": "scheduled"}, "hustings serve is not running"),
    ],
)
def test_warnings_are_amber(workspace, fields, warning):
    record(workspace, 2, "unchanged", published=Snapshot(workspace).current.name, **fields)
    colour, text = judged(workspace)
    assert colour == "amber" and warning in text and "old.txt" not in text
    assert (judged(workspace, scheduled=True)[0] == "green") == ("kind" in fields)


@pytest.mark.parametrize("gone", ["published", "published/{}", "published/{}/outputs"])
def test_deleted_results_are_red(workspace, gone):
    shutil.rmtree(workspace / gone.format(Snapshot(workspace).current.name))
    colour, text = judged(workspace)
    assert colour == "red" and "missing" in text


def test_a_snapshot_keeps_its_results_when_others_are_published(workspace):
    snapshot = Snapshot(workspace)
    publish(workspace, accuracy=0.7)
    assert snapshot.current.figures()["value"].to_list() == [0.5]


def test_figures_over_time_follow_publications_with_or_without_a_record(workspace):
    record(workspace, 2, "unchanged", published=Snapshot(workspace).current.name)
    record(workspace, 3, "published", published="0123deleted")
    publish(workspace, accuracy=0.7)
    assert figures_over_time(Snapshot(workspace).runs).sort("time")["value"].to_list() == [0.5, 0.7]


def test_only_the_data_docs_load_a_heavy_library():
    script = "import sys, hustings.monitor.server; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"great_expectations", "prefect", "dvc", "torch"} & set(loaded)


def test_the_stages_of_an_experiment_do_not_mend_a_failure(workspace):
    record(workspace, 2, "failed")
    record(workspace, 3, "unchanged", kind="partial")
    assert judged(workspace)[0] == "red"
