"""Opening any of the catalog's SQLite files."""

import sqlite3
from pathlib import Path, PurePath

from tagkin.errors import TagkinError

_BUSY_SECONDS = 120
_OLDEST_SQLITE = (3, 35)  # For RETURNING.
DAMAGED = "it is damaged. Restore a backup, or index into a new catalog"
_CANNOT_WRITE = {
    "SQLITE_FULL": "its disk is full",
    "SQLITE_IOERR_SHMSIZE": "its disk is full",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_READONLY_DIRECTORY": "its folder is read-only",
    "SQLITE_CANTOPEN": "it or its folder is read-only or closed to you",
}


def cause_of(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_CORRUPT"):
        return DAMAGED
    return _CANNOT_WRITE.get(name, str(error))


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, but takes Windows' `//server/share` as the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(path: Path, frozen: bool = False) -> sqlite3.Connection:
    """Transactions are explicit, and on disk when they end. A `frozen` file is only read."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise TagkinError(
            f"tagkin needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "`uvx --managed-python` brings a Python with its own."
        )
    address = uri_of(path.absolute()) + ("?immutable=1" if frozen else "")
    connection = sqlite3.connect(
        address, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def connect_for_reading(path: Path) -> tuple[sqlite3.Connection, str]:
    """A connection, and why it cannot write if that is so.

    SQLite needs a file beside a database even to read it. Failing that, it is opened frozen.
    """
    try:
        connection = connect(path)
        connection.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        log = Path(f"{path}-wal")
        has_all = path.is_file() and not (log.exists() and log.stat().st_size)
        if not has_all or error.sqlite_errorname not in _CANNOT_WRITE:
            raise
        return connect(path, frozen=True), cause_of(error)
    return connection, ""
