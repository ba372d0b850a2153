"""`hustings fetch`."""

import argparse
import importlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hustings.commands import Commands, add_workspace_options

if TYPE_CHECKING:
    from hustings.fetching.outcome import Fetched

# EX_TEMPFAIL of sysexits.h: try again later.
_QUOTA_STATUS = 75
_FILES_SHOWN = 5


def register(commands: Commands) -> None:
    command = commands.add_parser("fetch", help="download manifestos and the other sources into the data folder")
    add_workspace_options(command)
    command.set_defaults(command=_fetch)


def _fetch(options: argparse.Namespace) -> int:
    from hustings.fetching.fetch import fetch
    from hustings.fetching.folder import refuse_sample
    from hustings.fetching.outcome import IncompleteFetchError
    from hustings.workspace.layout import DATA, PARAMS, find_workspace
    from hustings.workspace.params import load_settings
    from hustings.workspace.session import enter

    find_workspace(Path.cwd())
    if options.data is not None:
        refuse_sample(options.data)
        options.data.mkdir(parents=True, exist_ok=True)
    with enter(options.data, options.set):
        refuse_sample(DATA)
        settings = load_settings(PARAMS).fetch
        key = importlib.import_module("flows.key").find_key() if settings.needs_key else None
        try:
            fetched = fetch(settings, DATA, key, partial(print, flush=True))
        except IncompleteFetchError as error:
            print(*_describe(error.fetched, complete=False), sep="\n", flush=True)
            raise
    print(*_describe(fetched, complete=not fetched.quota_reached), sep="\n")
    return _QUOTA_STATUS if fetched.quota_reached else 0


def _describe(fetched: Fetched, complete: bool) -> Iterator[str]:
    # The long list comes first, so that it pushes nothing off the screen.
    by_reason = defaultdict(list)
    for item, reason in fetched.missing:
        by_reason[reason.rstrip(".")].append(item)
    yield from (f"Missing {len(items)} ({reason}): {', '.join(items)}." for reason, items in by_reason.items())
    for label, files in (
        ("Added", fetched.added),
        ("Changed", fetched.changed),
        ("Removed, being of another version", fetched.removed),
        ("Kept, being your own or edited (move one away to get the download)", fetched.kept),
    ):
        if files:
            yield f"{label}: {_some(files)}."
    if complete and not fetched.anything_new:
        yield "Nothing new."
    yield from (f"Optional, to download by hand: {advice}." for advice in fetched.by_hand)
    yield from fetched.notes


def _some(files: Sequence[str]) -> str:
    more = f" and {len(files) - _FILES_SHOWN} more" if len(files) > _FILES_SHOWN else ""
    return ", ".join(files[:_FILES_SHOWN]) + more
