"""Prefect's server, as a process whose arguments are an inherited socket's descriptor, and `temporary` or `lasting`.

Started by Prefect's own commands, it would show its stored API key to any page in the user's browser.
"""

import socket
import sys

import uvicorn
from prefect.server.api.server import create_app

from hustings.workspace.loopback import own_pages_only

if __name__ == "__main__":
    app = own_pages_only(create_app(ephemeral=sys.argv[2] == "temporary", final=True))
    config = uvicorn.Config(app, lifespan="on", log_level="warning", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
