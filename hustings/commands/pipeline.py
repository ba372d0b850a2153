"""`init`, `run`, `release`, `serve`, `prefect-ui` and `rollback`."""

import argparse
import importlib
import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path

from hustings.commands import Commands, add_workspace_options
from hustings.errors import HustingsError


def register(commands: Commands) -> None:
    init = commands.add_parser("init", help="make a workspace, or update one after an upgrade")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.set_defaults(command=_init)

    run = commands.add_parser("run", help="run the pipeline in this workspace")
    add_workspace_options(run)
    run.add_argument(
        "--preset", choices=("paper", "default"), help="set the paper's set-up, which implies --accept, or ours"
    )
    run.add_argument("--accept", action="store_true", help="publish even if the results fail the quality gate")
    run.set_defaults(command=_run)

    release = commands.add_parser("release", help="run the pipeline, and copy its release model to release/")
    release.set_defaults(command=_release)

    serve = commands.add_parser("serve", help="fetch, run and publish on a schedule")
    add_workspace_options(serve)
    serve.set_defaults(command=_serve)

    prefect_ui = commands.add_parser("prefect-ui", help="show earlier runs in Prefect's UI, and schedule nothing")
    prefect_ui.set_defaults(command=_prefect_ui)

    rollback = commands.add_parser("rollback", help="publish an earlier run again")
    rollback.add_argument("run", metavar="RUN", help="a run's id, or the name of its folder in published/")
    rollback.set_defaults(command=_rollback)


def _init(options: argparse.Namespace) -> int:
    from hustings.workspace.create import init_workspace

    for note in init_workspace(options.folder):
        print(note)
    print(f"The workspace {options.folder} is ready. In it, `hustings run --data DIR` runs the pipeline.")
    return 0


def _run(options: argparse.Namespace) -> int:
    from hustings.workspace.layout import ACCEPT_VARIABLE
    from hustings.workspace.session import enter

    with enter(options.data, options.set, options.preset) as workspace:
        # The paper's set-up is less accurate than ours, and whoever asks for it wants it published.
        if options.accept or options.preset == "paper":
            os.environ[ACCEPT_VARIABLE] = "1"
        importlib.import_module("flows.pipeline").run_pipeline()
    print(f"Results: {workspace / 'outputs'}\nReport: {workspace / 'reports/index.html'}")
    return 0


def _release(_: argparse.Namespace) -> int:
    from hustings.workspace.layout import PARAMS
    from hustings.workspace.params import load_settings
    from hustings.workspace.rollback import is_rolled_back
    from hustings.workspace.session import enter

    with enter(None, []) as workspace:
        importlib.import_module("flows.pipeline").run_pipeline()
        if is_rolled_back():
            raise HustingsError("The latest results were rolled back. The published models are in outputs/.")
        shutil.copytree("outputs/release", "release", dirs_exist_ok=True)
        print(f"The model is in {workspace / 'release'}. Use it with `hustings analyze --model`.")
        importlib.import_module("tasks.headlines_release").run(load_settings(PARAMS))
    return 0


def _serve(options: argparse.Namespace) -> int:
    from hustings.workspace.layout import PARAMS
    from hustings.workspace.params import load_settings
    from hustings.workspace.session import enter

    # Each run takes the workspace for itself, so that `hustings run` works between them.
    with enter(options.data, options.set) as workspace:
        schedule = load_settings(PARAMS).schedule
    with chdir(workspace):
        importlib.import_module("flows.refresh").serve(workspace, schedule)
    return 0


def _prefect_ui(_: argparse.Namespace) -> int:
    from hustings.workspace.layout import PARAMS, find_workspace
    from hustings.workspace.params import load_settings

    # It takes no lock, so that it starts during a run too.
    with chdir(workspace := find_workspace(Path.cwd())):
        sys.path.insert(0, str(workspace))
        importlib.import_module("flows.server").show_runs(load_settings(PARAMS).schedule.port)
    return 0


def _rollback(options: argparse.Namespace) -> int:
    from hustings.workspace.layout import find_workspace
    from hustings.workspace.lock import hold
    from hustings.workspace.rollback import roll_back

    workspace = find_workspace(Path.cwd())
    with hold(workspace), chdir(workspace):
        run = roll_back(options.run)
    print(f"Published run {run} again. It stays until the data, the settings or the code change.")
    return 0
