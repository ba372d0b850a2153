"""What every stage does around its work."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress

from hustings.errors import HustingsError, print_any_name
from hustings.settings import Settings
from hustings.workspace.layout import LAST_ERROR, PARAMS
from hustings.workspace.lock import exit_with_parent
from hustings.workspace.params import load_settings


def start(run: Callable[[Settings], None]) -> None:
    exit_with_parent()
    print_any_name()
    # Importing Great Expectations makes millions of lasting objects, and collecting at the usual rate doubles its time.
    gc.set_threshold(500_000)
    try:
        run(load_settings(PARAMS))
    except (HustingsError, OSError) as error:
        # The flow reads this, to put the cause in Prefect's record of the run.
        with suppress(OSError):
            LAST_ERROR.write_text(str(error), encoding="utf-8")
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    # Nor need they be collected on the way out.
    gc.freeze()
