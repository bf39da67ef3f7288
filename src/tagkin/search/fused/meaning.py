"""The signal `meaning`: how close a query is to each caption, for a sentence encoder."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.catalog.vectors_scan import approximate_dots, quantize
from tagkin.derived import keep_checked, load_checked
from tagkin.models.text import sentence_encoder
from tagkin.processors import usable_processors
from tagkin.progress import Progress, silent
from tagkin.search.index.terms import caption_text, text_digest
from tagkin.search.index.words import WordIndex

# Photo ids to a file, so that an edited caption rewrites at most 6 MB.
_BLOCK = 1 << 14
_BATCH = 1024
# A search encodes so many missing captions itself, in a few seconds. More are left to `index`.
_CAUGHT_UP_BY_A_SEARCH = 500


class _Block(NamedTuple):
    digests: np.ndarray
    """Of the text that each row was made from, so that no history can make a row wrong."""
    rows: np.ndarray
    scales: np.ndarray

    def stale(self, wanted: np.ndarray) -> np.ndarray:
        """The places of the wanted digests that it lacks."""
        differs = wanted > 0
        differs[: len(self.digests)] &= wanted[: len(self.digests)] != self.digests[: len(wanted)]
        return np.flatnonzero(differs)


class CaptionVectors:
    """Each caption's vector in int8, by photo id. Thread-safe."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._blocks: dict[int, _Block] = {}
        self._lock = threading.Lock()
        self._has_warned = False
        self._revision = 0

    def pending(self, index: WordIndex) -> np.ndarray:
        """The ids of photos whose caption has no vector, or that of an earlier text."""
        if not self._catalog.knows(self._revision):
            self._blocks = {}  # After a purge, what is in memory must not be saved again.
        self._revision, found = index.revision, []
        for start in range(0, index.slots, _BLOCK):
            wanted = index.facts.caption_digest[start : start + _BLOCK]
            with self._lock:
                if start not in self._blocks or len(stale := self._blocks[start].stale(wanted)):
                    self._blocks[start] = self._load(start)  # Another process may have them.
                    stale = self._blocks[start].stale(wanted)
            found.append(start + stale)
        return np.concatenate(found)

    def encode(self, ids: np.ndarray, progress: Progress = silent) -> None:
        for start in range(0, len(ids), _BATCH):
            photos = list(self._catalog.photos.stream(ids[start : start + _BATCH]))
            texts = [caption_text(photo) for photo in photos]
            self.store(np.array([p.id for p in photos]), texts, sentence_encoder().encode(texts))
            progress("Reading captions", min(start + _BATCH, len(ids)), len(ids))

    def store(self, ids: np.ndarray, texts: list[str], vectors: np.ndarray) -> None:
        new = _Block(np.array(list(map(text_digest, texts))), *quantize(vectors))
        for start, among, places in _by_block(ids):
            with self._lock:
                block = self._blocks.get(start) or self._load(start)
                more = max(places.max() + 1 - len(block.digests), 0)
                block = _Block(*(np.pad(each, [(0, more), (0, 0)][: each.ndim]) for each in block))
                for column, values in zip(block, new, strict=True):
                    column[places] = values[among]
                keep_checked(self._path(start), block._asdict(), f"*-{start}")
                self._blocks[start] = block

    def erase(self, ids: np.ndarray) -> None:
        self.store(ids, [""] * len(ids), np.zeros((len(ids), sentence_encoder().space.size)))

    def begin_scan(
        self, index: WordIndex, query: np.ndarray, ids: np.ndarray | None
    ) -> tuple[Callable[[], np.ndarray], np.ndarray]:
        """What waits for each caption's cosine with a query, and a mask of those that are known."""
        if 0 < len(pending := self.pending(index)) <= _CAUGHT_UP_BY_A_SEARCH:
            self.encode(pending)
            pending = self.pending(index)
        if len(pending) and not self._has_warned:
            logging.getLogger(__name__).warning(
                f"{len(pending):,} captions are found only by their words, not yet by their "
                "meaning. Run `tagkin index FOLDER` to its end to read them."
            )
        self._has_warned = bool(len(pending))
        known = index.facts.caption_digest > 0
        known[pending] = False
        dots = np.zeros(index.slots, np.float32)

        def scan(start: int) -> None:
            _, rows, scales = (each[: index.slots - start] for each in self._blocks[start])
            only = ids if ids is None else ids[(ids >= start) & (ids < start + len(rows))] - start
            if len(rows if only is None else only):
                dots[start : start + len(rows)] = approximate_dots(rows, scales, query, only)

        pool = ThreadPoolExecutor(usable_processors())
        scans = pool.map(scan, range(0, index.slots, _BLOCK))
        pool.shutdown(wait=False)

        def scanned() -> np.ndarray:
            list(scans)
            return dots

        return scanned, known

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """The float32 vectors of photos that a scan knows."""
        found = np.zeros((len(ids), sentence_encoder().space.size), np.float32)
        for start, among, places in _by_block(ids):
            _, rows, scales = self._blocks[start]
            found[among] = rows[places] * scales[places, None]
        return found

    def _path(self, start: int) -> Path:
        return self._catalog.derived("captions") / f"{sentence_encoder().space.revision}-{start}"

    def _load(self, start: int) -> _Block:
        if saved := load_checked(self._path(start)):
            return _Block(**saved)
        if block := _of_format_1(self._catalog, start):
            keep_checked(self._path(start), block._asdict())
            return block
        no_rows = quantize(np.zeros((0, sentence_encoder().space.size)))
        return _Block(np.zeros(0, np.uint32), *no_rows)


def _of_format_1(catalog: Catalog, start: int) -> _Block | None:
    """What an upgraded catalog had encoded before, which for a large one took hours."""
    space = sentence_encoder().space
    folder = catalog.folder / "derived" / f"captions-{space.name}-{space.revision}"
    flags = folder / "digests" / "present"
    if not flags.exists() or (slots := flags.stat().st_size) <= start:
        return None
    vectors, digests = (VectorFile.whole(folder / name, slots) for name in (space.name, "digests"))
    if not (vectors and digests):
        return None
    ids = np.arange(start, min(start + _BLOCK, slots))
    return _Block(digests.matrix[ids, 0] * vectors.present[ids], *quantize(vectors.rough_rows(ids)))


def _by_block(ids: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each block's first id, a mask of the ids that it holds, and their places in it."""
    for number in np.unique(ids // _BLOCK).tolist():
        among = ids // _BLOCK == number
        yield number * _BLOCK, among, ids[among] % _BLOCK
