"""The command line."""

import argparse
import importlib
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

import hustings.commands
from hustings.errors import HustingsError
from hustings.process import set_up_process


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    set_up_process()
    try:
        return int(options.command(options))
    except (HustingsError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hustings", description="Election manifestos to coded sentences and party positions."
    )
    parser.add_argument("--version", action="version", version=f"hustings {version('hustings')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in pkgutil.iter_modules(hustings.commands.__path__, "hustings.commands."):
        importlib.import_module(module.name).register(commands)
    return parser
