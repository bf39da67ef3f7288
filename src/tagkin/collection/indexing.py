"""Verbs that bring photos into the catalog, and look after it."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from pathlib import Path

from tagkin.catalog.backup import back_up
from tagkin.catalog.journal import Action
from tagkin.catalog.locate import PathText
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.catalog.photos import Photo
from tagkin.catalog.vectors_asked import ask_for
from tagkin.collection.base import Base
from tagkin.editing.folders import keep_out, set_rules
from tagkin.editing.forget import forget
from tagkin.indexing.report import IndexReport, Problem
from tagkin.indexing.status import Status, problems, status
from tagkin.indexing.thumbnails import Thumbnails, open_thumbnails
from tagkin.progress import Progress, silent

_WORTH_LEARNING_AHEAD = 400


class Indexing(Base):
    def index(
        self,
        folder: PathText,
        table: PathText | None = None,
        descriptors: str | Iterable[str] | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        settings: Mapping[str, str] | None = None,
        exclude: str | Iterable[str] = (),
        include: str | Iterable[str] = (),
        charset: str | None = None,
        device: str = "cpu",
        cluster: str | None = None,
        retry: bool = False,
        thumbnails: bool = True,
        progress: Progress = silent,
    ) -> IndexReport:
        """Read what is new or changed in a folder, and return once all vectors are stored.

        `columns` maps a field such as `caption` to the table's own header. `retry` tries files
        again whose pixels or metadata could not be read. An exception raised by `progress` stops
        the run; what is stored by then stays.

        The patterns to `exclude` and the `charset` of old text are remembered for the folder.
        `include` takes patterns back. Without `thumbnails`, those are made only when shown.
        """
        from tagkin.indexing.run import index_folder
        from tagkin.search.library.outline import outline
        from tagkin.search.refresh import refresh_text, refresh_words, text_steps
        from tagkin.vocabulary.keyword_vectors import encode_keywords, keyword_steps
        from tagkin.writing.recovery import recover

        recover(self.catalog)
        report = index_folder(
            self.catalog,
            folder,
            table=Path(table) if table else None,
            columns=columns,
            descriptors=descriptors,
            settings=settings or {},
            device=device,
            cluster=cluster,
            retry=retry,
            thumbnails=thumbnails,
            progress=progress,
            before_reading=partial(set_rules, self.catalog, exclude, include, charset),
            after_reading=partial(refresh_words, self.catalog),
            chores=chain(text_steps(self.catalog), keyword_steps(self.catalog)),
        )
        refresh_text(self.catalog, progress)
        outline(self.catalog)  # So that the page's first screen does not have to.
        encode_keywords(self.catalog, progress)
        if report.encoded + report.table_rows > _WORTH_LEARNING_AHEAD:
            self._suggester.learn_ahead(progress)
        return report

    def encode_first(self, ids: Iterable[int]) -> None:
        """Have an `index` that is under way, in any process, encode these photos next.

        It returns at once, and does nothing for photos that have their vectors.
        """
        ask_for(self.catalog, ids)

    def status(self, check: bool = True) -> Status:
        """Counts. With `check` it reads the whole database, and raises if that is damaged."""
        return status(self.catalog, check)

    def problems(self) -> list[Problem]:
        """The files whose pixels or metadata could not be read, with the cause."""
        return problems(self.catalog)

    def thumbnails(self) -> AbstractContextManager[Thumbnails]:
        """Makes thumbnails until the block ends. The catalog keeps the small ones."""
        return open_thumbnails(self.catalog)

    def duplicates(self, near: bool = True, progress: Progress = silent) -> list[list[Photo]]:
        """Groups of look-alike photos, then the other stacks of copies."""
        from tagkin.indexing.duplicates import duplicate_groups

        return duplicate_groups(self.catalog, near, progress)

    def forget(
        self,
        photos: Photos | None = None,
        *,
        missing: bool = False,
        purge: bool = False,
        dry_run: bool = False,
    ) -> list[Photo]:
        """Take photos out of the catalog, as one action, and return them. Files stay.

        `missing` limits it to photos that have no file any more. `purge` erases them for good, from
        the journal too; with no photos named, it erases those that are forgotten already.
        """
        from tagkin.search.refresh import erase_captions

        return forget(self.catalog, photos, missing, purge, dry_run, erase_captions)

    def exclude(self, path: PathText) -> Action:
        """Forget a file or folder, and leave it out of indexing from now on."""
        return keep_out(self.catalog, path)

    def backup(self, folder: PathText) -> Path:
        """Copy the catalog to a new folder, which is then a catalog itself, and check the copy."""
        return back_up(self.catalog, Path(folder))
