"""The catalog folder as one object."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tagkin.catalog import claims, embeddings
from tagkin.catalog.database import Database
from tagkin.catalog.decisions import Decisions
from tagkin.catalog.derive import derive, next_revision
from tagkin.catalog.files import Files, Recorded
from tagkin.catalog.folders import Folders
from tagkin.catalog.journal import Journal
from tagkin.catalog.locate import Locator
from tagkin.catalog.photos import Photos
from tagkin.catalog.settings import Settings
from tagkin.catalog.tags import Tags
from tagkin.catalog.vectors import VectorFile
from tagkin.descriptors.protocol import VectorSpace
from tagkin.errors import TagkinError
from tagkin.photos.reading import FileReading
from tagkin.progress import Progress, silent

if TYPE_CHECKING:
    from tagkin.models.text import TextEncoder

DATABASE_NAME = "catalog.sqlite"


class Catalog:
    """Safe to share between threads, and between processes on one machine."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise TagkinError(f"Cannot keep a catalog in {folder}: {error.strerror}.") from error
        self.database = Database(self.folder / DATABASE_NAME)
        self.settings = Settings(self.database)
        self.folders = Folders(self.database)
        self.files = Files(self.database)
        self.photos = Photos(self.database)
        self.tags = Tags(self.database)
        self.decisions = Decisions(self.database)
        self.journal = Journal(self.database)

    def transaction(self) -> AbstractContextManager[None]:
        return self.database.transaction()

    def snapshot(self) -> AbstractContextManager[None]:
        """Within it, this thread reads one unchanging state of the database, and writes nothing."""
        return self.database.transaction("DEFERRED")

    def slots(self) -> int:
        """The length of an array that is indexed by photo id. It grows while indexing runs."""
        return self.photos.slots()

    def revision(self) -> int:
        return next_revision(self.database) - 1

    def changed_since(self, revision: int) -> np.ndarray:
        """The ids of photos added, changed, encoded, gone missing or forgotten since then."""
        return np.sort(self.database.integers("SELECT id FROM photos WHERE revision > ?", revision))

    def locator(self, base: Path | None = None) -> Locator:
        return Locator(self.folders, self.files, base or Path.cwd())

    def require_photos(self) -> None:
        if not self.database.value("SELECT 1 FROM files LIMIT 1"):
            raise TagkinError(
                f"The catalog {self.folder} has no photos yet. Run `tagkin index FOLDER` first."
            )

    def record_files(
        self, readings: Iterable[FileReading], own_write: bool = False
    ) -> list[Recorded]:
        with self.transaction():
            recorded = self.files.record(readings, own_write)
            for vectors in self.all_vectors():
                vectors.reserve()
        return recorded

    def record_table(
        self, rows: Mapping[int, tuple[Sequence[str] | None, Mapping[str, str]]]
    ) -> None:
        """Store each photo's keywords (None: no such column) and texts from a table."""
        with self.transaction():
            for photo, (keywords, texts) in rows.items():
                claims.store_table_row(self.database, photo, keywords, texts)
            derive(self.database, rows)

    def forget(self, ids: Sequence[int]) -> None:
        with self.transaction():
            self.files.forget(ids)
            for vectors in self.all_vectors():
                vectors.clear(ids)

    def derived(self, name: str) -> Path:
        """A folder for files that can be rebuilt."""
        folder = self.folder / "derived" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def vectors(self, name: str) -> VectorFile | None:
        """A descriptor's vectors as they are now, or None if the catalog has none."""
        folder = self.folder / "vectors" / name
        return VectorFile(folder, self.slots()) if VectorFile.exists(folder) else None

    def all_vectors(self) -> list[VectorFile]:
        names = sorted(folder.name for folder in (self.folder / "vectors").glob("*"))
        return [vectors for name in names if (vectors := self.vectors(name))]

    def writable_vectors(self, space: VectorSpace) -> VectorFile:
        """The vectors of this space; those of another revision are dropped."""
        with self.transaction():
            vectors = self.vectors(space.name)
            if vectors and vectors.space == space:
                return vectors
            return VectorFile.create(self.folder / "vectors" / space.name, space, self.slots())

    def embed(
        self, encoder: "TextEncoder", texts: Sequence[str], progress: Progress = silent
    ) -> np.ndarray:
        """Unit vectors of texts, encoding only those that this catalog has not seen."""
        return embeddings.embed(self.derived("texts"), encoder, list(texts), progress)

    def copy_to(self, folder: Path) -> None:
        """Make `folder` a catalog with all that this one holds, but for derived files."""

        def skipped(parent: str, names: list[str]) -> list[str]:
            at_top = Path(parent) == self.folder
            return [n for n in names if at_top and (n == "derived" or n.startswith("catalog."))]

        # The write lock keeps vectors and database in step; the copy reads on its own connection.
        with self.transaction():
            shutil.copytree(self.folder, folder, ignore=skipped, dirs_exist_ok=True)
            reader = Database(self.database.path)
            try:
                reader.copy_to(folder / DATABASE_NAME)
            finally:
                reader.close()

    def close(self) -> None:
        self.database.close()
