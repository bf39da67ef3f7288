"""The ASGI application: the page, its API, and the guard around both."""

from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp

from tagkin.errors import Conflict, NotIndexed, TagkinError
from tagkin.web import routes
from tagkin.web.guard import Guard
from tagkin.web.invalid import in_words
from tagkin.web.models import as_text
from tagkin.web.page import add_page
from tagkin.web.site import Site

LARGEST_JSON = 32 << 20

_STATUS_CODES = {Conflict: 409, NotIndexed: 404}


def create_app(site: Site, token: str, host: str = "127.0.0.1") -> ASGIApp:
    app = FastAPI(
        title="tagkin",
        version=version("tagkin"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both of these load scripts from other hosts.
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=LARGEST_JSON,
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
            "operation_spans": False,
            "auto_configure": False,
        },
        exception_handlers={
            TagkinError: _refused,
            OSError: _failed,
            RequestValidationError: _invalid,
        },
    )
    app.state.site = site
    add_page(app, token)
    for module in iter_modules(routes.__path__, f"{routes.__name__}."):
        app.include_router(import_module(module.name).router, prefix="/api")
    return Guard(app, token, host)


async def _refused(request: Request, error: TagkinError) -> JSONResponse:
    body = {"detail": as_text(error), "code": error.code}
    return JSONResponse(body, _STATUS_CODES.get(type(error), 400))


async def _failed(request: Request, error: OSError) -> JSONResponse:
    return JSONResponse({"detail": as_text(error)}, 500)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return JSONResponse({"detail": as_text(in_words(first)), "field": as_text(place)}, 422)
