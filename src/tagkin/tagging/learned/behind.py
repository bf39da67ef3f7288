"""Encoding keywords while the tagger goes on without their vectors."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

from tagkin.catalog.catalog import Catalog
from tagkin.errors import TagkinError
from tagkin.vocabulary.keyword_vectors import encoding_steps

PAUSE_SECONDS = 2.0
"""A command that ends sooner is not held up by loading the encoder."""
_SECONDS_BETWEEN_UPDATES = 20


class EncodingBehind:
    def __init__(self, catalog: Catalog, on_update: Callable[[], None]) -> None:
        """`on_update` is called, in another thread, when more keywords have vectors."""
        self._catalog, self._on_update = catalog, on_update
        self._stopping, self._lock = threading.Event(), threading.Lock()
        self._waiting: list[str] = []
        self._taken: set[str] = set()
        self._thread: threading.Thread | None = None

    def add(self, keywords: Sequence[str]) -> None:
        """Each is tried once, so a full disk does not keep the processor busy."""
        with self._lock:
            self._waiting += (each for each in keywords if each not in self._taken)
            self._taken.update(keywords)
            if self._waiting and not self._thread:
                self._thread = threading.Thread(target=self._run, name="tagkin-keywords")
                self._thread.start()

    def start_over(self) -> None:
        with self._lock:
            self._taken = set(self._waiting)

    def close(self) -> None:
        self._stopping.set()
        if thread := self._thread:
            thread.join()

    def _run(self) -> None:
        self._stopping.wait(PAUSE_SECONDS)
        while keywords := self._next():
            try:
                self._encode(keywords)
            except (TagkinError, OSError) as error:
                logging.getLogger(__name__).warning("Keywords could not be encoded: %s", error)

    def _next(self) -> list[str]:
        with self._lock:
            keywords, self._waiting = [] if self._is_stopped() else self._waiting, []
            self._thread = self._thread if keywords else None
            return keywords

    def _encode(self, keywords: Sequence[str]) -> None:
        updated = time.monotonic()
        for _ in encoding_steps(self._catalog, keywords):
            if self._is_stopped():
                return
            if time.monotonic() > updated + _SECONDS_BETWEEN_UPDATES:
                self._on_update()
                updated = time.monotonic()
        self._on_update()

    def _is_stopped(self) -> bool:
        """Also once a program ends without closing its collection."""
        return self._stopping.is_set() or not threading.main_thread().is_alive()
