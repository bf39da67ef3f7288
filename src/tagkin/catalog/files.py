"""Which photo each file shows, through moves, copies and edits."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tagkin.catalog import claims
from tagkin.catalog.database import IDS, Database, id_list
from tagkin.catalog.decisions import Decisions
from tagkin.catalog.derive import derive
from tagkin.catalog.folders import Folders
from tagkin.catalog.photos import Photos
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.reading import FileReading
from tagkin.photos.walk import FoundFile


@dataclass(frozen=True)
class Recorded:
    photo: int
    outcome: str
    """added, copied, moved, updated or unchanged."""


class Files:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._folders = Folders(database)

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

    def photos_in(self, directory: int) -> dict[str, int]:
        """The photo of each file in a directory, by name; a present file before a missing one."""
        rows = self._db.execute(
            "SELECT name, photo FROM files WHERE directory = ? ORDER BY present, id", directory
        )
        return {os.fsdecode(name): photo for name, photo in rows}

    def photo_at(self, path: Path) -> int | None:
        return self._db.value(
            """SELECT photo FROM files JOIN directories ON directories.id = directory
            WHERE path = ? AND name = ? ORDER BY present DESC, files.id DESC""",
            os.fsencode(path.parent),
            os.fsencode(path.name),
        )

    def photos_under(self, folder: Path) -> np.ndarray:
        """The ids of photos that have or had a file in or below a folder."""
        return self._db.integers(
            f"SELECT DISTINCT photo FROM files WHERE directory IN {IDS}",
            id_list(self._folders.directories(folder).values()),
        )

    def count(self) -> int:
        return self._db.value("SELECT count(*) FROM files WHERE present")

    def problems(self) -> list[tuple[Path, str]]:
        """Files whose metadata cannot be read, with the cause."""
        rows = self._db.execute(
            """SELECT path, name, problem FROM files JOIN directories ON directories.id = directory
            WHERE problem != '' AND present"""
        )
        return [(Path(os.fsdecode(os.path.join(*row[:2]))), row[2]) for row in rows]

    def copies(self) -> np.ndarray:
        """The ids of photos that are present as the same picture more than once."""
        return self._db.integers(
            "SELECT DISTINCT photo FROM files WHERE present GROUP BY picture HAVING count(*) > 1"
        )

    def mark_missing(self, directory: int, names: Iterable[str]) -> int:
        """Note that files are gone. Returns how many of their photos now have no file."""
        with self._db.transaction():
            ids = [photo for name in names for photo in self._vacate(directory, os.fsencode(name))]
            derive(self._db, ids)
            return self._db.value(
                f"SELECT count(*) FROM photos WHERE id IN {IDS} AND NOT present", id_list(ids)
            )

    def forget(self, photos: Iterable[int]) -> None:
        """Delete all that is known of these photos, in the caller's transaction."""
        ids = [int(photo) for photo in photos]
        for table in ("claims", "texts", "decisions", "files"):
            self._db.execute(f"DELETE FROM {table} WHERE photo IN {IDS}", id_list(ids))
        derive(self._db, ids)
        self._folders.drop_empty()

    def drop(self, photo: int, paths: Iterable[Path]) -> None:
        """Stop counting some of a photo's files, in the caller's transaction. Keywords stay."""
        for path in paths:
            self._vacate(self._folders.directory_id(path.parent), os.fsencode(path.name))
        derive(self._db, [photo])

    def record(self, readings: Iterable[FileReading], own_write: bool = False) -> list[Recorded]:
        """Store what was read. Changes count as another program's unless `own_write`.

        Call it through the catalog, which makes room for the new photos' vectors.
        """
        touched: list[int] = []
        being_written = set() if own_write else self._being_written()
        results = [
            (None if own_write else self._overtaken(reading.file, being_written))
            or self._record(reading, own_write, touched)
            for reading in readings
        ]
        before = Photos(self._db).get(touched) if own_write else []
        derive(self._db, touched)
        Decisions(self._db).hold_keywords(before)
        return results

    def _being_written(self) -> set[int]:
        query = "SELECT photo FROM written JOIN files ON files.id = written.file WHERE NOT settled"
        return set(self._db.integers(query).tolist())

    def _overtaken(self, file: FoundFile, being_written: set[int]) -> Recorded | None:
        """Another process has recorded this file since it was found, or is writing it and will."""
        directory = self._folders.directory_id(file.path.parent)
        row = self._present(directory, os.fsencode(file.path.name))
        if row and (row[1] != file.last_stamp or row[0] in being_written):
            return Recorded(row[0], "unchanged")
        return None

    def _vacate(self, directory: int, name: bytes) -> list[int]:
        rows = self._db.execute(
            "UPDATE files SET present = 0 WHERE directory = ? AND name = ? AND present "
            "RETURNING photo",
            directory,
            name,
        )
        return [photo for (photo,) in rows]

    def _record(self, reading: FileReading, own_write: bool, touched: list[int]) -> Recorded:
        path = reading.file.path
        directory, name = self._folders.directory_id(path.parent), os.fsencode(path.name)
        picture = reading.picture or self._db.value(
            "SELECT picture FROM files WHERE directory = ? AND name = ? "
            "ORDER BY present DESC, id DESC",
            directory,
            name,
        )
        # A file that has never been readable is known by its path alone.
        picture = picture or os.fsencode(path)
        displaced = self._vacate(directory, name)
        file, photo, outcome = self._match(reading, picture, directory, name)
        if photo is None:
            photo = self._db.value(
                "INSERT INTO photos (replaces) VALUES (?) RETURNING id",
                displaced[0] if displaced else None,
            )
        is_known = file is not None
        file = self._db.value(
            "REPLACE INTO files VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?) RETURNING id",
            file,
            photo,
            directory,
            name,
            reading.file.stamp if reading.picture else 0,
            picture,
            reading.orientation,
            b"/".join(map(os.fsencode, reading.file.sidecars)),
            reading.problem,
        )
        for source, metadata in (("file", reading.embedded), ("sidecar", reading.sidecar)):
            if source == "sidecar" and not reading.file.sidecars:
                if is_known:
                    claims.store_metadata(self._db, photo, source, file, Metadata())
            elif metadata is not None:  # An unreadable source keeps what it last said.
                if is_known and metadata.problem:
                    metadata = claims.with_earlier_keywords(self._db, photo, source, file, metadata)
                if is_known and not own_write:
                    claims.merge_outside_edit(self._db, photo, source, file, metadata)
                claims.store_metadata(self._db, photo, source, file, metadata)
        touched += [*displaced, photo]
        return Recorded(photo, outcome)

    def _match(
        self, reading: FileReading, picture: bytes, directory: int, name: bytes
    ) -> tuple[int | None, int | None, str]:
        """The file row and the photo that a reading continues, and how."""
        same = self._db.execute(
            "SELECT id, photo FROM files INDEXED BY files_by_path "
            "WHERE directory = ? AND name = ? AND picture = ?",
            directory,
            name,
            picture,
        ).fetchone()
        if same:
            return same[0], same[1], "updated" if reading.picture else "unchanged"
        # A few candidates are enough: a missed move only leaves a missing file's row behind.
        others = self._db.execute(
            """SELECT files.id, photo, path, name, sidecars FROM files
            JOIN directories ON directories.id = directory WHERE picture = ?
            ORDER BY files.id DESC LIMIT 8""",
            picture,
        ).fetchall()
        for file, photo, parent, old_name, sidecars in others:
            old = Path(os.fsdecode(os.path.join(parent, old_name)))
            if not os.path.lexists(old):
                self._db.execute("UPDATE files SET present = 0 WHERE id = ?", file)
                # Its old row stays if that holds keywords which did not come along.
                left_sidecar = sidecars and not reading.file.sidecars
                return (None if left_sidecar or self._is_unplugged(old) else file), photo, "moved"
        if others:
            return None, others[0][1], "copied"
        for twin in reading.file.twins:
            if row := self._present(directory, os.fsencode(twin)):
                return None, row[0], "copied"
        return None, None, "added"

    def _is_unplugged(self, file: Path) -> bool:
        folders = [folder for folder in self._folders.all() if file.is_relative_to(folder)]
        try:
            with os.scandir(folders[0]) as entries:
                return next(entries, None) is None
        except (OSError, IndexError):
            return True

    def _present(self, directory: int, name: bytes) -> tuple[int, int] | None:
        """The photo and stamp of the file that is at this path."""
        return self._db.execute(
            "SELECT photo, stamp FROM files WHERE directory = ? AND name = ? AND present",
            directory,
            name,
        ).fetchone()
