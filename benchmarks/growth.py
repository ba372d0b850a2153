"""Each stage on 3 million sentences and on a tenth of that: `python -m benchmarks.growth WORKSPACE [SENTENCES]`.

Two things that only take longer with more text are cut down, so that this takes about an hour: the encoder averages the
embeddings of 16 tokens and runs no layer, and networks train for one epoch. Every table and array has its full size.
It needs 25 GB of disk.
"""

import os
import sys
from collections import defaultdict
from contextlib import chdir, suppress
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

import polars as pl
import psutil
import transformers

from benchmarks.enlarge import enlarge
from benchmarks.measure import HUSTINGS, measure, watch
from hustings.encoding.source import locate
from hustings.workspace.params import load_settings
from schemas.units import UNITS


def without_layers(model: str, folder: Path) -> Path:
    source = locate(model).folder
    transformers.AutoModel.from_pretrained(source, num_hidden_layers=0).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(source).save_pretrained(folder)
    return folder


def stages(*command: str | Path) -> pl.DataFrame:
    """Each stage's processor seconds, and the whole run's peak memory meanwhile, less the pages of mapped files."""
    seconds: dict[str, dict[int, float]] = defaultdict(dict)
    peak: dict[str, float] = defaultdict(float)
    # A stage that fails says so itself, and those before it keep their figures.
    with suppress(CalledProcessError):
        for family in watch(*command, quiet=False):
            with suppress(psutil.Error):
                for process in family:
                    if (last := "".join(process.cmdline()[-1:])).startswith("tasks."):
                        stage, own = last.removeprefix("tasks."), [process, *process.children(recursive=True)]
                        seconds[stage] |= {one.pid: sum(one.cpu_times()[:2]) for one in own}
                        held = sum((info := one.memory_info()).rss - info.shared for one in family)
                        peak[stage] = max(peak[stage], held / 1e9)
    return pl.DataFrame({"stage": name, "seconds": sum(seconds[name].values()), "GB": peak[name]} for name in peak)


def main(workspace: Path, sentences: int, scratch: Path) -> None:
    encoder = without_layers(load_settings(workspace / "params.yaml").encode.model, scratch / "encoder")
    settings = [f"encode.model={encoder}", "encode.precision=float32", "encode.max_tokens=16"]
    settings += ["train.epochs=1", "baseline.epochs=1"]
    # A thread that waits for another would count as processor time.
    os.environ["OMP_NUM_THREADS"] = "1"
    tables, sizes = [], []
    for size in (sentences // 10, sentences):
        folder = scratch / str(size)
        os.environ["HUSTINGS_CACHE"] = str(folder / "cache")
        enlarge(workspace, folder / "data", size)
        measure(HUSTINGS, "init", folder / "study")
        with chdir(folder / "study"):
            tables.append(stages(HUSTINGS, "run", "--data", folder / "data", *(f"--set={one}" for one in settings)))
            sizes.append(len(pl.read_parquet(UNITS.file, columns=["position"])))
            print(tables[-1].write_csv(float_precision=1), flush=True)
    both = tables[0].join(tables[1], on="stage", suffix=", all", maintain_order="left")
    with pl.Config(tbl_rows=-1, float_precision=1, tbl_formatting="MARKDOWN"):
        print(f"{sizes[0]:,} units against {sizes[1]:,}: {sizes[1] / sizes[0]:.1f}x")
        print(both.with_columns(ratio=pl.col("seconds, all") / pl.col("seconds")))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 3_000_000, Path(name))
