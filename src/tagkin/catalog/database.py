"""Connections, transactions and format versions of the catalog's SQLite database."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from tagkin.catalog.schema import APPLICATION_ID, MIGRATIONS
from tagkin.errors import TagkinError

BUSY_SECONDS = 120

IDS = "(SELECT value FROM json_each(?))"
"""SQL for a list of any length, bound with `id_list`."""

_CANNOT_WRITE = {
    "SQLITE_FULL": "its disk is full",
    "SQLITE_IOERR_SHMSIZE": "its disk is full",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_READONLY_DIRECTORY": "its folder is read-only",
    "SQLITE_CANTOPEN": "it or its folder is read-only or closed to you",
}


def id_list(ids: Iterable[int]) -> str:
    return json.dumps([int(photo) for photo in ids])


def _cause(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_CORRUPT":
        return "it is damaged. Restore a backup, or index into a new catalog"
    return _CANNOT_WRITE.get(name, str(error))


class Database:
    """One connection for each thread. A transaction is on disk when its block ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._why_frozen = ""
        try:
            self._open()
        except sqlite3.Error as error:
            self.close()
            raise TagkinError(f"Cannot open the catalog {path}: {_cause(error)}.") from error

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            address = self.path.absolute().as_uri() + ("?immutable=1" if self._why_frozen else "")
            connection = sqlite3.connect(
                address, timeout=BUSY_SECONDS, isolation_level=None, uri=True
            )
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
            self._local.connection = connection
        return self._local.connection

    def execute(self, sql: str, *parameters: Any) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        self.connection.executemany(sql, rows)

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.execute(sql, *parameters).fetchall()
        return rows[0][0] if rows else None

    def integers(self, sql: str, *parameters: Any) -> np.ndarray:
        """A query's only column. Passing it as one string is several times faster than by row."""
        joined = self.value(
            f"WITH found(value) AS ({sql}) SELECT group_concat(value) FROM found", *parameters
        )
        return np.fromstring(joined or "", dtype=np.int64, sep=",")

    @contextmanager
    def transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        """All or nothing. Inside another transaction, it is part of that one."""
        connection = self.connection
        if connection.in_transaction:
            yield
            return
        try:
            connection.execute(f"BEGIN {mode}")
            yield
            connection.execute("COMMIT")
        except sqlite3.OperationalError as error:
            self.explain(error)
        finally:
            if connection.in_transaction:
                connection.execute("ROLLBACK")

    def explain(self, error: BaseException | None) -> None:
        """Raise a TagkinError in place of an error that is SQLite's."""
        if isinstance(error, sqlite3.DatabaseError):
            cause = self._why_frozen or _cause(error)
            raise TagkinError(f"Cannot use the catalog {self.path}: {cause}.") from error

    def copy_to(self, path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as copy:
                self.connection.backup(copy)
        except sqlite3.Error as error:
            raise OSError(_cause(error)) from error

    def close(self) -> None:
        if hasattr(self._local, "connection"):
            self._local.connection.close()
        self._local = threading.local()

    def _open(self) -> None:
        """SQLite needs a file beside the database even to read it. Failing that, only read."""
        try:
            self._upgrade()
        except sqlite3.OperationalError as error:
            log = Path(f"{self.path}-wal")
            has_all = self.path.is_file() and not (log.exists() and log.stat().st_size)
            if not has_all or error.sqlite_errorname not in _CANNOT_WRITE:
                raise
            self.close()
            self._why_frozen = _cause(error)
            if self._version() != len(MIGRATIONS):
                raise

    def _version(self) -> int:
        version = self.value("PRAGMA user_version")
        if version and self.value("PRAGMA application_id") != APPLICATION_ID:
            raise sqlite3.DatabaseError("it belongs to another program")
        if version > len(MIGRATIONS):
            raise sqlite3.DatabaseError(
                f"a newer tagkin wrote it (format {version}; this one reads up to "
                f"{len(MIGRATIONS)}). Upgrade tagkin to use it"
            )
        return version

    def _upgrade(self) -> None:
        if self._version() == len(MIGRATIONS):
            return
        from filelock import FileLock

        # SQLite does not wait for its locks while it changes the journal mode.
        with FileLock(self.path.with_suffix(".lock")):
            self.execute("PRAGMA journal_mode = WAL")
            for version in range(self._version(), len(MIGRATIONS)):
                self.connection.executescript(
                    f"BEGIN IMMEDIATE; {MIGRATIONS[version]};"
                    f"PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {version + 1}; COMMIT"
                )
