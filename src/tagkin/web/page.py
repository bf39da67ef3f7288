"""Serving the page's own files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from tagkin.web.guard import ASSETS

STATIC = Path(__file__).with_name("static")


def add_page(app: FastAPI, token: str) -> None:
    # Windows takes types from its registry, where .js is often plain text.
    mimetypes.add_type("text/javascript", ".js")
    assets = ASSETS + token
    # Naming every module here spares the browser finding them import by import.
    links = "\n".join(
        f'<link rel="{relation}" href="{assets}/{file.relative_to(STATIC).as_posix()}">'
        for relation, pattern in (("stylesheet", "*.css"), ("modulepreload", "*.js"))
        for file in sorted(STATIC.rglob(pattern))
    )
    page = (STATIC / "index.html").read_text("utf-8").format(assets=assets, links=links)

    @app.get("/", include_in_schema=False)
    async def index() -> HTMLResponse:
        return HTMLResponse(page)

    app.mount(assets, StaticFiles(directory=STATIC))
