import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
import pytest
from filelock import FileLock
from ruamel.yaml import YAML

from hustings.encoding.encoder import Encoder
from hustings.workspace.records import read_records
from tests.pipeline.helpers import no_requests_beyond_loopback

# Smaller networks and a shorter search. Every stage still runs, on the real encoder.
QUICK = [
    "train.projection=64",
    "train.context=16",
    "train.top=0",
    "train.window=8",
    "train.learning_rate=0.01",
    "split.folds=2",
    "release.networks=1",
    "workers.processes=1",
    "headlines.layers=2",
    "headlines.frozen_layers=1",
    "calibrate.families=[national, european_transitive, temporal]",
    "calibrate.weights={national: 0, european_transitive: 0.01}",
]


@dataclass
class Workspace:
    path: Path
    prefect_home: Path
    cache: Path
    log: str = ""

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PREFECT_", "SHELL"))}
        return {
            **inherited,
            "PREFECT_HOME": str(self.prefect_home),
            "HUSTINGS_CACHE": str(self.cache),
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }

    def start(self, *command, environment=None, **options):
        return subprocess.Popen(
            [*map(str, command)],
            cwd=self.path,
            env=self.environment | (environment or {}),
            **{"text": True, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options},
        )

    def call(self, *command, check=True, **options):
        with self.start(*command, **options) as process:
            output, _ = process.communicate()
        assert not check or process.returncode == 0, output
        return subprocess.CompletedProcess(command, process.returncode, output)

    def repro(self, *targets, **options):
        """Run plain DVC, and return the stages that it ran."""
        output = self.call("dvc", "repro", *targets, **options).stdout
        return [line.removeprefix("> exec python -m tasks.") for line in output.splitlines() if line.startswith("> ")]

    def forget(self, *stages):
        """Delete what these stages made, so that they have to run again."""
        for folder in (".dvc/cache/runs", *(f"work/{stage}" for stage in stages)):
            shutil.rmtree(self.path / folder, ignore_errors=True)
        lock = YAML().load(self.path / "dvc.lock")
        for stage in stages:
            del lock["stages"][stage]
        YAML().dump(lock, self.path / "dvc.lock")

    def table(self, name):
        return pl.read_parquet(self.path / f"outputs/{name}.parquet")

    @property
    def run(self):
        return (self.path / "published/current").readlink().name

    @property
    def records(self):
        return read_records(self.path)


@pytest.fixture(scope="session")
def finished(tmp_path_factory, settings, worker_id):
    """The sample, run once under Prefect for all workers. Tests that change anything take a `copy`."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "pipeline"
    workspace, log = Workspace(folder / "a workspace", folder / "prefect", folder / "cache"), folder / "log"
    with FileLock(folder / "lock"):
        if not log.exists():
            _cache_without_vectors(settings, workspace.cache)
            subprocess.run([sys.executable, "-m", "hustings", "init", workspace.path], check=True)
            with no_requests_beyond_loopback() as sealed:
                run = workspace.call("hustings", "run", *(f"--set={one}" for one in QUICK), environment=sealed)
            log.write_text(run.stdout)
    return replace(workspace, log=log.read_text())


@pytest.fixture
def copy(finished, tmp_path, root):
    """The finished workspace again, with its own copy of the sample in `data`, of the vectors and of Prefect's runs."""
    path = shutil.copytree(finished.path, tmp_path / "workspace", symlinks=True)
    (path / "data").unlink()
    (path / "data").symlink_to(shutil.copytree(root / "sample", tmp_path / "sample"))
    prefect_home = shutil.copytree(finished.prefect_home, tmp_path / "prefect")
    return Workspace(path, prefect_home, shutil.copytree(finished.cache, tmp_path / "cache", symlinks=True))


def _cache_without_vectors(settings, cache):
    """Converting the encoder takes a minute, so that much is borrowed from the user's own cache."""
    encoder = Encoder(settings.encode)
    encoder.encode(["Convert it."])
    converted = encoder.shared_cache.parent
    borrowed = cache / "encoders" / converted.name
    shutil.rmtree(cache, ignore_errors=True)
    borrowed.mkdir(parents=True)
    for path in converted.iterdir():
        if not path.name.startswith("vectors") and path.suffix != ".lock":
            (borrowed / path.name).symlink_to(path)
