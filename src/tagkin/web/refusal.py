"""Turning a request away: with a page for a person, and with JSON for a program."""

import base64
import hashlib
import html

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response

# The page's own styles lie behind the token.
_STYLE = (
    ":root{color-scheme:light dark;font:16px/1.5 system-ui,sans-serif}"
    "main{max-width:30rem;margin:22vh auto 0;padding:0 24px}h1{font-size:1.4rem}"
)
_DIGEST = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'sha256-{_DIGEST}'; frame-ancestors 'none'"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tagkin</title>
<style>{style}</style>
<main><h1>{title}</h1>{paragraphs}</main>
</html>
"""


def refusal(request: HTTPConnection, status: int, detail: str, *for_people: str) -> Response:
    """`for_people` is a title and paragraphs, shown in a browser instead of `detail`."""
    headers = {"www-authenticate": "Bearer"} if status == 401 else {}
    if not for_people or "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"detail": detail}, status, headers)
    title, *texts = map(html.escape, for_people)
    paragraphs = "".join(f"<p>{text}</p>" for text in texts)
    page = _PAGE.format(style=_STYLE, title=title, paragraphs=paragraphs)
    return HTMLResponse(page, status, headers | {"content-security-policy": _POLICY})
