"""A module for each family of commands, with `register(commands)`.

A handler imports what it needs when it runs, so that `--help` is instant.
"""

import argparse
from pathlib import Path

type Commands = argparse._SubParsersAction[argparse.ArgumentParser]


def add_workspace_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--data", type=Path, metavar="DIR", help="the data folder, remembered for later runs")
    command.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting in params.yaml"
    )
