"""Lets in only requests that carry the token, from the page itself or from a script."""

import secrets
import socket

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tagkin.web.address import as_ip, is_loopback
from tagkin.web.refusal import refusal

ASSETS = "/page/"
"""The page's files lie under this and the token, which relative imports then inherit. A cookie
would be simpler, but browsers send it to every other server on the same host."""

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "referrer-policy": "no-referrer",
    "x-frame-options": "DENY",
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}

_WRONG_TOKEN = (
    "This address is out of date, or incomplete",
    "tagkin is running, but it makes a new address at each start, to keep your photos private.",
    "Use the tab that it opened when it started, or copy the whole address from its terminal.",
    "Your keywords are safe, and all that you did is under History there.",
)
_WRONG_NAME = (
    "tagkin does not go by this name",
    "Copy the whole address that it printed in its terminal when it started.",
)


class Guard:
    def __init__(self, app: ASGIApp, token: str, host: str) -> None:
        self._app = app
        self._token = token.encode()
        self._is_public = not is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                is_asset = scope["path"].startswith(ASSETS) and message["status"] == 200
                headers.setdefault(
                    "cache-control", "private, max-age=3600" if is_asset else "no-store"
                )
            await send(message)

        answer = self._refusal(HTTPConnection(scope)) or self._app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._is_own(_host_name(request)):
            return refusal(request, 403, "This server does not go by that name.", *_WRONG_NAME)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(request, 403, "Other sites cannot use this server.")
        if not any(secrets.compare_digest(each.encode(), self._token) for each in _tokens(request)):
            detail = "Open the whole address that `tagkin serve` printed, with its token."
            return refusal(request, 401, detail, *_WRONG_TOKEN)
        return None

    def _is_own(self, name: str) -> bool:
        """Any port will do, as through a tunnel. A foreign name would be DNS rebinding."""
        if is_loopback(name):
            return True
        return self._is_public and (name in self._names or as_ip(name) is not None)


def is_from_here(request: HTTPConnection) -> bool:
    """Whether it came over the loopback, as through a tunnel, and was addressed to that too."""
    is_near = request.client is not None and is_loopback(request.client.host)
    return is_near and is_loopback(_host_name(request))


def _host_name(request: HTTPConnection) -> str:
    host = request.headers.get("host", "").lower()
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _tokens(request: HTTPConnection) -> list[str]:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    path = request.scope["path"]
    return [
        bearer if scheme.lower() == "bearer" else "",
        request.query_params.get("token", ""),
        path.removeprefix(ASSETS).partition("/")[0] if path.startswith(ASSETS) else "",
    ]
