"""What every stage does around its work."""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path

from hustings.errors import HustingsError
from hustings.params import Settings
from hustings.process import exit_with_parent, set_up_process
from hustings.workspace.layout import LAST_ERROR, PARAMS, RUN_VARIABLE
from hustings.workspace.lock import hold, is_held_for_us
from hustings.workspace.params import load_settings


def start(run: Callable[[Settings], None]) -> None:
    exit_with_parent()
    if RUN_VARIABLE in os.environ and not is_held_for_us(Path.cwd()):
        sys.exit("Error: The run that started this stage has ended.")
    set_up_process()
    try:
        # Under a plain `dvc repro`, nobody holds the workspace for us.
        with nullcontext() if RUN_VARIABLE in os.environ else hold(Path.cwd()):
            run(load_settings(PARAMS))
    except (HustingsError, OSError) as error:
        # The flow reads this, to put the cause in Prefect's record of the run.
        with suppress(OSError):
            LAST_ERROR.write_text(str(error), encoding="utf-8")
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
