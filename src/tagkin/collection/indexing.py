"""Verbs that bring photos into the catalog, report on it and look after it."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tagkin.catalog.folders import relative_name
from tagkin.catalog.locate import PathText
from tagkin.catalog.photos import Photo
from tagkin.collection.base import PhotoRef, Photos, Verbs, listed
from tagkin.errors import TagkinError
from tagkin.indexing.report import IndexReport, Problem
from tagkin.progress import Progress, silent


@dataclass(frozen=True)
class Status:
    catalog: Path
    folders: list[Path]
    photos: int
    """Those with a file that was there at the last index."""
    files: int
    tagged: int
    untagged: int
    keywords: int
    missing: int
    unreadable: int
    vectors: dict[str, int]
    """For each descriptor, how many of the photos it has described."""


class Indexing(Verbs):
    def index(
        self,
        folder: PathText,
        table: PathText | None = None,
        descriptors: str | Iterable[str] | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        settings: Mapping[str, str] | None = None,
        device: str = "cpu",
        cluster: str | None = None,
        retry: bool = False,
        progress: Progress = silent,
    ) -> IndexReport:
        """Read what is new or changed in a folder, and return once all vectors are stored.

        `columns` maps a field such as `caption` to the table's own header. `retry` tries photos
        again whose pixels could not be read. An exception raised by `progress` stops the run;
        what is stored by then stays.
        """
        from tagkin.indexing.run import index_folder

        return index_folder(
            self.catalog,
            Path(folder),
            table=Path(table) if table else None,
            columns=columns,
            descriptors=descriptors,
            settings=settings or {},
            device=device,
            cluster=cluster,
            retry=retry,
            progress=progress,
        )

    def status(self) -> Status:
        catalog = self.catalog
        with catalog.snapshot():
            present = catalog.photos.present()
            photos, untagged = int(present.sum()), len(catalog.photos.untagged())
            return Status(
                catalog=catalog.folder,
                folders=catalog.folders.all(),
                photos=photos,
                files=catalog.files.count(),
                tagged=photos - untagged,
                untagged=untagged,
                keywords=len(catalog.tags.terms()),
                missing=len(catalog.photos.missing()),
                unreadable=len(catalog.photos.unreadable()),
                vectors={
                    vectors.space.name: int(np.sum(vectors.present & present))
                    for vectors in catalog.all_vectors()
                },
            )

    def problems(self) -> list[Problem]:
        """The files whose pixels or metadata could not be read, with the cause."""
        photos = self.catalog.photos.stream(self.catalog.photos.unreadable())
        found = [(photo.file, photo.problem) for photo in photos] + self.catalog.files.problems()
        return [Problem(*problem) for problem in sorted(set(found))]

    def photo(self, photo: PhotoRef) -> Photo:
        return self.catalog.photos.get([self._id(photo)])[0]

    def photos(self, photos: Photos) -> list[Photo]:
        """These photos, in this order. A folder stands for all that it holds."""
        return self.catalog.photos.get(self._ids(photos))

    def folders(self) -> list[Path]:
        """Every directory that holds photos."""
        return sorted(map(Path, self.catalog.folders.directories()))

    def relative_names(self, files: Iterable[Path]) -> list[str]:
        """Each file's path within its indexed folder."""
        folders = self.catalog.folders.all()
        return [relative_name(file, folders) for file in files]

    def export(self, photos: Photos | None = None) -> Iterator[Photo]:
        """These photos, or all: also missing ones, and unreadable ones that have any text."""
        self.catalog.require_photos()
        store = self.catalog.photos
        if photos is None:
            ids = [*np.flatnonzero(store.present()).tolist(), *store.missing().tolist()]
        else:
            ids = self._ids(photos)
        return (
            photo
            for photo in store.stream(ids)
            if not photo.problem or photo.keywords or photo.caption or photo.title or photo.category
        )

    def duplicates(self, near: bool = True, progress: Progress = silent) -> list[list[Photo]]:
        """Groups of look-alike photos, then each further photo that has several equal files."""
        from tagkin.indexing.duplicates import duplicate_groups

        self.catalog.require_photos()
        groups = duplicate_groups(self.catalog, near, progress)
        return [self.catalog.photos.get(group) for group in groups]

    def forget(
        self,
        photos: Photos | None = None,
        *,
        missing: bool = False,
        dry_run: bool = False,
    ) -> list[Photo]:
        """Delete photos and all decisions on them from the catalog, for good. Files stay.

        A photo that also has a file outside the named paths stays, and loses only the named files.
        `missing` limits it to photos that have no file any more. Returns the forgotten photos.
        """
        from tagkin.indexing.forget import forget

        if photos is None:
            return forget(self.catalog, None, [], missing, dry_run)
        named = listed(photos)
        return forget(self.catalog, self._ids(named), named, missing, dry_run)

    def backup(self, folder: PathText) -> Path:
        """Copy the catalog to a new folder, which is then a catalog itself."""
        target = Path(folder).expanduser().resolve()
        if target.exists() and (target.is_file() or any(target.iterdir())):
            raise TagkinError(f"{target} is not empty. Name a new folder for the backup.")
        if target.is_relative_to(self.catalog.folder.resolve()):
            raise TagkinError(f"{target} is inside the catalog. Name a folder outside it.")
        try:
            self.catalog.copy_to(target)
        except OSError as error:
            shutil.rmtree(target, ignore_errors=True)  # Half a backup would pass for a whole one.
            raise TagkinError(f"Cannot back up to {target}: {error.strerror or error}.") from error
        return target
