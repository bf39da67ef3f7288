"""Files that arrive as a request's body."""

import re
import shutil
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Depends, Query, Request

from tagkin.errors import TagkinError
from tagkin.web.notices import by_own_name

LARGEST_VOCABULARY = 16 << 20
LARGEST_EXAMPLE = 128 << 20
LARGEST_LEXICON = 256 << 20

RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
"""How OpenAPI describes a route that takes an `Upload`."""


_LONGEST_NAME = 200  # bytes

Name = Annotated[
    str, Query(max_length=255, description="The file's name, whose ending tells its format.")
]


def _safe(name: str) -> str:
    end = re.sub(r"[^\w .()-]", "_", name).encode()[-_LONGEST_NAME:].decode(errors="ignore")
    return end.strip(". ") or "upload"


async def _received(request: Request, name: Name = "upload") -> AsyncIterator[Path]:
    with TemporaryDirectory(prefix="tagkin-") as folder:
        path = Path(folder, _safe(name))
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        try:
            yield path
        except TagkinError as error:
            raise type(error)(by_own_name(str(error), path)) from error


Upload = Annotated[Path, Depends(_received)]
"""The body as a private file that lasts for the request. Give the route a `max_body_size`."""


def _with_companion(
    upload: Upload,
    companion: Annotated[
        str | None, Query(max_length=255, description="A second file that ends the body.")
    ] = None,
    size: Annotated[int, Query(ge=0, lt=1 << 53, description="Of the first of two files.")] = 0,
) -> Path:
    if companion:
        if (second := upload.with_name(_safe(companion))) == upload or size > upload.stat().st_size:
            raise TagkinError("Two files need two names, and the size of the first.")
        with upload.open("r+b") as both, second.open("wb") as file:
            both.seek(size)
            shutil.copyfileobj(both, file)
            both.truncate(size)
    return upload


UploadWithCompanion = Annotated[Path, Depends(_with_companion)]
"""An `Upload` that may have a second file beside it."""
