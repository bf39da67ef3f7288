"""Serving the page's own files, from memory."""

from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from tagkin.web.bundle import bundle
from tagkin.web.guard import ASSETS

STATIC = Path(__file__).with_name("static")

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def _read_files() -> dict[str, str]:
    """The styles become one file, and so do the scripts."""

    def read(pattern: str) -> dict[str, str]:
        files = sorted(STATIC.rglob(pattern))
        return {file.relative_to(STATIC).as_posix(): file.read_text("utf-8") for file in files}

    styles = "\n".join(read("*.css").values())
    return read("*.svg") | {"styles.css": styles, "main.js": bundle(read("*.js"))}


def add_page(app: FastAPI, token: str) -> None:
    assets, files = ASSETS + token, _read_files()
    page = (STATIC / "index.html").read_text("utf-8").format(assets=assets)

    async def index(request: Request) -> Response:
        return HTMLResponse(page)

    async def asset(request: Request) -> Response:
        name = request.scope["path"].removeprefix(f"{assets}/")
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_TYPES[Path(name).suffix])

    app.add_route("/", index)
    app.add_route(ASSETS + "{name:path}", asset)
