"""What users see when something is wrong."""

import io
import sys


class HustingsError(Exception):
    """A problem that the user can fix. The message names the file or setting, the cause and, if known, the fix."""


def print_any_name() -> None:
    """A file's name that the terminal's encoding lacks is printed with escapes, rather than ending the run."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
