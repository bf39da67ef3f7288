"""The photos whose vectors someone is waiting for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from tagkin.catalog.catalog import Catalog

_MOST_ASKED = 240
_ID = np.dtype("<i8")


def _asked_file(catalog: Catalog) -> Path:
    return catalog.derived("encoding") / "asked"


def ask_for(catalog: Catalog, ids: Iterable[int]) -> None:
    """Tell an `index` that is under way, in any process, to encode these photos next."""
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
    # Only a run makes the file, so with none this does nothing.
    with suppress(OSError), open(os.open(_asked_file(catalog), flags), "wb", 0) as file:
        file.write(np.fromiter(ids, _ID)[:_MOST_ASKED][::-1].tobytes())


class Asked:
    """Hears `ask_for` until it is closed."""

    def __init__(self, catalog: Catalog) -> None:
        self._file = _asked_file(catalog)
        self._listen()

    def latest(self) -> np.ndarray:
        """The most urgent first. What was asked for long ago has been scrolled past."""
        self._listen()  # A run before this one may have ended.
        with suppress(OSError):
            earlier = max(self._file.stat().st_size // _ID.itemsize - _MOST_ASKED, 0)
            return np.fromfile(self._file, _ID, offset=earlier * _ID.itemsize)[::-1]
        return np.zeros(0, _ID)

    def close(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def _listen(self) -> None:
        with suppress(OSError):
            self._file.open("ab").close()
