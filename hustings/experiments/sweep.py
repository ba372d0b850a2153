"""Trials that are computed once for their settings and data, so that a sweep resumes after a kill."""

import hashlib
import json
import sys
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl

from hustings.errors import HustingsError
from hustings.files.write import write_json, write_parquet
from hustings.parallel import FanOut
from hustings.params import Settings


@dataclass(frozen=True)
class Trial:
    name: str
    inputs: Mapping[str, Any]
    """Everything that decides the result, in a form that JSON can hold: settings, seeds and hashes of the data."""
    compute: Callable[[], pl.DataFrame]
    """Runs in another process, so it has to be picklable: a `partial` of a module's function, say."""


@dataclass(frozen=True)
class Sweep:
    folder: Path
    fan_out: FanOut
    used: dict[str, Trial] = field(default_factory=dict)
    """Every trial that was asked for, by its key."""

    def results(self, trials: Sequence[Trial]) -> list[pl.DataFrame]:
        paths = [self.folder / f"{_key(trial)}.parquet" for trial in trials]
        self.used.update((path.stem, trial) for path, trial in zip(paths, trials, strict=True))
        missing = {path: trial for path, trial in zip(paths, trials, strict=True) if not path.exists()}
        if missing:
            print(f"Computing {len(missing)} of {len(set(paths))} trials.", file=sys.stderr)
            self.fan_out(_compute, list(missing.items()))
        return [pl.read_parquet(path) for path in paths]


@dataclass(frozen=True)
class Setup:
    settings: Settings
    data: Path
    out: Path
    """The folder for this experiment's tables and figures."""
    runs: int | None
    """None asks for as many as the paper has."""
    sweep: Sweep
    skipped: Collection[str] = ()

    def chosen[Name: str](self, systems: Iterable[Name]) -> list[Name]:
        if not (kept := [system for system in systems if system not in self.skipped]):
            raise HustingsError(f"--skip leaves no system for {self.out.name}.")
        return kept

    def save_record(self) -> None:
        """What made the figures: the version, the settings, and each trial's seeds and hashes of its data."""
        trials = {key: {"name": trial.name, **trial.inputs} for key, trial in self.sweep.used.items()}
        record = {"hustings": version("hustings"), "params": self.settings.model_dump(mode="json"), "trials": trials}
        write_json(record, self.out / "run.json")


def _key(trial: Trial) -> str:
    described = json.dumps([version("hustings"), trial.inputs], sort_keys=True, default=str)
    return hashlib.sha256(described.encode()).hexdigest()[:24]


def _compute(job: tuple[Path, Trial]) -> None:
    path, trial = job
    started = time.monotonic()
    write_parquet(trial.compute(), path)
    print(f"{trial.name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
