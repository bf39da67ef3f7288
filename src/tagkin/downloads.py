"""Downloading a file so that a stopped download goes on where it was."""

import hashlib
import ssl
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import truststore
from filelock import FileLock

TIMEOUT_SECONDS = 30.0
_CHUNK = 1 << 20


class DownloadFailed(Exception):
    """Its message is the cause."""


def download(
    address: str,
    path: Path,
    progress: Callable[[int, int], None],
    *,
    largest: int,
    sha256: str | None = None,
    timeout: float | None = None,
) -> None:
    """Fetch to `path`, unless it is there. Until it is whole, it is one `.part` file beside.

    `progress` gets the bytes done and in all. A broken connection is tried again for as long as
    each try gets further.
    """
    part, furthest = _Part(path, sha256), 0
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / ".lock"):
            while not path.exists():
                furthest = max(furthest, part.size())
                try:
                    _receive(address, part, progress, largest, timeout or TIMEOUT_SECONDS)
                    part.finish()
                except (OSError, HTTPException):
                    if part.size() <= furthest:
                        raise
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadFailed(_cause(error)) from error


class _Part:
    """Its name holds the server's tag of the file, so that two versions are never joined."""

    def __init__(self, whole: Path, sha256: str | None) -> None:
        self._whole, self._sha256 = whole, sha256

    def find(self) -> Path | None:
        return next(self._whole.parent.glob(f"{self._whole.name}.*.part"), None)

    def size(self) -> int:
        return path.stat().st_size if (path := self.find()) else 0

    def path_for(self, tag: str) -> Path:
        version = self._sha256 or hashlib.sha256(tag.encode()).hexdigest()
        return self._whole.with_name(f"{self._whole.name}.{version[:16]}.part")

    def discard(self) -> None:
        if path := self.find():
            path.unlink()

    def finish(self) -> None:
        if not (path := self.find()):
            return
        if self._sha256 and sha256_of(path) != self._sha256:
            path.unlink()
            raise ValueError("what arrived is not the right file")
        path.replace(self._whole)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _receive(
    address: str, part: _Part, progress: Callable[[int, int], None], largest: int, timeout: float
) -> None:
    """Returns with the part whole, or with none if it has to start again."""
    # The last byte is asked for again, since a range that starts at a file's end is an error.
    start = max(part.size() - 1, 0)
    request = Request(address, headers={"Range": f"bytes={start}-"} if start else {})
    try:
        reply = urlopen(
            request, timeout=timeout, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        )
    except HTTPError as error:
        if start and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            part.discard()
            return
        raise
    with reply:
        path = part.path_for(reply.headers.get("ETag") or reply.headers.get("Last-Modified", ""))
        if not start or reply.status != HTTPStatus.PARTIAL_CONTENT:
            part.discard()
            start = 0
        elif not path.exists():
            part.discard()
            return
        size = start + int(reply.headers.get("Content-Length", 0))
        with path.open("r+b" if start else "wb") as file:
            done = file.seek(start)
            while max(size, done) <= largest and (chunk := reply.read1(_CHUNK)):
                done += file.write(chunk)
                progress(done, max(size, done))
    if max(size, done) > largest:
        part.discard()
        raise ValueError(f"it is larger than {largest >> 20} MB")
    if done < size:
        raise ConnectionError("the connection closed early")


def _cause(error: Exception) -> str:
    if isinstance(error, HTTPError):
        return f"the server answered {error.code} {error.reason}"
    cause = getattr(error, "reason", error)
    if isinstance(cause, TimeoutError):
        return "the server stopped answering"
    return getattr(cause, "strerror", None) or str(cause)
