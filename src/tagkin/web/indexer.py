"""Indexing in the background while the server runs."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tagkin import Collection, Conflict, TagkinError
from tagkin.progress import ENCODING, watching_downloads
from tagkin.web.jobs import Job, Jobs, Stopped, running
from tagkin.web.watching import watch_folders

_log = logging.getLogger(__name__)

_SECONDS_TO_PAUSE = 5.0


class Indexer:
    def __init__(self, collection: Collection, jobs: Jobs, on_vectors: Callable[[], None]) -> None:
        """`on_vectors` is called with a catalog's first vectors, and at the end of each run."""
        self._collection, self._jobs, self._on_vectors = collection, jobs, on_vectors
        self._lock = threading.RLock()
        self._job: Job | None = None
        self._asked: set[Path] = set()
        self._next: list[Path] = []
        self._pauses = 0

    def start(self, folders: Sequence[Path] = ()) -> None:
        """Index these folders, or else all again. Raises `Conflict` during another run."""
        with self._lock:
            self._asked.update(folder.expanduser().resolve() for folder in folders)
            self._begin(folders or self._folders())

    def start_with(self, folder: Path) -> None:
        """A run that is under way gives way, so that this folder's photos do not wait for hours."""
        with self._lock:
            self._asked.add(folder)
            self._next.insert(0, folder)
            self._interrupt()
            self._go_on()

    def carry_on(self) -> None:
        """Finish what an earlier start left undone."""
        found = self._collection.status(check=False)
        if max(found.vectors.values(), default=0) < found.photos - found.unreadable:
            self._start_reachable()

    def watch(self) -> None:
        """From now on, index again whenever files have changed."""
        catalog = self._collection.catalog.folder
        arguments = (self._folders, self._start_reachable, self._jobs.stopping, catalog)
        threading.Thread(target=watch_folders, args=arguments, daemon=True).start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Or a run would go on recording the files that the block takes out."""
        with self._lock:
            self._pauses += 1
            self._interrupt()
        try:
            self.wait(_SECONDS_TO_PAUSE)
            yield
        finally:
            with self._lock:
                self._pauses -= 1
                self._go_on()

    def wait(self, seconds: float | None = None) -> None:
        if job := self._job:
            job.ended.wait(seconds)

    def not_begun(self) -> list[Path]:
        """The folders that were asked for, and that the catalog does not know yet."""
        with self._lock:
            self._asked.difference_update(self._collection.indexed_folders())
            self._asked = set(filter(os.path.isdir, self._asked))
            return sorted(self._asked)

    def _folders(self) -> list[Path]:
        return sorted({*self.not_begun(), *self._collection.indexed_folders()})

    def _start_reachable(self) -> None:
        """Nobody asked for this run, so an unplugged drive is no error."""
        with self._lock:
            self._begin([folder for folder in self._folders() if os.path.isdir(folder)])

    def _interrupt(self) -> None:
        if self._job and self._job.running:
            self._job.is_interrupted = True
            self._next += [folder for folder in self._folders() if os.path.isdir(folder)]

    def _go_on(self) -> None:
        with self._lock, suppress(Conflict):  # The run that is under way calls this as it ends.
            if self._next and not self._pauses and not self._jobs.stopping.is_set():
                wanted = self._folders()
                self._begin([folder for folder in dict.fromkeys(self._next) if folder in wanted])
                self._next = []

    def _begin(self, folders: Sequence[Path]) -> None:
        self._job = self._jobs.begin("index")
        threading.Thread(target=self._run, args=(self._job, folders), daemon=True).start()

    def _run(self, job: Job, folders: Sequence[Path]) -> None:
        try:
            with suppress(Stopped), running(job), watching_downloads(job.downloaded):
                for folder in folders:
                    self._index(job, folder)
                if not job.download_failed:  # Loading would only try it again.
                    self._on_vectors()
        finally:
            self._go_on()

    def _index(self, job: Job, folder: Path) -> None:
        had_vectors = any(self._collection.status(check=False).vectors.values())

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal had_vectors
            job.progress(stage, done, total)
            if not had_vectors and stage == ENCODING and done:
                had_vectors = True
                self._on_vectors()

        try:
            report = self._collection.index(folder, progress=progress)
            job.added += report.added + report.copied
            job.updated += report.updated + report.moved
            job.missing += report.missing
            job.changed_elsewhere += report.changed_elsewhere
            job.actions += [report.entry] if report.entry else []
        except Stopped:
            raise
        except (TagkinError, OSError) as error:
            # An unplugged drive should not keep the other folders from their turn.
            _log.error("Indexing stopped: %s", error)
            job.fail(error)
        finally:
            # From now on the catalog says, so that a forgotten folder stays forgotten.
            self.not_begun()
