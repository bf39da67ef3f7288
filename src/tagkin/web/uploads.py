"""Files that arrive as a request's body."""

import os
import re
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Depends, Query, Request

from tagkin.errors import TagkinError

LARGEST_VOCABULARY = 16 << 20
LARGEST_EXAMPLE = 128 << 20
LARGEST_LEXICON = 256 << 20

RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
"""How OpenAPI describes a route that takes an `Upload`."""


async def _received(
    request: Request,
    name: Annotated[
        str, Query(max_length=255, description="The file's name, whose ending tells its format.")
    ] = "upload",
) -> AsyncIterator[Path]:
    with TemporaryDirectory(prefix="tagkin-") as folder:
        path = Path(folder, re.sub(r"[^\w.-]", "_", name)[-60:].strip(".") or "upload")
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        try:
            yield path
        except TagkinError as error:
            raise type(error)(str(error).replace(folder + os.sep, "")) from error


Upload = Annotated[Path, Depends(_received)]
"""The body as a private file that lasts for the request. Give the route a `max_body_size`."""
