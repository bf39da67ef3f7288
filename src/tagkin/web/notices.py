"""Passing the library's warnings on to the page."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class _Listener(logging.Handler):
    def __init__(self, receive: Callable[[str], None]) -> None:
        super().__init__(logging.WARNING)
        self._receive = receive
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        # Models load in threads of their own, and their download holds up whoever needs them.
        if record.thread == self._thread or record.name.startswith("tagkin.models."):
            self._receive(record.getMessage())


@contextmanager
def hearing_warnings(receive: Callable[[str], None]) -> Iterator[None]:
    """Hands `receive` this thread's warnings within the block, and any about models."""
    logger, listener = logging.getLogger("tagkin"), _Listener(receive)
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
