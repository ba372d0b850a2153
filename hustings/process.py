"""How a process that is ours alone starts and ends: a command or a stage, and never a caller's program."""

import atexit
import gc
import io
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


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


def exit_with_parent(parent: int | None = None) -> None:
    """A stage that outlived a killed run would overwrite the next run's output.

    Unless it is given `parent`, this cannot see that the parent was killed before the call.
    """
    parent = parent or os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def stop_with_us(pid: int) -> Iterator[None]:
    """End the process `pid` if we are killed inside the block: a watcher then finds its input closed."""
    command = ["sh", "-c", 'read -r line; kill "$0"', str(pid)]
    # Its own session, or a signal to our whole group would end it first.
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as watcher:
        try:
            yield
        finally:
            watcher.kill()
