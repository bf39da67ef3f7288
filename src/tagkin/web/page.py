"""Serving the page's own files, from memory."""

from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from tagkin.web.guard import ASSETS

STATIC = Path(__file__).with_name("static")

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def add_page(app: FastAPI, token: str) -> None:
    assets = ASSETS + token
    files = {
        f"{assets}/{file.relative_to(STATIC).as_posix()}": (file.read_bytes(), _TYPES[file.suffix])
        for file in sorted(STATIC.rglob("*"))
        if file.suffix in _TYPES
    }
    # Naming every module here spares the browser finding them import by import.
    links = "\n".join(
        f'<link rel="{relation}" href="{address}">'
        for relation, suffix in (("stylesheet", ".css"), ("modulepreload", ".js"))
        for address in files
        if address.endswith(suffix)
    )
    page = (STATIC / "index.html").read_text("utf-8").format(assets=assets, links=links)

    async def index(request: Request) -> Response:
        return HTMLResponse(page)

    async def asset(request: Request) -> Response:
        if request.scope["path"] not in files:
            raise HTTPException(404)
        content, media_type = files[request.scope["path"]]
        return Response(content, media_type=media_type)

    app.add_route("/", index)
    app.add_route(ASSETS + "{name:path}", asset)
