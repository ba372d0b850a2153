"""`monitor`."""

import argparse
from pathlib import Path

from hustings.commands import Commands


def register(commands: Commands) -> None:
    monitor = commands.add_parser("monitor", help="show this workspace's runs and results in a browser")
    monitor.add_argument("--port", type=int, default=8501, help="on 127.0.0.1; 0 takes a free one (default: 8501)")
    monitor.add_argument("--no-browser", action="store_true", help="only print the address")
    monitor.set_defaults(command=_monitor)


def _monitor(options: argparse.Namespace) -> int:
    from hustings.workspace.layout import find_workspace

    workspace = find_workspace(Path.cwd())
    from hustings.monitor.server import serve

    serve(workspace, options.port, browser=not options.no_browser)
    return 0
