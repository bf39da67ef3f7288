"""The record of what tagkin wrote to files, and of where it failed."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tagkin.catalog.database import IDS, Database, id_list
from tagkin.catalog.files import StoredFile
from tagkin.catalog.said import decode_metadata, encode_metadata
from tagkin.photos.metadata.record import Metadata


class Written(NamedTuple):
    id: int
    entry: int
    photo: int
    file: Path
    present: bool
    target: Path
    digest: bytes
    reversal: bytes | None
    """None if the write made the file."""


class WriteLog:
    """A file is entered before it is touched, and stays unsettled until it has been read again."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def add(
        self,
        entry: int,
        file: int,
        sidecar: str,
        digest: bytes,
        reversal: bytes | None,
        added: Metadata,
    ) -> None:
        self._db.execute(
            "INSERT INTO written VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)",
            *(entry, file, os.fsencode(sidecar), digest, reversal, encode_metadata(added)),
        )

    def additions(
        self, files: Sequence[StoredFile], file: StoredFile, source: str
    ) -> list[Metadata]:
        """What each write added to one of a photo's files, or to its sidecars, the latest first."""
        rows = self._db.execute(
            f"SELECT added FROM written WHERE file IN {IDS} AND (sidecar != x'') = ? "
            "ORDER BY id DESC",
            id_list([each.id for each in files] if source == "sidecar" else [file.id]),
            source == "sidecar",
        )
        return [decode_metadata(added) for (added,) in rows]

    def added_by(self, written: Written) -> Metadata:
        return decode_metadata(self._db.value("SELECT added FROM written WHERE id = ?", written.id))

    def has_unsettled(self) -> bool:
        return bool(self._db.value("SELECT 1 FROM written WHERE NOT settled LIMIT 1"))

    def photos_being_written(self) -> set[int]:
        query = "SELECT photo FROM written JOIN files ON files.id = written.file WHERE NOT settled"
        return set(self._db.integers(query).tolist())

    def unsettled(self) -> Iterator[Written]:
        return self._select("NOT settled")

    def of_entry(self, entry: int) -> Iterator[Written]:
        return self._select("entry = ?", entry)

    def count(self, entry: int) -> int:
        return self._db.value("SELECT count(*) FROM written WHERE entry = ?", entry)

    def obstacle(self, entry: int) -> int | None:
        """The latest entry that has since written one of its files again, or forgotten one."""
        return self._db.value(
            """SELECT max(later) FROM (
                SELECT later.entry AS later FROM written JOIN written AS later USING (file)
                WHERE written.entry = ?1 AND later.entry > ?1
                    AND (later.sidecar = x'') = (written.sidecar = x'')
                UNION ALL SELECT forgotten_files.entry
                FROM written JOIN forgotten_files ON forgotten_files.id = file
                WHERE written.entry = ?1)""",
            entry,
        )

    def unsettle(self, entry: int, dropped: Iterable[int]) -> None:
        with self._db.transaction():
            self._db.execute(f"DELETE FROM written WHERE id IN {IDS}", id_list(dropped))
            self._db.execute("UPDATE written SET settled = 0 WHERE entry = ?", entry)

    def settle(self, standing: Iterable[int]) -> None:
        """Keep these of the unsettled rows, and drop the others."""
        self._db.execute(f"UPDATE written SET settled = 1 WHERE id IN {IDS}", id_list(standing))
        self._db.execute("DELETE FROM written WHERE NOT settled")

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

    def _select(self, condition: str, *parameters: int) -> Iterator[Written]:
        for row, entry, photo, sidecar, digest, reversal, *place in self._db.execute(
            f"""SELECT written.id, entry, photo, written.sidecar, digest, reversal,
                path, name, present, sidecars
            FROM files JOIN directories ON directories.id = directory
            JOIN written ON file = files.id WHERE {condition} ORDER BY written.id""",
            *parameters,
        ):
            folder, name, present, sidecars = place
            # Follow a sidecar that was renamed with its photo. The digest tells if it is the same.
            has_one = sidecars and b"/" not in sidecars
            if sidecar and has_one and sidecar != sidecars:
                sidecar = sidecar if os.path.lexists(_path(folder, sidecar)) else sidecars
            file, target = _path(folder, name), _path(folder, sidecar or name)
            yield Written(row, entry, photo, file, bool(present), target, digest, reversal)


def _path(folder: bytes, name: bytes) -> Path:
    return Path(os.fsdecode(os.path.join(folder, name)))
