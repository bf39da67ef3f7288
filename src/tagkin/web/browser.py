"""Opening the page without showing its token to other users of the machine.

Anyone can read a browser's command line, so it gets an address that leads on only for this user.
"""

import html
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

_REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url={0}">
<title>tagkin</title>
<a href="{0}">Open tagkin</a>
"""
_CONNECTIONS = [Path("/proc/net/tcp"), Path("/proc/net/tcp6")]
_ESTABLISHED = "01"


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    # Snap and Flatpak browsers, which stock Linux desktops have, cannot read our private files.
    with (doorway if sys.platform == "linux" else private_file)(address) as start:
        if _has_screen():
            threading.Thread(target=webbrowser.open, args=(start,), daemon=True).start()
        yield


@contextmanager
def private_file(address: str) -> Iterator[str]:
    with TemporaryDirectory(prefix="tagkin-") as folder:
        file = Path(folder, "open.html")
        file.touch(mode=0o600)
        file.write_text(_REDIRECT.format(html.escape(address)), encoding="utf-8")
        yield file.as_uri()


@contextmanager
def doorway(address: str) -> Iterator[str]:
    """A loopback address that redirects if Linux says that the connection is this user's."""
    path = f"/{secrets.token_urlsafe(16)}"  # Other web pages in the same browser cannot know it.

    class Door(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path == path and _users(self.client_address[1], port) == {os.getuid()}:
                self.send_response(HTTPStatus.SEE_OTHER)
                self.send_header("Location", address)
                self.end_headers()
            else:
                self.send_error(HTTPStatus.FORBIDDEN, "Open the address that tagkin printed")

        def log_message(self, *arguments: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Door) as server:
        port = server.server_port
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{port}{path}"
        finally:
            server.shutdown()


def _users(source: int, target: int) -> set[int]:
    """The owners of the open connections from one port to another."""
    tables = (table.read_text() for table in _CONNECTIONS if table.exists())
    return {
        int(row[7])
        for table in tables
        for row in map(str.split, table.splitlines()[1:])
        if (row[1][-4:], row[2][-4:], row[3]) == (f"{source:04X}", f"{target:04X}", _ESTABLISHED)
    }


def _has_screen() -> bool:
    """Without one, Python would hand the terminal to a text browser."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, names))
