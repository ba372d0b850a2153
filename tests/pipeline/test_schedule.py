"""`hustings serve` with a real Prefect server, fetching from a local server that follows the API's contract."""

import shutil
import signal

import httpx
import polars as pl
from playwright.sync_api import expect
from polars.testing import assert_frame_equal

from tests.fetching.server import KEY, ContractServer
from tests.monitoring.browser import health, monitor_page
from tests.pipeline.helpers import descendants, free_port, listening_hosts, readers, receiver, survivors, wait_for

NEW = "97320_202610"
TEXT = " ".join(f"We will open {n} more free clinics for every harbour town." for n in range(2, 14))


def test_a_scheduled_run_publishes_a_new_manifesto_and_stops_a_corrupt_one(finished, copy, tmp_path):
    for name in ("INVENTED.md", "manifesto-project/MPDataset_sample.csv"):
        (copy.path / "data" / name).unlink()
    port, log = free_port(), tmp_path / "serve.log"
    api = f"http://127.0.0.1:{port}/api"

    def ended():
        return [record for record in copy.records if record.kind == "scheduled" and record.finished]

    with ContractServer.with_sample() as source, receiver() as (hooks, heard), log.open("w") as output:
        source.add_manifesto(NEW, TEXT)
        options = [*source.options(also=[NEW, "97220_202610"]), f"--set=schedule.port={port}"]
        environment = {
            "HUSTINGS_WEBHOOK_URL": f"{hooks}/secret-alarm",
            "HUSTINGS_HEARTBEAT_URL": f"{hooks}/secret-beat",
            "PREFECT_RUNNER_POLL_FREQUENCY": "1",
        }
        command = ["hustings", "serve", *options, '--set=schedule.cron="* * * * *"']
        with copy.start(*command, environment=environment, stdout=output) as serve:
            try:
                wait_for(lambda: "Serving" in log.read_text(), serve)
                block = (
                    "from prefect.blocks.system import Secret; import sys; Secret(value=sys.argv[1]).save(sys.argv[2])"
                )
                copy.call("python", "-c", block, KEY, "manifesto-api-key", environment={"PREFECT_API_URL": api})
                first = wait_for(lambda: [one for one in ended() if "key" not in one.message], serve)[0]
                source.corrupt("97220_202610")
                after = copy.table("positions")
                second = wait_for(lambda: [one for one in ended() if "97220_202610" in one.message], serve)[0]
                run_id = first.prefect_url.rsplit("/", 1)[1]
                assert httpx.get(f"{api}/flow_runs/{run_id}").json()["state_type"] == "COMPLETED"
                page = httpx.get(first.prefect_url, headers={"Accept": "text/html"}, follow_redirects=True)
                assert "<title>Prefect" in page.text
                assert readers(api) == ["its own"]
                assert listening_hosts(descendants(serve)) == {"127.0.0.1"}
            finally:
                children = descendants(serve)
                serve.send_signal(signal.SIGINT)
    assert not survivors(children)

    assert first.status == "published", first.message
    ran = {stage.name for stage in first.stages if stage.status == "ran"}
    assert {"fetch", "ingest", "score", "publish"} <= ran
    assert not {"encode", "align", "baseline", "train", "predict", "refit"} & ran
    assert "Encoded 12 new texts" in log.read_text()
    row = after.row(by_predicate=pl.col("manifesto_id") == NEW, named=True)
    assert (row["split"], row["model"], row["seen_by_model"]) == ("new", "release", False)
    assert row["model_version"] == first.versions["release"]
    assert row["rile_calibrated"] < 0
    others = after.filter(pl.col("manifesto_id") != NEW)
    assert_frame_equal(finished.table("positions").drop("model_version"), others.drop("model_version"))

    assert (second.status, copy.run) == ("failed", first.published)
    with monitor_page(copy.path) as page:
        expect(health(page)).to_have_attribute("data-colour", "red")
        expect(health(page)).to_contain_text("97220_202610")
    told = {body["id"]: path for path, body in heard}
    assert (told[first.id], told[second.id]) == ("/secret-beat", "/secret-alarm")
    shutil.copy(log, copy.path / "runs")
    written = b"".join(path.read_bytes() for path in (copy.path / "runs").rglob("*") if path.is_file())
    assert KEY.encode() not in written
    assert b"secret-" not in written
    assert b"Traceback" not in written
