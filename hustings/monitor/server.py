"""Serve the pages, the reports and the Data Docs from one port on loopback."""

import importlib
import os
import sys
import threading
import webbrowser
from pathlib import Path

import streamlit as st
import uvicorn
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web.bootstrap import load_config_options

from hustings.monitor.app import draw
from hustings.monitor.routes import routes
from hustings.reporting.colours import BLUE
from hustings.workspace.loopback import HOST, listen, own_pages_only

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

    def main() -> None:
        draw(workspace)

    with listen(port, "Choose another with --port.") as listener:
        port = listener.getsockname()[1]
        # Streamlit has its own check of the origin, for which it looks up this machine's public address.
        guards = [Middleware(own_pages_only), Middleware(_with_policy)]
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


def _with_policy(app: ASGIApp) -> ASGIApp:
    """Our pages may ask no other site for anything."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", _POLICY)
            await send(message)

        await app(scope, receive, send_with_policy)

    return answer
