"""The indexed folders, and the directories within them that hold photos."""

import os
from pathlib import Path

from tagkin.catalog.database import IDS, Database, id_list


class Folders:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> list[Path]:
        """The indexed folders; one that holds another comes before it."""
        rows = self._db.execute("SELECT path FROM folders ORDER BY path")
        return [Path(os.fsdecode(path)) for (path,) in rows]

    def add(self, folder: Path) -> None:
        if folder not in self.all():
            with self._db.transaction():
                self._db.execute("INSERT OR IGNORE INTO folders VALUES (?)", os.fsencode(folder))

    def drop_empty(self) -> None:
        """Stop listing folders in which the catalog knows no file."""
        self._db.execute("DELETE FROM directories WHERE id NOT IN (SELECT directory FROM files)")
        for folder in self.all():
            if not self.directories(folder):
                self._db.execute("DELETE FROM folders WHERE path = ?", os.fsencode(folder))

    def drop_moved(self) -> None:
        """Stop listing folders that are gone and whose files have all turned up elsewhere."""
        with self._db.transaction():
            for folder in self.all():
                if not folder.exists() and not self._db.value(
                    f"SELECT 1 FROM files WHERE directory IN {IDS} AND present",
                    id_list(self.directories(folder).values()),
                ):
                    self._db.execute("DELETE FROM folders WHERE path = ?", os.fsencode(folder))

    def directories(self, under: Path | None = None) -> dict[str, int]:
        """The id of each known directory, or of those in and below one folder."""
        if under is None:
            rows = self._db.execute("SELECT path, id FROM directories")
        else:
            prefix = os.path.join(os.fsencode(under), b"")
            rows = self._db.execute(
                "SELECT path, id FROM directories WHERE path = ? OR (path >= ? AND path < ?)",
                os.fsencode(under),
                prefix,
                prefix[:-1] + bytes([prefix[-1] + 1]),
            )
        return {os.fsdecode(path): directory for path, directory in rows}

    def directory_id(self, directory: Path) -> int:
        path = os.fsencode(directory)
        self._db.execute("INSERT OR IGNORE INTO directories (path) VALUES (?)", path)
        return self._db.value("SELECT id FROM directories WHERE path = ?", path)


def relative_name(file: Path, folders: list[Path]) -> str:
    """A file's path within the outermost of `Folders.all()` that holds it."""
    holder = next((folder for folder in folders if file.is_relative_to(folder)), None)
    return (file.relative_to(holder) if holder else file).as_posix()
