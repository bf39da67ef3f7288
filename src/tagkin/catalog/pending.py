"""What each file says beside what it should say, and the record of what was written."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tagkin.catalog.database import IDS, Database, id_list

_CHANGED_BY_PERSON = """EXISTS (SELECT 1 FROM decisions WHERE photo = ids.value)
    OR EXISTS (SELECT 1 FROM texts WHERE photo = ids.value AND source = 'person')"""
_CHANGED_BY_TABLE = """EXISTS (SELECT 1 FROM claims WHERE photo = ids.value AND source = 'table')
    OR EXISTS (SELECT 1 FROM texts WHERE photo = ids.value AND source = 'table'
        AND field IN ('title', 'caption'))"""
_FILES = "files JOIN directories ON directories.id = directory"
_PLACE = "path, name, present, sidecars"


def _lines(table: str, condition: str = "true") -> str:
    return f"""(SELECT group_concat(keyword, char(10)) FROM (SELECT keyword FROM {table}
        WHERE photo = files.photo AND {condition} ORDER BY position))"""


class FileState(NamedTuple):
    """One present file, as it was when it was last read."""

    id: int
    photo: int
    folder: str
    name: str
    sidecars: tuple[str, ...]
    keywords: list[str]
    """Those that the photo has."""
    in_file: list[str]
    in_sidecar: list[str]
    texts: dict[str, str]
    """Titles and captions in the default language, under keys such as `person caption`."""

    @property
    def path(self) -> Path:
        return Path(self.folder, self.name)


class Written(NamedTuple):
    id: int
    action: int
    photo: int
    file: Path
    present: bool
    target: Path
    digest: bytes
    reversal: bytes | None
    """None if the write made the file."""


class Pending:
    def __init__(self, database: Database) -> None:
        self._db = database

    def changed(self, by_tables_too: bool, among: Iterable[int]) -> list[int]:
        """The ids of photos of which the catalog may know more than their files."""
        condition = _CHANGED_BY_PERSON + (f" OR {_CHANGED_BY_TABLE}" if by_tables_too else "")
        query = f"SELECT ids.value FROM json_each(?) AS ids WHERE {condition}"
        return sorted(self._db.integers(query, id_list(among)).tolist())

    def paths(self, photos: Iterable[int]) -> list[Path]:
        rows = self._db.execute(
            f"SELECT path, name FROM {_FILES} WHERE present AND photo IN {IDS}", id_list(photos)
        )
        return [_path(*row) for row in rows]

    def states(self, photos: Iterable[int]) -> list[FileState]:
        """The files of these photos, those of one photo together."""
        rows = self._db.execute(
            f"""SELECT files.id, photo, path, name, sidecars, {_lines("tags")},
                {_lines("claims", "source = 'file' AND file = files.id")},
                {_lines("claims", "source = 'sidecar' AND file = files.id")},
                (SELECT json_group_object(source || ' ' || field, value) FROM texts
                WHERE photo = files.photo AND file IN (0, files.id) AND language = ''
                    AND field IN ('title', 'caption'))
            FROM {_FILES} WHERE present AND photo IN {IDS} ORDER BY photo""",
            id_list(photos),
        )
        return [
            FileState(
                file,
                photo,
                os.fsdecode(folder),
                os.fsdecode(name),
                tuple(os.fsdecode(sidecars).split("/")) if sidecars else (),
                tags.split("\n") if tags else [],
                in_file.split("\n") if in_file else [],
                in_sidecar.split("\n") if in_sidecar else [],
                json.loads(texts) if len(texts) > 2 else {},
            )
            for file, photo, folder, name, sidecars, tags, in_file, in_sidecar, texts in rows
        ]

    def failures(self) -> dict[tuple[int, str], str]:
        """Why the last attempt failed, by the file's id and the name of what was to be written."""
        rows = self._db.execute("SELECT file, target, reason FROM write_failures")
        return {(file, os.fsdecode(target)): reason for file, target, reason in rows}

    def set_failures(self, files: Iterable[int], failures: Iterable[tuple[int, str, str]]) -> None:
        with self._db.transaction():
            self._db.execute(f"DELETE FROM write_failures WHERE file IN {IDS}", id_list(files))
            self._db.execute_many(
                "REPLACE INTO write_failures VALUES (?, ?, ?)",
                ((file, os.fsencode(target), reason) for file, target, reason in failures),
            )


class WriteLog:
    """A file is entered before it is touched, and stays unsettled until it has been read again."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, action: int, file: int, sidecar: str, digest: bytes, undo: bytes | None) -> None:
        self._db.execute(
            "INSERT INTO written (action, file, sidecar, digest, reversal) VALUES (?, ?, ?, ?, ?)",
            *(action, file, os.fsencode(sidecar), digest, undo),
        )

    def has_unsettled(self) -> bool:
        return bool(self._db.value("SELECT 1 FROM written WHERE NOT settled LIMIT 1"))

    def unsettled(self) -> Iterator[Written]:
        return self._select("NOT settled")

    def of_action(self, action: int) -> Iterator[Written]:
        return self._select("action = ?", action)

    def count(self, action: int) -> int:
        return self._db.value("SELECT count(*) FROM written WHERE action = ?", action)

    def unsettle(self, action: int) -> None:
        with self._db.transaction():
            self._db.execute("UPDATE written SET settled = 0 WHERE action = ?", action)

    def settle(self, standing: Iterable[int]) -> None:
        """Keep these of the unsettled entries, and drop the others."""
        self._db.execute(f"UPDATE written SET settled = 1 WHERE id IN {IDS}", id_list(standing))
        self._db.execute("DELETE FROM written WHERE NOT settled")

    def _select(self, condition: str, *parameters: int) -> Iterator[Written]:
        for entry, action, photo, sidecar, digest, reversal, *place in self._db.execute(
            f"""SELECT written.id, action, photo, sidecar, digest, reversal, {_PLACE}
            FROM {_FILES} JOIN written ON file = files.id WHERE {condition} ORDER BY written.id""",
            *parameters,
        ):
            folder, name, present, sidecars = place
            # Follow a move or a renaming. The digest tells whether it is the same file.
            if not os.path.lexists(_path(folder, sidecar or name)):
                if not present:
                    folder, name, present, sidecars = self._namesake(photo, name) or place
                if sidecar and sidecars and b"/" not in sidecars:
                    sidecar = sidecars
            file, target = _path(folder, name), _path(folder, sidecar or name)
            yield Written(entry, action, photo, file, bool(present), target, digest, reversal)

    def _namesake(self, photo: int, name: bytes) -> tuple[bytes, bytes, int, bytes] | None:
        """Where a file has turned up, as when its archive has moved to another drive."""
        return self._db.execute(
            f"SELECT {_PLACE} FROM {_FILES} WHERE photo = ? AND name = ? AND present "
            "ORDER BY files.id DESC",
            photo,
            name,
        ).fetchone()


def _path(folder: bytes, name: bytes) -> Path:
    return Path(os.fsdecode(os.path.join(folder, name)))
