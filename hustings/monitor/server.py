"""Serve the pages, the reports and the Data Docs from one port on loopback."""

import importlib
import os
import socket
import sys
import threading
import webbrowser
from pathlib import Path

import streamlit as st
import uvicorn
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web.bootstrap import load_config_options

from hustings.errors import HustingsError
from hustings.monitor.app import draw
from hustings.monitor.routes import routes
from hustings.reporting.colours import BLUE

HOST = "127.0.0.1"
# These override a user's own Streamlit settings.
_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "runner.postScriptGC": False,
    "server.address": HOST,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "theme.base": "light",
    "theme.baseFontSize": 15,
    "theme.primaryColor": BLUE,
}
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"


def serve(workspace: Path, port: int, browser: bool) -> None:
    """Until we are stopped. `App.run` would also update Streamlit's agent skills in the user's home folder."""
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno or 0) if isinstance(error, OSError) else "Ports end at 65535"
        raise HustingsError(f"Port {port} cannot be used ({cause}). Choose another with --port.") from error

    def main() -> None:
        draw(workspace)

    with listener:
        port = listener.getsockname()[1]
        guards = [Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"]), Middleware(_own_pages_only)]
        app = st.App(main, routes=routes(workspace), middleware=guards)
        load_config_options({**_OPTIONS, "server.port": port})
        # Streamlit would import it for the first table, and make that page wait.
        importlib.import_module("pandas")
        address = f"http://{HOST}:{port}"
        print(f"The monitor of {workspace} is at {address}\nCtrl-C stops it.", flush=True)
        if browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in our terminal."""
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _own_pages_only(app: ASGIApp) -> ASGIApp:
    """Our pages may ask no other site for anything, and no other site's pages may ask us.

    Streamlit has its own check of the origin, for which it looks up this machine's public address.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", _POLICY)
            await send(message)

        headers = Headers(raw=scope.get("headers", []))
        if headers.get("origin") in (None, f"http://{headers.get('host')}"):
            await app(scope, receive, send_with_policy)
        else:
            await PlainTextResponse("The monitor answers only its own pages.", 403)(scope, receive, send)

    return guarded
