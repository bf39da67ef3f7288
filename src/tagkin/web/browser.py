"""Opening the page without showing its token to other users of the machine."""

import html
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url={0}">
<title>tagkin</title>
<a href="{0}">Open tagkin</a>
"""


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Anyone can read a browser's command line, so it gets a private file that redirects."""
    with TemporaryDirectory(prefix="tagkin-") as folder:
        file = Path(folder, "open.html")
        file.touch(mode=0o600)
        file.write_text(_REDIRECT.format(html.escape(address)), encoding="utf-8")
        if _has_screen():
            threading.Thread(target=webbrowser.open, args=(file.as_uri(),), daemon=True).start()
        yield


def _has_screen() -> bool:
    """Without one, Python would hand the terminal to a text browser."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, names))
