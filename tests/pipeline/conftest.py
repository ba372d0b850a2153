import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pytest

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
]


@dataclass
class Workspace:
    path: Path
    prefect_home: Path

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PREFECT_", "SHELL"))}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return {**inherited, "PREFECT_HOME": str(self.prefect_home), "PATH": path}

    def call(self, *command, check=True):
        done = subprocess.run(
            [*map(str, command)],
            cwd=self.path,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert not check or done.returncode == 0, done.stdout
        return done

    def repro(self):
        """Run plain DVC, and return the stages that it ran."""
        output = self.call("dvc", "repro").stdout
        return [line.removeprefix("> exec python -m tasks.") for line in output.splitlines() if line.startswith("> ")]

    def table(self, name):
        return pl.read_parquet(self.path / f"outputs/{name}.parquet")

    @property
    def run(self):
        return (self.path / "published/current").readlink().name


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The sample, run once under Prefect. Tests that change anything take a `copy`."""
    folder = tmp_path_factory.mktemp("pipeline")
    workspace = Workspace(folder / "a workspace", folder / "prefect")
    subprocess.run([sys.executable, "-m", "hustings", "init", workspace.path], check=True)
    workspace.log = workspace.call("hustings", "run", *(f"--set={setting}" for setting in QUICK)).stdout
    return workspace


@pytest.fixture
def copy(finished, tmp_path, root):
    """The finished workspace again, with its own copy of the sample in `data`."""
    path = shutil.copytree(finished.path, tmp_path / "workspace", symlinks=True)
    (path / "data").unlink()
    (path / "data").symlink_to(shutil.copytree(root / "sample", tmp_path / "sample"))
    return Workspace(path, finished.prefect_home)
