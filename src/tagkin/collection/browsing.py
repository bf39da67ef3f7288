"""Verbs that read the catalog."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tagkin.catalog.folders import relative_name
from tagkin.catalog.locate import PhotoRef
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.catalog.photos import Photo
from tagkin.collection.base import Base
from tagkin.search.counts import FactCount, count_facts
from tagkin.search.filters import Filters

if TYPE_CHECKING:
    pass


class Browsing(Base):
    def photo(self, photo: PhotoRef) -> Photo:
        return self.catalog.photos.get([self._id(photo)])[0]

    def photos(self, photos: Photos) -> list[Photo]:
        """These photos, in this order. A folder stands for all that it holds."""
        return self.catalog.photos.get(self._ids(photos))

    def copies(self, photo: PhotoRef) -> list[Photo]:
        """The other photos of this one's picture."""
        found = self.photo(photo)
        return self.catalog.photos.get(self.catalog.stacks.copies([found])[found.id])

    def folders(self) -> list[Path]:
        """Every directory that holds photos."""
        return sorted(map(Path, self.catalog.folders.directories()))

    def indexed_folders(self) -> list[Path]:
        """Those that were named to `index`."""
        return self.catalog.folders.all()

    def relative_names(self, files: Iterable[Path]) -> list[str]:
        """Each file's path within its indexed folder."""
        folders = self.catalog.folders.all()
        return [relative_name(file, folders) for file in files]

    def keyword_counts(self) -> dict[str, int]:
        """How many photos have each keyword, in alphabetical order."""
        return self.catalog.tags.counts()

    def facts(
        self,
        names: str | Iterable[str] | None = None,
        *,
        filters: Filters | None = None,
        among: Iterable[int] | None = None,
        limit: int | None = 20,
    ) -> list[FactCount]:
        """For these facts, or all, the commonest values on the photos that pass the filters.

        `among` narrows it to some photo ids, such as a search's.
        """
        return count_facts(self.catalog, names, filters, among, limit)
