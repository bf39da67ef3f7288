"""Where each photo's files are, and what they said when they were last read."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tagkin.catalog.database import IDS, Database, id_list
from tagkin.catalog.folders import Folders
from tagkin.catalog.said import NOTHING, Source, decode_metadata, encode_metadata
from tagkin.photos.metadata.record import Metadata

COLUMNS = """photo, directory, name, present, stamp, inode, modified, picture, orientation,
    sidecars, problem, embedded, sidecar"""


class StoredFile(NamedTuple):
    id: int
    """0 until it is stored."""
    photo: int
    folder: str
    name: str
    present: bool
    stamp: int
    inode: int
    picture: bytes
    orientation: int = 1
    sidecars: tuple[str, ...] = ()
    problem: str = ""
    embedded: Metadata = NOTHING
    sidecar: Metadata = NOTHING
    modified: int = 0

    @property
    def path(self) -> Path:
        return Path(self.folder, self.name)

    def said(self, source: str) -> Metadata:
        return self.embedded if source == "file" else self.sidecar


def sources_of(files: Sequence[StoredFile]) -> list[Source]:
    """Sidecars first, since they outrank files. Missing files count only if all are missing."""
    files = [file for file in files if file.present] or files
    return [(source, file.said(source)) for source in ("sidecar", "file") for file in files]


class Files:
    """Changes take effect on photos when `Records.derive` is called in the same transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._folders = Folders(database)

    def select(self, condition: str, *parameters: Any, table: str = "files") -> list[StoredFile]:
        rows = self._db.execute(
            f"""SELECT {table}.id, {COLUMNS.replace("directory", "path")}
            FROM {table} JOIN directories ON directories.id = directory
            WHERE {condition} ORDER BY {table}.id""",
            *parameters,
        )
        return [_stored(*row) for row in rows]

    def get(self, file: int) -> StoredFile | None:
        return next(iter(self.select("files.id = ?", file)), None)

    def of_photos(self, photos: Iterable[int]) -> list[StoredFile]:
        return self.select(f"photo IN {IDS}", id_list(photos))

    def places(self, photos: Iterable[int]) -> list[tuple[str, str]]:
        """The folder and name of each present file of these photos."""
        rows = self._db.execute(
            f"""SELECT path, name FROM files JOIN directories ON directories.id = directory
            WHERE present AND photo IN {IDS}""",
            id_list(photos),
        )
        return [(os.fsdecode(folder), os.fsdecode(name)) for folder, name in rows]

    def of_picture(self, picture: bytes) -> list[StoredFile]:
        return self.select("picture = ?", picture)

    def has_picture(self, picture: bytes) -> bool:
        return bool(self._db.value("SELECT 1 FROM files WHERE picture = ? LIMIT 1", picture))

    def at(self, folder: str, name: str) -> list[StoredFile]:
        """The files that are or were at a path: the present one first, then the latest."""
        found = self.select("path = ? AND name = ?", os.fsencode(folder), os.fsencode(name))
        return sorted(found, key=lambda file: (not file.present, -file.id))

    def photo_at(self, path: Path) -> int | None:
        return next((file.photo for file in self.at(str(path.parent), path.name)), None)

    def stamps(self, directory: int) -> dict[str, int]:
        """The stamp of each present file in a directory, by name."""
        names, stamps = self._db.execute(
            """SELECT CAST(group_concat(name, '/') AS BLOB), json_group_array(stamp)
            FROM files WHERE directory = ? AND present""",
            directory,
        ).fetchone()
        if names is None:
            return {}
        return dict(zip(os.fsdecode(names).split("/"), json.loads(stamps), strict=True))

    def sidecars(self, directory: int) -> dict[str, tuple[str, ...]]:
        """The sidecars of each file that is or was in a directory, by name."""
        rows = self._db.execute(
            """SELECT name, sidecars FROM (
                SELECT name, sidecars, -1 AS present FROM left_files WHERE directory = ?1
                UNION ALL SELECT name, sidecars, present FROM files WHERE directory = ?1
            ) ORDER BY present""",
            directory,
        )
        return {os.fsdecode(name): _names(sidecars) for name, sidecars in rows}

    def photos_in(self, directory: int) -> dict[str, int]:
        """The photo of each file in a directory, by name; a present file before a missing one."""
        rows = self._db.execute(
            "SELECT name, photo FROM files WHERE directory = ? ORDER BY present, id", directory
        )
        return {os.fsdecode(name): photo for name, photo in rows}

    def photos_under(self, folder: Path, present: bool = False) -> np.ndarray:
        """The ids of photos that have, or unless `present` had, a file in or below a folder."""
        return self._db.integers(
            f"SELECT DISTINCT photo FROM files WHERE directory IN {IDS} AND present >= ?",
            id_list(self._folders.directories(folder).values()),
            present,
        )

    def count(self) -> int:
        return self._db.value("SELECT count(*) FROM files WHERE present")

    def problems(self) -> list[tuple[Path, str]]:
        """Files whose metadata cannot be read, with the cause."""
        return [(file.path, file.problem) for file in self.select("problem != '' AND present")]

    def retry_problems(self) -> None:
        """Have those files read again, although they have not changed."""
        with self._db.transaction():
            self._db.execute("UPDATE files SET stamp = 0 WHERE problem != '' AND present")

    def store(self, file: StoredFile) -> StoredFile:
        number = self._db.value(
            f"REPLACE INTO files (id, {COLUMNS}) VALUES ({', '.join('?' * 14)}) RETURNING id",
            file.id or None,
            file.photo,
            self._folders.directory_id(file.folder),
            os.fsencode(file.name),
            file.present,
            file.stamp,
            file.inode,
            file.modified,
            file.picture,
            file.orientation,
            b"/".join(map(os.fsencode, file.sidecars)),
            file.problem,
            encode_metadata(file.embedded),
            encode_metadata(file.sidecar),
        )
        return file._replace(id=number)

    def delete(self, file: int) -> None:
        self._db.execute("DELETE FROM files WHERE id = ?", file)

    def vacate(self, folder: str, name: str) -> list[int]:
        """Note that the file at a path is gone, and return its photo."""
        rows = self._db.execute(
            """UPDATE files SET present = 0 WHERE name = ? AND present
            AND directory = (SELECT id FROM directories WHERE path = ?) RETURNING photo""",
            os.fsencode(name),
            os.fsencode(folder),
        )
        return [photo for (photo,) in rows]

    def leave(self, file: int, may_return: bool = True) -> None:
        """Remember a file as it is before a move: its drive may be away, or its sidecar stay."""
        self._db.execute(
            f"""INSERT INTO left_files ({COLUMNS}, change) SELECT {COLUMNS},
            iif(?, (SELECT coalesce(max(id), 0) FROM changes), NULL) FROM files WHERE id = ?""",
            *(may_return, file),
        )

    def has_foreign_sidecar(self, file: StoredFile) -> bool:
        """Whether its sidecar says just what it said for another picture at this path."""
        said = file.sidecar
        if not (said.keywords or said.titles or said.captions):
            return False
        condition = "path = ? AND name = ? AND picture != ?"
        place = (os.fsencode(file.folder), os.fsencode(file.name), file.picture)
        return any(
            other.sidecar == said and other.photo != file.photo
            for table in ("files", "left_files")
            for other in self.select(condition, *place, table=table)
        )

    def take_left(self, file: StoredFile) -> tuple[StoredFile, int] | None:
        """What `leave` remembered of this path and picture, and the latest change by then."""
        place = (os.fsencode(file.folder), os.fsencode(file.name), file.picture)
        for left in self.select(
            "path = ? AND name = ? AND picture = ? AND change IS NOT NULL",
            *place,
            table="left_files",
        ):
            delete = "DELETE FROM left_files WHERE id = ? RETURNING change"
            return left, self._db.value(delete, left.id)
        return None


def _names(joined: bytes) -> tuple[str, ...]:
    return tuple(os.fsdecode(joined).split("/")) if joined else ()


def _stored(file: int, photo: int, folder: bytes, name: bytes, *rest: Any) -> StoredFile:
    present, stamp, inode, modified, picture, orientation, sidecars, problem, *said = rest
    return StoredFile(
        file,
        photo,
        os.fsdecode(folder),
        os.fsdecode(name),
        bool(present),
        stamp,
        inode,
        picture,
        orientation,
        _names(sidecars),
        problem,
        decode_metadata(said[0]),
        decode_metadata(said[1]),
        modified,
    )
