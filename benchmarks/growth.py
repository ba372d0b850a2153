"""Each stage on a tenth of the corpus and on all of it: `python -m benchmarks.growth WORKSPACE`.

The times for all of it are the workspace's own, from the last run in which each stage ran.
"""

import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from benchmarks.measure import HUSTINGS, measure
from hustings.workspace.records import read_records
from schemas import ingest, units


def stage_seconds(workspace: Path) -> dict[str, float]:
    stages = (stage for record in read_records(workspace) for stage in record.stages)
    return {stage.name: stage.seconds for stage in stages if stage.status == "ran"}


def main(workspace: Path, small: Path) -> None:
    manifestos = pl.read_parquet(workspace / ingest.MANIFESTOS.file).sort("coded", "election_date", "manifesto_id")
    data = (workspace / "data").resolve()
    left_out = {data / file for file in set(manifestos["source_file"]) - set(manifestos["source_file"][::10])}
    left_out.add(data / "headlines")
    shutil.copytree(data, small / "data", ignore=lambda at, names: [one for one in names if Path(at, one) in left_out])
    measure(HUSTINGS, "init", small / "study")
    shutil.copy(workspace / "params.yaml", small / "study")
    with chdir(small / "study"):
        print("A tenth, with vectors cached:", measure(HUSTINGS, "run", "--data", small / "data"))
    whole, tenth = (len(pl.read_parquet(one / units.UNITS.file)) for one in (workspace, small / "study"))
    print(f"{whole:,} units against {tenth:,}: {whole / tenth:.1f}x")
    before, after = stage_seconds(small / "study"), stage_seconds(workspace)
    for stage in (name for name in before if name in after and not name.startswith("headlines")):
        print(f"{stage:12} {before[stage]:6.1f} s {after[stage]:7.1f} s {after[stage] / before[stage]:5.1f}x")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
