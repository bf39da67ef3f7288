"""Verbs that put keywords, titles and captions back into sidecars and files."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from tagkin.catalog.locate import NotIndexed
from tagkin.collection.base import Photos, Verbs, listed
from tagkin.progress import Progress, silent
from tagkin.writing.results import FileChange, WriteOptions, WriteReport

if TYPE_CHECKING:
    from tagkin.writing.pending import Backlog, Selection


class Writing(Verbs):
    """`embed` writes into JPEG, TIFF and PNG files, `max_keywords` keeps only the first so many,
    and `tables` takes in photos that only a table has changed."""

    def pending_photos(
        self,
        photos: Photos | None = None,
        *,
        embed: bool = False,
        max_keywords: int | None = None,
        tables: bool = False,
    ) -> list[int]:
        """The ids of photos whose files are behind the catalog."""
        from tagkin.writing.pending import pending_photos

        options = WriteOptions(embed, max_keywords, tables)
        if selection := self._selection(photos):
            return pending_photos(self.catalog, selection, options)
        return self._backlog.photos(options)

    def pending(
        self,
        photos: Photos | None = None,
        *,
        embed: bool = False,
        max_keywords: int | None = None,
        tables: bool = False,
    ) -> list[FileChange]:
        """What `write` would do, by what files said when last read, and why it failed before."""
        from tagkin.writing.pending import pending_changes

        options = WriteOptions(embed, max_keywords, tables)
        return pending_changes(self.catalog, self._selection(photos), options)

    def write(
        self,
        photos: Photos | None = None,
        *,
        embed: bool = False,
        max_keywords: int | None = None,
        tables: bool = False,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> WriteReport:
        """Write what is pending, as one action. A file that fails stops no other."""
        from tagkin.writing.writer import write

        self.catalog.require_photos()
        options = WriteOptions(embed, max_keywords, tables)
        return write(self.catalog, self._selection(photos), options, dry_run, progress)

    @cached_property
    def _backlog(self) -> "Backlog":
        from tagkin.writing.pending import Backlog

        return Backlog(self.catalog)

    def _selection(self, photos: Photos | None) -> "Selection | None":
        from tagkin.writing.pending import Selection

        if photos is None:
            return None
        given = listed(photos)
        paths = [each for each in given if isinstance(each, str | os.PathLike)]
        selection, locator = Selection(), self.catalog.locator()
        for photo in self._ids(each for each in given if not isinstance(each, str | os.PathLike)):
            selection.add_photo(photo)
        for path in paths:
            try:
                selection.add_file(*locator.file(path))
            except NotIndexed:
                if (folder := locator.folder(path)) is None:
                    raise
                selection.add_folder(locator.photos([folder]), folder)
        return selection
