"""Long work, such as indexing, and how far it has come."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from tagkin.errors import Conflict, TagkinError
from tagkin.web.notices import hearing_warnings

Kind = Literal["index", "write", "lexicon", "load"]

_SECONDS_BEFORE_ESTIMATE = 3
_SECONDS_OF_QUIET_LOADING = 4
SECONDS_BEFORE_STALLED = 5.0


class Stopped(TagkinError):
    """The server is shutting down, or the job has to give way."""


@dataclass
class Meter:
    """How far one stage has come."""

    stage: str = ""
    done: int = 0
    total: int = 0
    """0 while it is not known."""
    _first_step: tuple[float, int] | None = None
    _last_step: float = 0.0

    def step(self, stage: str, done: int, total: int) -> None:
        if stage != self.stage or done < self.done:
            self._first_step = None
        self._last_step = time.monotonic()
        # The wait for the first step, which may hold a download, says nothing of the pace.
        if done and not self._first_step:
            self._first_step = (self._last_step, done)
        self.stage, self.done, self.total = stage, done, total

    @property
    def is_stalled(self) -> bool:
        return time.monotonic() - self._last_step > SECONDS_BEFORE_STALLED

    @property
    def seconds_left(self) -> float | None:
        started, first = self._first_step or (0.0, self.done)
        elapsed = time.monotonic() - started
        if not first < self.done < self.total or elapsed < _SECONDS_BEFORE_ESTIMATE:
            return None
        return elapsed * (self.total - self.done) / (self.done - first)


@dataclass
class Job:
    kind: Kind
    stopping: threading.Event
    id: int = field(default_factory=count(1).__next__)
    ended: threading.Event = field(default_factory=threading.Event)
    is_interrupted: bool = False
    work: Meter = field(default_factory=Meter)
    download: Meter | None = None
    """Of a model that the work waits for."""
    note: str = ""
    """A warning since the last step, such as that a model is being prepared."""
    error: str = ""
    download_failed: bool = False
    added: int = 0
    updated: int = 0
    missing: int = 0
    changed_elsewhere: int = 0
    actions: list[int] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)

    @property
    def running(self) -> bool:
        return not self.ended.is_set()

    def progress(self, stage: str, done: int, total: int) -> None:
        self._check()
        self.work.step(stage, done, total)
        self.note = ""

    def downloaded(self, stage: str, done: int, total: int) -> None:
        self._check()
        meter = self.download or Meter()
        meter.step(stage, done, total)
        self.download = None if total and done >= total else meter
        self.note = ""

    def fail(self, error: Exception) -> None:
        """Each different failure is kept, as when several folders are out of reach."""
        message = str(error) or type(error).__name__
        if message not in self.error:
            self.error = f"{self.error}\n{message}".strip()
        self.download_failed |= getattr(error, "code", "") == "download_failed"
        self.download = None

    def _check(self) -> None:
        if self.stopping.is_set():
            raise Stopped("tagkin was stopped.")
        if self.is_interrupted:
            raise Stopped("That was interrupted. Try again.")


class Jobs:
    """The latest job of each kind. Only one of a kind runs at a time."""

    def __init__(self) -> None:
        self._latest: dict[Kind, Job] = {}
        self._lock = threading.Lock()
        self.stopping = threading.Event()

    def all(self) -> list[Job]:
        return list(self._latest.values())

    def worth_showing(self) -> list[Job]:
        """Loading happens at every start, and is news only when it takes long."""
        since = time.monotonic() - _SECONDS_OF_QUIET_LOADING
        return [
            job
            for job in self.all()
            if job.kind != "load" or job.started < since or job.download or job.download_failed
        ]

    def begin(self, kind: Kind) -> Job:
        with self._lock:
            if kind in self._latest and self._latest[kind].running:
                raise Conflict("That is already under way. Try again when it has ended.")
            self._latest[kind] = Job(kind, self.stopping)
            return self._latest[kind]

    def stop(self, seconds: float) -> None:
        """End each job at its next step, waiting at most this long."""
        self.stopping.set()
        deadline = time.monotonic() + seconds
        while any(job.running for job in self.all()) and time.monotonic() < deadline:
            time.sleep(0.02)


@contextmanager
def running(job: Job) -> Iterator[Job]:
    """Do the job within this block, which records its warnings, its error and its end."""
    try:
        with hearing_warnings(lambda message: setattr(job, "note", message)):
            yield job
    except Stopped:
        raise
    except Exception as error:
        job.fail(error)
        raise
    finally:
        job.ended.set()
