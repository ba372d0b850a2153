"""Time a command and watch its memory: `python -m benchmarks.measure COMMAND...`."""

import subprocess
import sys
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path

import psutil

HUSTINGS = Path(sys.executable).with_name("hustings")


def watch(*command: str | Path, quiet: bool = True) -> Generator[list[psutil.Process]]:
    """Run a command, and give it with all its children twice a second."""
    output = subprocess.DEVNULL if quiet else None
    with subprocess.Popen(command, stdout=output, stderr=output) as process:
        while process.returncode is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                yield [parent, *parent.children(recursive=True)]
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=0.5)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def measure(*command: str | Path, quiet: bool = True, until: Callable[[], bool] | None = None) -> str:
    """Wall time, and the peak of the memory of the command and its children. Pages that they share count once.

    A server is stopped as soon as `until` holds.
    """
    start, peak = time.perf_counter(), 0
    for family in (watching := watch(*command, quiet=quiet)):
        with suppress(psutil.Error):
            peak = max(peak, sum(getattr(info := one.memory_full_info(), "pss", info.rss) for one in family))
        if until and until():
            family[0].terminate()
            break
    took = time.perf_counter() - start
    watching.close()
    return f"{took:.2f} s, peak {peak / 1e9:.2f} GB"


def report(label: str, *command: str | Path, until: Callable[[], bool] | None = None) -> None:
    print(f"{label:58} {measure(*command, until=until)}", flush=True)


if __name__ == "__main__":
    print(measure(*sys.argv[1:], quiet=False))
