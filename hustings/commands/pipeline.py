"""`init`, `run` and `release`."""

import argparse
import importlib
from pathlib import Path

from hustings.commands import Commands, add_workspace_options


def register(commands: Commands) -> None:
    init = commands.add_parser("init", help="make a workspace, or update one after an upgrade")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.set_defaults(command=_init)

    run = commands.add_parser("run", help="run the pipeline in this workspace")
    add_workspace_options(run)
    run.set_defaults(command=_run)

    release = commands.add_parser("release", help="refit this workspace's model on all of its data, into release/")
    release.set_defaults(command=_release)


def _init(options: argparse.Namespace) -> int:
    from hustings.workspace.create import init_workspace

    for note in init_workspace(options.folder):
        print(note)
    print(f"The workspace {options.folder} is ready. In it, `hustings run --data DIR` runs the pipeline.")
    return 0


def _run(options: argparse.Namespace) -> int:
    from hustings.workspace.session import enter

    with enter(options.data, options.set) as workspace:
        importlib.import_module("flows.pipeline").run_pipeline()
    print(f"Results: {workspace / 'outputs'}\nReport: {workspace / 'reports/index.html'}")
    return 0


def _release(_: argparse.Namespace) -> int:
    from hustings.workspace.layout import PARAMS
    from hustings.workspace.params import load_settings
    from hustings.workspace.session import enter

    with enter(None, []) as workspace:
        importlib.import_module("flows.pipeline").run_pipeline()
        importlib.import_module("tasks.release").run(load_settings(PARAMS))
    print(f"The model is in {workspace / 'release'}. Use it with `hustings analyze --model`.")
    return 0
