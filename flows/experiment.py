"""Run one of the papers' experiments in the workspace that we are in."""

from collections.abc import Sequence
from pathlib import Path

from flows.pipeline import run_pipeline
from hustings.errors import HustingsError
from hustings.experiments import chronological, random_split, sweeps
from hustings.experiments.study import Study
from hustings.experiments.sweep import Setup, Sweep
from hustings.experiments.systems import SYSTEMS
from hustings.files.cache import cache_folder
from hustings.headlines import experiment as headlines
from hustings.headlines.settings import VIEWS
from hustings.workspace.layout import DATA, EXPERIMENTS, PARAMS
from hustings.workspace.params import load_settings
from tasks.fan_out import fan_out
from tasks.study import STAGES, sources

_MANIFESTO = {
    "table3": random_split.table3,
    "table4": random_split.table4,
    "table5": chronological.table5,
    "table6": chronological.table6,
    "figure2": sweeps.figure2,
    "figure3": sweeps.figure3,
}


def run_experiments(names: Sequence[str], runs: int | None, skipped: Sequence[str]) -> None:
    known = {name.casefold(): name for name in (*SYSTEMS, *VIEWS)}
    if unknown := [name for name in skipped if name.casefold() not in known]:
        raise HustingsError(f"--skip: there is no system {unknown[0]}. There are: {'; '.join(known.values())}.")
    skipped = [known[name.casefold()] for name in skipped]
    settings, tables = load_settings(PARAMS), None
    for name in names:
        setup = Setup(settings, DATA, EXPERIMENTS / name, runs, Sweep(cache_folder() / "experiments", fan_out), skipped)
        if name == "headlines":
            text = headlines.run(setup)
        else:
            if tables is None:
                run_pipeline(STAGES)
                tables = sources(settings.align)
            text = _MANIFESTO[name](Study(setup, tables))
        setup.save_record()
        print(f"\n{text}\n\nSaved in {Path.cwd() / setup.out}.", flush=True)
