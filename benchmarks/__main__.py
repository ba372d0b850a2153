"""Every speed benchmark, or those named: `python -m benchmarks WORKSPACE [NAME...]`. Keep the machine idle."""

import argparse
import subprocess
import sys
from pathlib import Path

NAMES = ("commands", "workspaces", "encoding", "rounding", "headlines", "rules", "growth", "monitor")


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
    parser.add_argument("workspace", type=Path, help="one in which `hustings run` has finished on real data")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    options = parser.parse_args()
    if not (options.workspace / "outputs").is_dir():
        parser.error(f"{options.workspace} has published nothing. Run the pipeline there first.")
    failed = False
    for name in options.names or NAMES:
        print(f"\n## {name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", str(options.workspace.resolve())]
        failed |= subprocess.run(command, check=False).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
