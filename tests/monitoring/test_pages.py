"""One monitor and one browser serve all of these. Each test fills the workspace anew."""

import shutil
import socket
from urllib.parse import urljoin, urlsplit

import httpx
import polars as pl
import psutil
import pytest
from playwright.sync_api import expect

from hustings.cli import main
from hustings.settings import ScheduleSettings
from hustings.workspace.layout import RUN_VARIABLE
from hustings.workspace.scheduler import Scheduler, serving
from schemas.contract import ContractError
from schemas.score import ALL_EFFECTS
from tests.monitoring.browser import PATIENCE_MS, health, monitor_page, turn_to, visit
from tests.monitoring.workspaces import FILE, PARTY, SENTENCE, make, publish, record

expect.set_options(timeout=PATIENCE_MS / 3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make(tmp_path_factory.mktemp("monitor") / "a [work] *space*")


@pytest.fixture(scope="module")
def page(folder):
    with monitor_page(folder) as page:
        yield page


@pytest.fixture
def workspace(folder, page):
    # Health reads the workspace on a timer, so leave it before anything is deleted.
    page.goto(urljoin(page.url, "/_stcore/health"))
    for name in ("published", "runs", "work"):
        shutil.rmtree(folder / name, ignore_errors=True)
    return folder


def cells(page, name):
    return [
        row.locator("td").all_inner_texts() for row in page.get_by_role("table", name=name).locator("tbody tr").all()
    ]


def grid(page):
    """A grid is drawn on a canvas, which holds a table for screen readers."""
    return page.get_by_test_id("stDataFrame").locator("canvas table")


def tile(page, label):
    return page.locator(f"[data-tile='{label}'] dd").first


def named(page, name):
    return page.locator(f"[data-name={name}]")


def test_an_empty_workspace_says_what_to_do_on_every_page(workspace, page):
    visit(page)
    expect(health(page)).to_have_attribute("data-colour", "grey")
    assert not page.get_by_text("Deploy").count() and not named(page, "invented").count()
    for title in ("Runs", "Drift", "Positions", "Sentences", "Headlines"):
        turn_to(page, title)
        expect(named(page, "empty")).to_contain_text("hustings run")


def test_a_broken_contract_turns_health_red_and_leads_to_its_data_docs(workspace, page, monkeypatch):
    name = publish(workspace)
    record(workspace, 1, "published", published=name)
    schedule = ScheduleSettings(cron="0 6 1 1 *", timezone="UTC", port=4200)
    with serving(workspace, Scheduler(schedule=schedule, api_url=None)):
        visit(page)
        expect(health(page)).to_have_attribute("data-colour", "green")
        expect(page.locator("[data-tile='Next run']")).to_contain_text("0 6 1 1 * in UTC")

    monkeypatch.chdir(workspace)
    monkeypatch.setenv(RUN_VARIABLE, "20250302-060000-000")
    with pytest.raises(ContractError) as error:
        ALL_EFFECTS.write(pl.DataFrame([(FILE, "temporal", 999.0)], ALL_EFFECTS.schema, orient="row"))
    record(workspace, 2, "failed", message=str(error.value), prefect_url="http://127.0.0.1:4200/runs/1")

    # With no reload.
    expect(health(page)).to_have_attribute("data-colour", "red")
    expect(health(page)).to_have_css("border-left-color", "rgb(198, 40, 40)")
    expect(health(page)).to_contain_text(FILE)
    expect(health(page)).to_contain_text(f"Readers still see the results {name}")
    expect(page.get_by_role("link", name="Prefect run")).to_have_attribute("href", "http://127.0.0.1:4200/runs/1")
    expect(page.get_by_role("table", name="Contracts")).to_contain_text("Column effect must lie between -200 and 200")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Data Docs").click()
    popup.value.get_by_role("link", name="work/score/effects").click()
    expect(popup.value.locator("tr:has(.fa-times)")).to_contain_text("greater than or equal to -200")
    popup.value.close()


def test_runs_are_shown_and_compared_and_nothing_is_written(workspace, page):
    for day, shift in ((1, 0), (2, 5)):
        name = publish(workspace, shift, accuracy=0.5 + shift / 100)
        versions, rows = {"params": {"seed": day}}, {"work/score/sentences": 1000 * day}
        record(workspace, day, "published", published=name, versions=versions, rows=rows, skipped={FILE: "is empty."})
    before = {path: path.lstat().st_mtime_ns for path in workspace.rglob("*")}
    visit(page, "runs")
    assert cells(page, "Row counts") == [["work/score/sentences", "2,000"]]
    assert cells(page, "Skipped files") == [[FILE, "is empty."]]
    expect(page.get_by_label("Seconds: 3; name: ingest")).to_be_visible()
    report = urljoin(page.url, page.get_by_role("link", name="Report").get_attribute("href"))
    assert "The report" in httpx.get(report, trust_env=False).text
    turn_to(page, tab="Over time")
    expect(page.get_by_label("value: 0.550").first).to_be_attached()
    turn_to(page, tab="Compare")
    expect(tile(page, "Moved")).to_have_text("1")
    expect(tile(page, "Largest shift in RILE")).to_have_text("+5.00")
    expect(grid(page)).to_contain_text("b_2024")
    assert cells(page, "Figures") == [["Accuracy", "0.500", "0.550", "+0.050", "3", "3"]]
    assert cells(page, "Versions and settings") == [["params.seed", "1", "2"]]
    assert {path: path.lstat().st_mtime_ns for path in workspace.rglob("*")} == before


def test_results_are_shown_and_a_users_text_stays_text(workspace, page):
    publish(workspace)
    visit(page, "drift")
    expect(named(page, "invented")).to_be_visible()
    expect(tile(page, "Code shares")).to_have_text("0.75")
    expect(grid(page)).to_contain_text("language without training codes")
    turn_to(page, "Positions")
    expect(page.get_by_test_id("stVegaLiteChart").get_by_text(PARTY, exact=True)).to_be_visible()
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text(PARTY)
    turn_to(page, tab="Against hand codes")
    assert cells(page, "Manifestos")[0][4:] == ["25.0", "27.0", "30.0", "release 0123456789ab"]
    turn_to(page, tab="Rules")
    expect(page.get_by_text("The party's previous manifesto")).to_be_visible()
    turn_to(page, "Sentences")
    page.get_by_label("Words").fill("TAXES.*")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Sentences 1 to 1 of 1")).to_be_visible()
    expect(page.get_by_role("cell", name=SENTENCE, exact=True)).to_be_visible()
    turn_to(page, tab="Confusions")
    assert cells(page, "Confusions") == [["401 Free market economy", "402 Incentives", "1", "50.0%"]]


def test_the_first_releases_results_open_without_a_record(workspace, page):
    publish(workspace, old=True, invented=False)
    visit(page, "runs")
    expect(named(page, "empty")).to_contain_text("no record")
    assert cells(page, "Skipped files") == [[FILE, "is empty."]] and not named(page, "invented").count()
    turn_to(page, "Positions", "Rules")
    expect(named(page, "empty")).to_contain_text("do not say which rules")
    turn_to(page, "Sentences", "Codes")
    expect(grid(page)).to_contain_text("402 Incentives")


def test_deleted_and_damaged_results_are_explained(workspace, page):
    first = publish(workspace)
    record(workspace, 1, "published", published=first)
    record(workspace, 2, "published", published=publish(workspace, shift=1))
    shutil.rmtree(workspace / "published" / first)
    (workspace / "outputs/sentences.parquet").write_text("half a file")
    visit(page, "runs", "Compare")
    expect(named(page, "empty")).to_contain_text(f"hustings rollback {first}")
    turn_to(page, "Sentences")
    expect(named(page, "problem")).to_contain_text("A file cannot be read")


def test_it_listens_on_loopback_and_answers_only_its_own_pages(page):
    port = urlsplit(page.url).port
    sockets = [one for child in psutil.Process().children() for one in child.net_connections()]
    assert {one.laddr.ip for one in sockets if one.laddr.port == port} == {"127.0.0.1"}
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        assert client.get("/").headers["content-security-policy"].startswith("default-src 'self'")
        assert client.get("/", headers={"Host": "other.invalid"}).status_code == 400
        assert client.get("/", headers={"Origin": "http://other.invalid"}).status_code == 403
        for path in ("/data-docs/none", "/reports/none/index.html"):
            assert client.get(path).status_code == 404


def test_bad_starts_are_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["monitor"]) == 1 and "is not in a workspace" in capsys.readouterr().err
    make(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["monitor", "--port", str(taken.getsockname()[1])]) == 1
    assert "already in use" in capsys.readouterr().err
    assert main(["monitor", "--port", "70000"]) == 1 and "--port" in capsys.readouterr().err
