"""Verbs of the journal, and those that write to files and tables."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tagkin.catalog.journal import Action, Undone
from tagkin.catalog.locate import PathText
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.catalog.photos import Photo
from tagkin.collection.base import Base
from tagkin.editing.conflicts import Side, in_conflict, settle
from tagkin.editing.history import Detail, details
from tagkin.indexing.status import exported
from tagkin.progress import Progress, silent
from tagkin.writing.exports.agencies import AGENCIES, Agency
from tagkin.writing.programs import remembered, work_with
from tagkin.writing.results import FileChange, WriteOptions, WriteReport

if TYPE_CHECKING:
    from tagkin.writing.backlog import Backlog, Listing
    from tagkin.writing.exports.results import Export


class Writing(Base):
    def history(
        self,
        limit: int | None = None,
        *,
        before: int | None = None,
        kinds: Sequence[str] = (),
        containing: str = "",
    ) -> list[Action]:
        """The journal, newest first: all, or what is `before` an entry's id.

        `kinds` and a text that the summary is `containing` narrow it.
        """
        return self.catalog.journal.latest(limit, before, kinds, containing)

    def details(self, action: int) -> Iterator[Detail]:
        """What one entry of the journal did, file by file."""
        return details(self.catalog, action)

    def undo(self, action: int | None = None) -> Undone:
        """Take back the latest entry of the journal, or the one with this id."""
        from tagkin.writing.undo import undo

        return undo(self.catalog, action)

    def conflicts(self, photos: Photos | None = None) -> list[Photo]:
        """Those of these photos, or of all, whose `conflicts` wait for a person."""
        return self.catalog.photos.get(in_conflict(self.catalog, self._among(photos)))

    def settle(self, prefer: Side, photos: Photos | None = None) -> Action | None:
        """End the conflicts of these photos, or all, for `mine` or `theirs`. Writes no file."""
        return settle(self.catalog, self._among(photos), prefer)

    def pending_photos(
        self,
        photos: Photos | None = None,
        *,
        embed: bool | None = None,
        max_keywords: int | None = None,
        tables: bool = False,
    ) -> list[int]:
        """The ids of photos whose files are behind the catalog."""
        options = WriteOptions.of(self.catalog, embed, max_keywords, tables)
        return self._backlog.photos(self._among(photos), options)

    def pending(
        self,
        photos: Photos | None = None,
        *,
        embed: bool | None = None,
        max_keywords: int | None = None,
        tables: bool = False,
    ) -> list[FileChange]:
        """What `write` would do, by what files said when last read, and why it failed before."""
        from tagkin.writing.pending import pending_changes

        options = WriteOptions.of(self.catalog, embed, max_keywords, tables)
        return pending_changes(self.catalog, self._among(photos), options)

    def list_pending(
        self,
        *,
        embed: bool | None = None,
        max_keywords: int | None = None,
        quick: bool = False,
        progress: Progress = silent,
    ) -> "Listing":
        """All pending photos, for showing. With `quick`, those that are found in a moment."""
        options = WriteOptions.of(self.catalog, embed, max_keywords, False)
        return self._backlog.listing(options, quick, progress)

    def as_listed(self, stamp: str) -> "Listing":
        """A listing without the photos that have changed since, to act on just what was seen."""
        return self._backlog.as_listed(stamp)

    def write(
        self,
        photos: Photos | None = None,
        *,
        embed: bool | None = None,
        max_keywords: int | None = None,
        tables: bool = False,
        prefer: Side | None = None,
        programs: Sequence[str] | None = None,
        as_of: int | None = None,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> WriteReport:
        """Write what is pending, as one action. A file that fails stops no other.

        `embed` writes into JPEG, TIFF, PNG and DNG files; by default, if the user's programs need
        that. `programs` is as for `work_with`, `max_keywords` keeps only the first so many,
        `tables` takes in photos that only a table has changed, and `prefer` settles conflicts.
        With a listing's `revision` for `as_of`, photos decided on after it are left for later.
        """
        from tagkin.writing.writer import write

        options = WriteOptions.of(self.catalog, embed, max_keywords, tables, programs)
        among = self._among(photos)
        return write(self.catalog, among, options, prefer, dry_run, progress, programs, as_of)

    def programs(self) -> tuple[str, ...] | None:
        """The other programs that writes are made for; None until the user has said."""
        return remembered(self.catalog)

    def work_with(self, programs: Sequence[str]) -> Action | None:
        """Make later writes do what these need. They are keys of `tagkin.PROGRAMS`."""
        return work_with(self.catalog, programs)

    def export(self, photos: Photos | None = None) -> Iterator[Photo]:
        """These photos, or all: also missing ones, and unreadable ones that have any text."""
        return exported(self.catalog, photos)

    def export_csv(self, photos: Photos | None = None) -> "Export":
        """These photos, or all, as a table that `index` reads back."""
        from tagkin.writing.exports.plain import export_csv

        return export_csv(self.catalog, photos)

    def agencies(self) -> Mapping[str, Agency]:
        """Each agency's layout and limits, by the name that `export_for` takes."""
        return AGENCIES

    def export_for(
        self, agency: str, photos: Photos | None = None, *, max_keywords: int | None = None
    ) -> "Export":
        """The CSV for `adobe`, `shutterstock` or `alamy`, with notice of what breaks its limits."""
        from tagkin.writing.exports.for_agency import export_for

        return export_for(self.catalog, agency, photos, max_keywords)

    def export_into(
        self,
        table: PathText,
        folder: PathText | None = None,
        *,
        columns: Mapping[str, str] | None = None,
    ) -> "Export":
        """A CSV file or workbook with its keywords, titles and captions up to date, to `save`.

        `folder` and `columns` are those of `index`; with no folder, rows may name any photo.
        """
        from tagkin.writing.exports.into_table import export_into

        return export_into(self.catalog, Path(table), folder, columns)

    def export_keywords(self) -> "Export":
        """The keywords in use, as a list that Lightroom imports."""
        from tagkin.writing.exports.keyword_list import export_keywords

        return export_keywords(self.catalog)

    @cached_property
    def _backlog(self) -> "Backlog":
        from tagkin.writing.backlog import Backlog

        return Backlog(self.catalog)
