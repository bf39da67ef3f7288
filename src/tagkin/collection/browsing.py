"""Verbs that read the catalog."""

from collections.abc import Iterable
from pathlib import Path

from tagkin.catalog.folders import relative_name
from tagkin.catalog.journal import Action
from tagkin.catalog.locate import PhotoRef
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.catalog.photos import Photo
from tagkin.collection.base import Base
from tagkin.search.counts import FactCount, count_facts, count_keywords
from tagkin.search.filters import Filters
from tagkin.search.library import saved
from tagkin.search.library.folders import Folder, folder_tree
from tagkin.search.library.timeline import Timeline, timeline
from tagkin.search.results import SearchResult


class Browsing(Base):
    def photo(self, photo: PhotoRef) -> Photo:
        return self.catalog.photos.get([self._id(photo)])[0]

    def photos(self, photos: Photos) -> list[Photo]:
        """These photos, in this order. A folder stands for all that it holds."""
        return self.catalog.photos.get(self._ids(photos))

    def known_photos(self, ids: Iterable[int]) -> list[Photo]:
        """As `photos`, for ids from an earlier list: those forgotten since then are left out."""
        return self.catalog.photos.get(ids)

    def copies(self, photo: PhotoRef) -> list[Photo]:
        """The other photos of this one's picture."""
        found = self.photo(photo)
        return self.catalog.photos.get(self.catalog.stacks.copies([found])[found.id])

    def folders(self) -> list[Path]:
        """Every directory that holds photos."""
        return sorted(map(Path, self.catalog.folders.directories()))

    def folder_tree(self, among: Iterable[int] | None = None) -> list[Folder]:
        """The folders with any present photos, or any of these, each before those that it holds."""
        return folder_tree(self.catalog, among)

    def indexed_folders(self) -> list[Path]:
        """Those that were named to `index`."""
        return self.catalog.folders.all()

    def relative_names(self, files: Iterable[Path]) -> list[str]:
        """Each file's path within its indexed folder."""
        folders = self.catalog.folders.all()
        return [relative_name(file, folders) for file in files]

    def keyword_counts(self, present: bool = False) -> dict[str, int]:
        """How many photos have each keyword, in alphabetical order.

        `present` leaves out the photos whose files are gone.
        """
        return self.catalog.tags.counts(present)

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

    def commonest_keywords(
        self,
        *,
        filters: Filters | None = None,
        among: Iterable[int] | None = None,
        limit: int | None = 20,
    ) -> FactCount:
        """As `facts`, for keywords. A photo with a narrower term counts for the broader one."""
        return count_keywords(self.catalog, filters, among, limit)

    def timeline(self, result: SearchResult, filters: Filters | None = None) -> Timeline:
        """A search's photos with date headings, shapes and bursts. `filters` are that search's."""
        return timeline(self.catalog, result, filters)

    def saved_searches(self) -> dict[str, str]:
        """By name, each as the query string of the page's address, such as `q=boat&since=2019`."""
        return saved.saved_searches(self.catalog)

    def save_search(self, name: str, search: str, *, replace: bool = False) -> Action:
        """Raises `Conflict` if another search has that name, unless it is to `replace` that."""
        return saved.save_search(self.catalog, name, search, replace)

    def remove_search(self, name: str) -> Action:
        return saved.remove_search(self.catalog, name)
