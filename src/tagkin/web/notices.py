"""Passing the library's warnings on to the page."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class _Listener(logging.Handler):
    def __init__(self, receive: Callable[[str], None], passing: bool) -> None:
        super().__init__(logging.WARNING)
        self._receive, self._passing = receive, passing
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        # Models load in threads of their own, and their download holds up whoever needs them.
        is_of_models = record.name.startswith("tagkin.models.")
        if not self._passing and (is_of_models or getattr(record, "passing", False)):
            return
        if record.thread == self._thread or is_of_models:
            self._receive(record.getMessage())


@contextmanager
def hearing_warnings(receive: Callable[[str], None], passing: bool = True) -> Iterator[None]:
    """Hands `receive` this thread's warnings within the block, and any about models.

    Without `passing`, it leaves out those that hold only while the work is under way.
    """
    logger, listener = logging.getLogger("tagkin"), _Listener(receive, passing)
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)


@contextmanager
def remarks(upload: Path | None = None) -> Iterator[list[str]]:
    """The warnings of the block that still hold after it, with an upload called by its name."""
    found: list[str] = []
    with hearing_warnings(lambda text: found.append(by_own_name(text, upload)), passing=False):
        yield found


def by_own_name(message: str, upload: Path | None) -> str:
    """Without the temporary folder, which means nothing to whoever sent the file."""
    return message.replace(f"{upload.parent}{os.sep}", "") if upload else message
