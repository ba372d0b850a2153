import json

from playwright.sync_api import expect

from hustings.workspace.params import set_settings
from tests.monitoring.browser import PATIENCE_MS, VIEWS, health, monitor_page, visit
from tests.pipeline.helpers import descendants, free_port, survivors, wait_for


def test_the_monitor_shows_a_real_run(finished):
    accuracy = json.loads((finished.path / "reports/metrics.json").read_bytes())["headline"][
        "Accuracy on unseen sentences"
    ]
    with monitor_page(finished.path) as page:
        expect(health(page)).to_have_attribute("data-colour", "green")
        expect(page.locator("[data-tile='Published results']")).to_contain_text(finished.run)
        expect(page.locator("[data-tile='Accuracy on unseen sentences']")).to_contain_text(f"{accuracy['value']:.3f}")
        with page.expect_popup() as popup:
            page.get_by_role("link", name="Data Docs").click()
        popup.value.get_by_role("link", name="work/score/positions").click()
        popup.value.get_by_text("Succeeded").wait_for()
        popup.value.close()

        for path, tabs in VIEWS.items():
            for tab in tabs:
                visit(page, path, tab)
                assert page.locator("[data-name=invented]").is_visible()
                assert not page.locator("[data-name=problem]").count()
                assert tab == "Compare" or not page.locator("[data-name=empty]").count(), (path, tab)
        visit(page, "sentences")
        expect(page.get_by_text(f"of {len(finished.table('sentences')):,}")).to_be_visible()


def test_prefects_ui_shows_an_earlier_run_and_ends_with_its_command(copy, tmp_path):
    port, log = free_port(), tmp_path / "log"
    set_settings(copy.path / "params.yaml", [f"schedule.port={port}"])
    with log.open("w") as output, copy.start("hustings", "prefect-ui", stdout=output) as ui:
        try:
            wait_for(lambda: "Ctrl-C" in log.read_text(), ui)
            with monitor_page(copy.path) as page:
                page.goto(copy.records[0].prefect_url.replace(":4200", f":{port}"))
                expect(page.get_by_text("Completed").first).to_be_visible(timeout=PATIENCE_MS)
        finally:
            children = descendants(ui)
            ui.terminate()
    assert not survivors(children)
