"""Serving the page's own files, from memory."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from tagkin.web.guard import ASSETS

STATIC = Path(__file__).with_name("static")

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_IMPORT = re.compile(rb'^(?:import|export)\b[^;"]*"(\.[^"]+)";', re.MULTILINE)


def _read_files() -> dict[str, bytes]:
    """By their names under `STATIC`. The styles become one file, which spares requests."""
    files = {
        file.relative_to(STATIC).as_posix(): file.read_bytes()
        for file in sorted(STATIC.rglob("*"))
        if file.suffix in _TYPES
    }
    styles = [files.pop(name) for name in list(files) if name.endswith(".css")]
    return files | {"styles.css": b"\n".join(styles)}


def _needed_at_once(files: Mapping[str, bytes]) -> list[str]:
    """`main.js` and all that it imports, but for the views that it loads later."""
    names = ["main.js"]
    for name in names:
        for found in _IMPORT.findall(files[name]):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found.decode()))
            if other not in names:
                names.append(other)
    return names


def add_page(app: FastAPI, token: str) -> None:
    assets, files = ASSETS + token, _read_files()
    # Naming the modules here spares the browser finding them import by import.
    links = "\n".join(
        f'<link rel="modulepreload" href="{assets}/{name}">' for name in _needed_at_once(files)
    )
    page = (STATIC / "index.html").read_text("utf-8").format(assets=assets, links=links)

    async def index(request: Request) -> Response:
        return HTMLResponse(page)

    async def asset(request: Request) -> Response:
        name = request.scope["path"].removeprefix(f"{assets}/")
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_TYPES[Path(name).suffix])

    app.add_route("/", index)
    app.add_route(ASSETS + "{name:path}", asset)
