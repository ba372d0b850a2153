"""What a worker on a cluster runs. It has only the installed `hustings` on its import path."""

import os
import pickle
import sys

from hustings.errors import HustingsError


def run_in_workspace(workspace: str, job: bytes) -> bytes:
    """`job` is a pickled function with its argument. It can only be unpickled once `tasks` is importable.

    An error that is the user's to fix comes back as the result, so that it is neither retried nor logged as a crash.
    """
    if not os.access(workspace, os.W_OK):
        return pickle.dumps(HustingsError(f"A Ray worker cannot write to {workspace}. Every node has to mount it."))
    os.chdir(workspace)
    if workspace not in sys.path:
        sys.path.insert(0, workspace)
    function, item = pickle.loads(job)
    try:
        return pickle.dumps(function(item))
    except HustingsError as error:
        return pickle.dumps(error)
