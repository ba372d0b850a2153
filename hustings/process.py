"""Settings for a process that is ours alone: a command or a stage, and never a caller's program."""

import atexit
import gc
import io
import sys


def set_up_process() -> None:
    # A file's name that the terminal's encoding lacks is printed with escapes, rather than ending the run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Our libraries make millions of lasting objects, and collecting at the usual rate can double their import time.
    gc.set_threshold(500_000)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    # Triton, which torch may load, would report its objects as leaks.
    if "triton" not in sys.modules:
        gc.freeze()
