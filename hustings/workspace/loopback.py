"""Servers that only this machine's programs, and their own pages, can use."""

import os
import socket

from starlette.datastructures import Headers
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from hustings.errors import HustingsError

HOST = "127.0.0.1"


def listen(port: int, advice: str) -> socket.socket:
    """With port 0, on any that is free."""
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno or 0) if isinstance(error, OSError) else "Ports end at 65535"
        raise HustingsError(f"Port {port} cannot be used ({cause}). {advice}") from error


def own_pages_only(app: ASGIApp) -> ASGIApp:
    """Refuse the pages of other sites in the user's browser, also of a site that points its own name at loopback."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        if headers.get("origin") in (None, f"http://{headers.get('host')}"):
            await app(scope, receive, send)
        else:
            await PlainTextResponse("This server answers only its own pages.", 403)(scope, receive, send)

    return TrustedHostMiddleware(guarded, allowed_hosts=[HOST, "localhost"])
