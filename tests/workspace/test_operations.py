from pathlib import Path

import pytest

from hustings.errors import HustingsError
from hustings.settings import ScheduleSettings
from hustings.workspace.alerts import tell
from hustings.workspace.create import init_workspace
from hustings.workspace.params import load_settings, set_settings
from hustings.workspace.presets import preset_assignments
from hustings.workspace.records import RunRecord, read_records
from hustings.workspace.scheduler import Scheduler, next_run, running_scheduler, serving
from tests.pipeline.helpers import receiver


def ended(kind, status, message=""):
    record = RunRecord.begin(kind)
    record.end(status, message)
    return record


def test_a_manual_success_is_no_heartbeat_and_a_files_name_stays_text(monkeypatch):
    with receiver() as (url, heard):
        monkeypatch.setenv("HUSTINGS_WEBHOOK_URL", f"{url}/alarm")
        monkeypatch.setenv("HUSTINGS_HEARTBEAT_URL", f"{url}/beat")
        for record in (
            ended("manual", "published"),
            ended("scheduled", "unchanged"),
            ended("manual", "failed", "<!all>"),
        ):
            assert tell(record, Path("study")) is None
    assert [path for path, _ in heard] == ["/beat", "/alarm"]
    assert heard[1][1]["text"].endswith("&lt;!all&gt;")


def test_a_broken_webhook_is_retried_and_reported_without_its_address(monkeypatch):
    with receiver(status=500) as (url, heard):
        monkeypatch.setenv("HUSTINGS_WEBHOOK_URL", f"{url}/secret")
        assert tell(ended("scheduled", "failed"), Path("study")) == "HUSTINGS_WEBHOOK_URL answered with status 500."
    assert len(heard) == 3


def test_an_unreadable_record_hides_no_other(tmp_path):
    ended("manual", "published").save(tmp_path)
    (tmp_path / "runs/0").mkdir()
    (tmp_path / "runs/0/run.json").write_text("")
    assert [record.status for record in read_records(tmp_path)] == ["published"]


@pytest.mark.parametrize(
    ("cron", "timezone", "message"),
    [("daily", "UTC", "schedule.cron"), ("0 6 31 2 *", "UTC", "schedule.cron"), ("0 6 * * *", "Berlin", "timezone")],
)
def test_a_wrong_schedule_is_explained(cron, timezone, message):
    with pytest.raises(HustingsError, match=message):
        next_run(ScheduleSettings(cron=cron, timezone=timezone, port=1))


def test_one_scheduler_a_workspace_and_none_once_it_has_ended(tmp_path, settings):
    scheduler = Scheduler(schedule=settings.schedule, api_url=None)
    with serving(tmp_path, scheduler):
        assert running_scheduler(tmp_path) == scheduler
        with pytest.raises(HustingsError, match="already running"), serving(tmp_path, scheduler):
            pass
    assert running_scheduler(tmp_path) is None


def test_the_default_preset_undoes_the_papers(tmp_path, settings):
    init_workspace(tmp_path)
    params = tmp_path / "params.yaml"
    set_settings(params, list(preset_assignments("paper", settings, invented=False)))
    paper = load_settings(params)
    assert (len(paper.corpus.countries), paper.train.alpha, paper.train.beta, paper.train.gamma) == (12, 0.3, 0.1, 0.7)
    set_settings(params, list(preset_assignments("default", paper, invented=False)))
    assert load_settings(params) == settings


def test_an_alert_that_cannot_be_set_up_is_reported(monkeypatch, tmp_path):
    with receiver() as (url, _):
        monkeypatch.setenv("HUSTINGS_WEBHOOK_URL", url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
        assert "could not be reached" in tell(ended("manual", "failed"), Path("study"))
