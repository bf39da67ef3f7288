"""Taking files out of the catalog, putting them back, and erasing photos for good."""

import json
import os
from collections.abc import Iterable, Sequence

from tagkin.catalog.database import IDS, Database, id_list
from tagkin.catalog.files import COLUMNS, Files, StoredFile
from tagkin.catalog.records import Records, new_revision
from tagkin.wording import counted

_WITH_FILES = ("files", "forgotten_files", "left_files")


class Forgotten:
    """Call these in a transaction, and derive the photos before that ends."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._files = Files(database)

    def all(self) -> list[StoredFile]:
        return self._files.select("true", table="forgotten_files")

    def has(self, entry: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM forgotten_files WHERE entry = ? LIMIT 1", entry))

    def add(self, entry: int, files: Iterable[int]) -> None:
        ids = id_list(files)
        self._db.execute(
            f"INSERT INTO forgotten_files SELECT id, {COLUMNS}, ? FROM files WHERE id IN {IDS}",
            entry,
            ids,
        )
        self._db.execute(f"DELETE FROM files WHERE id IN {IDS}", ids)

    def take(self, entry: int) -> list[StoredFile]:
        """The files that an entry forgot, for the caller to store again."""
        files = self._files.select("entry = ?", entry, table="forgotten_files")
        self._db.execute("DELETE FROM forgotten_files WHERE entry = ?", entry)
        return files

    def recall(self) -> set[int]:
        """For a trial: put all forgotten files back as missing, and return their photos."""
        photos = set(self._db.integers("SELECT photo FROM forgotten_files").tolist())
        columns = COLUMNS.replace("present", "0")
        self._db.execute(f"INSERT INTO files SELECT id, {columns} FROM forgotten_files")
        for (roots,) in self._db.execute(
            "SELECT DISTINCT value FROM changes WHERE kind = 'forget'"
        ):
            for root in json.loads(roots):
                self._db.execute("INSERT OR IGNORE INTO folders VALUES (?)", os.fsencode(root))
        Records(self._db).derive(photos)
        return photos

    def erase(self, photos: Sequence[int], further_files: Sequence[int]) -> None:
        """Delete all that the tables hold of these photos, and what entries say of them."""
        db, ids = self._db, id_list(photos)
        files = list(further_files)
        for table in _WITH_FILES[:2]:
            delete = f"DELETE FROM {table} WHERE photo IN {IDS} OR id IN {IDS} RETURNING id"
            files += (
                file for (file,) in db.execute(delete, ids, id_list(further_files)).fetchall()
            )
        db.execute(f"DELETE FROM left_files WHERE photo IN {IDS}", ids)
        db.execute(f"DELETE FROM write_failures WHERE file IN {IDS}", id_list(files))
        entries = {
            entry
            for delete, which in (("written WHERE file", files), ("changes WHERE photo", photos))
            for (entry,) in db.execute(
                f"DELETE FROM {delete} IN {IDS} RETURNING entry", id_list(which)
            ).fetchall()
            if entry
        }
        for entry in entries:
            self._summarise(entry)
        db.execute(
            f"""UPDATE photos SET origin = '', problem = '', replaces = NULL, picture = NULL,
            stack = 0 WHERE id IN {IDS}""",
            ids,
        )
        Records(db).derive(photos)
        db.execute("DELETE FROM terms WHERE NOT EXISTS (SELECT 1 FROM tags WHERE term = id)")
        used = " UNION ".join(f"SELECT directory FROM {table}" for table in _WITH_FILES)
        db.execute(f"DELETE FROM directories WHERE id NOT IN ({used})")
        # Whatever any process has derived so far is then of an unknown history, and is dropped.
        db.execute("DELETE FROM revisions WHERE id < ?", new_revision(db))

    def _summarise(self, entry: int) -> None:
        """An entry's summary may name what is erased."""
        photos, changes, files = self._db.execute(
            """SELECT count(DISTINCT nullif(photo, 0)), count(*),
                (SELECT count(*) FROM written WHERE entry = ?1)
            FROM changes WHERE entry = ?1""",
            entry,
        ).fetchone()
        if not changes and not files:
            self._db.execute("DELETE FROM entries WHERE id = ?", entry)
            return
        summary = f"change {counted(photos, 'photo') if photos else 'the settings'}"
        self._db.execute(
            # A setting, such as an exclusion, still stands and must be known by its name.
            """UPDATE entries SET summary = iif(kind = 'forget', ?, ?)
            WHERE id = ? AND kind != 'settings'""",
            f"forget {counted(photos, 'photo')}",
            f"wrote {counted(files, 'file')}" if files else summary,
            entry,
        )
