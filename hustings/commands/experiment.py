"""`experiment`."""

import argparse
import importlib

from hustings.commands import Commands, add_workspace_options
from hustings.errors import HustingsError

_NAMES = ("table3", "table4", "table5", "table6", "figure2", "figure3", "headlines")


def register(commands: Commands) -> None:
    command = commands.add_parser("experiment", help="reproduce a table or a figure of the papers")
    command.add_argument("names", nargs="+", choices=_NAMES, metavar="NAME", help=", ".join(_NAMES))
    command.add_argument("--runs", type=int, metavar="N", help="the papers have 10, and 15 for headlines")
    command.add_argument("--skip", nargs="+", default=[], metavar="SYSTEM", help="rows to leave out of the tables")
    add_workspace_options(command)
    command.set_defaults(command=_experiment)


def _experiment(options: argparse.Namespace) -> int:
    from hustings.workspace.session import enter

    if options.runs is not None and options.runs < 1:
        raise HustingsError("--runs has to be 1 or more.")
    with enter(options.data, options.set):
        importlib.import_module("flows.experiment").run_experiments(options.names, options.runs, options.skip)
    return 0
