"""Each photo's shape, directory and burst as arrays by id, kept up with the catalog's changes."""

import re
import threading
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.outlines import outlines
from tagkin.derived import keep_checked, load_checked
from tagkin.search.index.words import WordIndex, word_index
from tagkin.search.library.bursts import alike, predecessors

# A change to what an array means, or to what makes a burst, needs a new number here.
_FILE = "outline-1"
_SAVE_AT = 1000
_USUAL_SHAPES = {"landscape": 150, "portrait": 67, "square": 100, "panorama": 250}


class Outline(NamedTuple):
    """All 0 for a photo that is missing or forgotten."""

    shape: np.ndarray
    """Its width in hundredths of its height; 0 if unknown."""
    directory: np.ndarray
    before: np.ndarray
    """The photo of its directory that was taken a moment earlier, or 0."""
    follows: np.ndarray
    """Whether it looks like that one, so that both are of one burst."""

    def bursts(self) -> np.ndarray:
        """For each id, the first photo of its burst; itself if it is in none."""
        first = np.where(self.follows, self.before, np.arange(len(self.before)))
        while not np.array_equal(earlier := first[first], first):
            first = earlier
        return first


_current: WeakKeyDictionary[Catalog, tuple[int, Outline]] = WeakKeyDictionary()
_lock = threading.Lock()


def outline(catalog: Catalog) -> tuple[WordIndex, Outline]:
    """The word index as it is now, and the outline of the same photos."""
    with _lock:
        index = word_index(catalog)
        revision, known = _current.get(catalog) or _load(catalog)
        if revision != index.revision:
            if not catalog.knows(revision) or len(known.shape) > index.slots:
                revision, known = _BLANK
            changed = catalog.changed_since(revision)
            known = _updated(known, changed[changed < index.slots], catalog, index)
            if len(changed) >= _SAVE_AT:
                arrays = {"revision": index.revision, **known._asdict()}
                keep_checked(catalog.derived("library") / _FILE, arrays, "outline-*")
        _current[catalog] = index.revision, known
        return index, known


_BLANK = 0, Outline(*(np.zeros(1, kind) for kind in ("u2", "i4", "i4", "?")))


def _load(catalog: Catalog) -> tuple[int, Outline]:
    if saved := load_checked(catalog.derived("library") / _FILE):
        return int(saved["revision"]), Outline(*(saved[name] for name in Outline._fields))
    return _BLANK


def _updated(old: Outline, changed: np.ndarray, catalog: Catalog, index: WordIndex) -> Outline:
    new = Outline(*(np.pad(column, (0, index.slots - len(column))) for column in old))
    for column in new:
        column[changed] = 0
    if rows := list(outlines(catalog.database, changed.tolist())):
        ids, directories, sizes, shapes = map(list, zip(*rows, strict=True))
        new.directory[ids], new.shape[ids] = directories, list(map(_shape, sizes, shapes))
    before = predecessors(index, new.directory)
    is_open = (before != new.before) | np.isin(before, changed)
    new.follows[is_open] = False
    later = np.flatnonzero(is_open & (before > 0))
    new.follows[later] = alike(catalog, before[later], later)
    return new._replace(before=before)


@lru_cache(maxsize=1 << 12)
def _shape(size: str, shape: str) -> int:
    """A table's `size` is mostly that of the print, so only pixels are believed."""
    if found := re.fullmatch(r"([1-9][0-9]{1,8})x([1-9][0-9]{1,8})", size):
        width, height = int(found[1]), int(found[2])
        if max(width, height) >= 100 and (width < height) == (shape == "portrait"):
            return min(max(round(100 * width / height), 1), 1000)
    return _USUAL_SHAPES.get(shape, 0)
