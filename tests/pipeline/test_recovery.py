"""Real kills, a full disk, and Ray: each ends in the results of an undisturbed run."""

import os
import resource
import shutil
import signal
from contextlib import suppress

import psutil

from hustings.files.hashes import file_sha256
from hustings.workspace.params import set_settings
from hustings.workspace.publish import FOLDERS, is_intact, shelve, show
from tests.pipeline.helpers import (
    descendants,
    listening_hosts,
    no_requests_beyond_loopback,
    receiver,
    survivors,
    wait_for,
)


def test_kills_in_three_stages_and_a_full_disk_leave_nothing_to_repair(finished, copy, tmp_path):
    older = shutil.copytree(copy.path / "published" / copy.run, tmp_path / "older")
    (older / "reports/index.html").write_text("An older report.")
    show(copy.path, older := shelve(copy.path, {name: older / name for name in FOLDERS}))
    shutil.rmtree(copy.path / "published" / finished.run)
    copy.forget("train", "calibrate")
    set_settings(copy.path / "params.yaml", ["gate.accuracy=0.03"])

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    full = copy.call("python", "-m", "tasks.train", check=False, preexec_fn=limit_files)
    assert full.returncode
    assert "File too large" in full.stdout
    assert "Traceback" not in full.stdout

    moments = {
        "train": (copy.path / "work/train/full.safetensors").exists,
        "calibrate": lambda: descendants(run, "calibration.java"),
        "publish": (copy.path / "work/.publish").exists,
    }
    for stage, has_come in moments.items():
        with copy.start("hustings", "run", start_new_session=True) as run:
            wait_for(has_come, run)
            children = descendants(run)
            # All at once, as in a power cut; or the parent alone, whose children then have to notice.
            if stage == "calibrate":
                assert f"in use by process {run.pid}" in copy.call("hustings", "rollback", "x", check=False).stdout
                run.kill()
            else:
                os.killpg(run.pid, signal.SIGKILL)
        assert not survivors(children)
        assert copy.run == older.name
        assert is_intact(older)

    # What a kill leaves in the instant in which DVC writes them.
    (copy.path / ".dvc/tmp/rwlock").write_text('{"wri')
    lock = copy.path / "dvc.lock"
    whole = lock.read_text()
    lock.write_text(whole[: whole.index("  score:") + 5])
    with receiver() as (hook, heard):
        copy.call("hustings", "run", environment={"HUSTINGS_WEBHOOK_URL": hook})
    assert copy.run == finished.run
    assert is_intact(copy.path / "published" / copy.run)
    killed = [record.message for record in copy.records if record.status == "killed"]
    assert killed == [f"The run was killed in {stage}." for stage in moments]
    assert [body["message"] for _, body in heard] == killed[-1:]
    assert [stage.name for stage in copy.records[-1].stages] == [stage.name for stage in finished.records[0].stages]


def test_ray_gives_the_same_bytes_though_a_worker_is_killed(finished, copy):
    copy.forget("encode", "train", "refit")
    for vectors in copy.cache.rglob("vectors*"):
        vectors.unlink()
    with (
        no_requests_beyond_loopback() as sealed,
        copy.start("hustings", "run", "--set", "workers.ray=local", environment=sealed) as run,
    ):
        wait_for(lambda: descendants(run, "tasks.train"), run)
        busy = wait_for(lambda: descendants(run, "ray::work"), run)
        hosts = listening_hosts(descendants(run))
        with suppress(psutil.NoSuchProcess):
            busy[0].kill()
        children = descendants(run)
        output, _ = run.communicate()
    assert run.returncode == 0, output
    assert "Encoded 0 new" not in output
    assert hosts == {"127.0.0.1"}
    assert not survivors(children)
    for name in ("encode/vectors.npy", "train/full.safetensors", "train/fold0.safetensors", "train/fold1.safetensors"):
        assert file_sha256(copy.path / "work" / name) == file_sha256(finished.path / "work" / name)
    assert copy.run == finished.run
