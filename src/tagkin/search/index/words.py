"""The word index: which photos have a stem, and the facts that filters and ranking need by id.

A memory-mapped file holds the catalog as it was at some revision. Photos changed since then are
indexed in memory, and merged into the file once they are many. So a search always sees the current
text, in any process, and never waits for a writer.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.photos import Photo
from tagkin.derived import keep_checked, load_checked
from tagkin.keywords import is_program_tag
from tagkin.photos.dates import span_of
from tagkin.search.index import terms
from tagkin.search.index.segment import Postings, Segment

# A change to stemming or to what is indexed needs a new number here.
_FILE = "index-12"
_MERGE_AT = 1000
_PHOTOS_A_SEGMENT = 10_000
_EMPTY = Segment.build([], [], [], [])


class Facts(NamedTuple):
    """Arrays by photo id; all 0 for a photo that is missing or forgotten."""

    kind: np.ndarray
    """The bits EXISTS, TAGGED and CAPTIONED."""
    length: np.ndarray
    """How many different words its keywords and captions have."""
    taken: np.ndarray
    earliest: np.ndarray
    latest: np.ndarray
    """The ends of the span in which it was taken."""
    caption_digest: np.ndarray
    stack: np.ndarray


@dataclass(frozen=True, eq=False)
class WordIndex:
    """The catalog's text at one revision. It never changes."""

    revision: int
    facts: Facts
    _saved: Segment
    _recent: Segment = _EMPTY
    _changed: np.ndarray | None = None
    """Marks the photos of which `_saved` is out of date."""
    _counts: dict[str, int] = field(default_factory=dict)

    @property
    def slots(self) -> int:
        return len(self.facts.kind)

    @cached_property
    def exists(self) -> np.ndarray:
        return self.facts.kind > 0

    @cached_property
    def has_stacks(self) -> bool:
        return bool(self.facts.stack.any())

    @cached_property
    def size(self) -> int:
        return int(np.count_nonzero(self.exists))

    @cached_property
    def has_captions(self) -> bool:
        return bool((self.facts.kind & terms.CAPTIONED).any())

    def postings(self, term: str) -> Postings:
        saved = self._saved.find(term)
        if self._changed is None:
            return saved
        if (outdated := self._changed[saved.ids]).any():
            saved = saved.take(~outdated)
        recent = self._recent.find(term)
        if not len(recent.ids):
            return saved
        at = saved.ids.searchsorted(recent.ids)
        return Postings(*(np.insert(old, at, new) for old, new in zip(saved, recent, strict=True)))

    def photos(self, term: str, fields: int = terms.ANYWHERE) -> np.ndarray:
        """The sorted ids of photos that have a stem in any of these fields."""
        found = self.postings(term)
        return found.ids[found.fields & fields > 0]

    def described(self, stem: str) -> np.ndarray:
        return self.photos(stem, terms.KEYWORD | terms.CAPTION)

    def described_photos(self) -> np.ndarray:
        """A mask of the photos that have a keyword, title or caption."""
        return self.facts.length > 0

    def count(self, stem: str) -> int:
        if stem not in self._counts:
            if not (count := int(np.count_nonzero(self.postings(stem).fields))):
                return 0
            self._counts[stem] = count
        return self._counts[stem]

    def phrase(self, stems: Sequence[str]) -> np.ndarray:
        """The sorted ids of photos with these stems side by side in one text."""
        starts = []
        for offset, stem in enumerate(stems):
            found = self.postings(stem)
            starts.append((found.ids.astype(np.int64) << 17) + found.positions - offset + 0xFFFF)
        starts.sort(key=len)
        return np.unique(intersection(starts) >> 17)

    def tally(self, start: str, photos: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """As `Segment.tally`, for terms that no photo has twice."""
        if self._changed is None:
            return self._saved.tally(start, photos)
        saved = self._saved.tally(start, photos & ~self._changed)
        found, counts, examples = self._recent.tally(start, photos)
        at = saved[0].searchsorted(found)
        is_old = at < len(saved[0])
        is_old[is_old] = saved[0][at[is_old]] == found[is_old]
        saved[1][at[is_old]] += counts[is_old]
        new = (column[~is_old] for column in (found, counts, examples))
        found, counts, examples = map(np.concatenate, zip(saved, new, strict=True))
        return found, counts, examples

    def merged(self) -> Segment:
        if self._changed is None:
            return self._saved
        return Segment.merge([self._saved.without(self._changed), self._recent])

    def updated(self, catalog: Catalog) -> "WordIndex":
        with catalog.snapshot():
            revision, slots = catalog.revision(), catalog.slots()
            ids = catalog.changed_since(self.revision)
            folders = tuple(catalog.folders.all())
            facts = Facts(*(np.pad(column, (0, slots - self.slots)) for column in self.facts))
            for column in facts:
                column[ids] = 0
            photos = (photo for photo in catalog.photos.stream(ids) if photo.present)
            parts = [_read(part, folders, facts) for part in batched(photos, _PHOTOS_A_SEGMENT)]
        changed = np.zeros(slots, bool)
        changed[ids] = True
        recent = Segment.merge([self._recent.without(changed), *parts])
        if self._changed is not None:
            changed[: self.slots] |= self._changed
        return WordIndex(revision, facts, self._saved, recent, changed)

    def unsaved(self) -> int:
        return 0 if self._changed is None else int(np.count_nonzero(self._changed))


def intersection(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """The values that sorted arrays share; quickest with the shortest first."""
    shared = arrays[0]
    for other in arrays[1:]:
        if not len(other):
            return other
        shared = shared[other.take(other.searchsorted(shared), mode="clip") == shared]
    return shared


_current: WeakKeyDictionary[Catalog, WordIndex] = WeakKeyDictionary()
_lock = threading.Lock()


def word_index(catalog: Catalog, save: bool = False) -> WordIndex:
    """The index of the catalog as it is now. `save` leaves other processes nothing to catch up."""
    with _lock:
        index, revision = _current.get(catalog), catalog.revision()
        if index and index.revision == revision and not save:
            return index
        path = catalog.derived("words") / _FILE
        if index is None or not catalog.knows(index.revision):
            index = _load(catalog, path) or _blank()
        elif len(catalog.changed_since(index.revision)) >= _MERGE_AT:
            # The process that made so many changes may have saved them too.
            index = max(index, _load(catalog, path) or index, key=lambda each: each.revision)
        if index.revision < revision:
            index = index.updated(catalog)
        if index.unsaved() >= (1 if save else _MERGE_AT):
            index = _save(catalog, index, path)
        _current[catalog] = index
        return index


def _read(photos: Sequence[Photo], folders: tuple[Path, ...], facts: Facts) -> Segment:
    """Index these photos, and fill in their facts."""
    found: list[str] = []
    ids: list[int] = []
    positions: list[int] = []
    fields: list[int] = []
    for photo in photos:
        first: dict[str, int] = {}
        start, position = len(found), 0
        for text in terms.texts_of(photo, folders):
            for term, where in text:
                fields.append(0)
                fields[first.setdefault(term, len(found))] |= where
                found.append(term)
                positions.append(position := position + 1)
            position += 1
        ids += [photo.id] * (len(found) - start)
        caption = terms.caption_text(photo)
        tagged = not all(map(is_program_tag, photo.keywords))
        length = sum(
            1
            for term, at in first.items()
            if fields[at] & (terms.KEYWORD | terms.CAPTION) and term[0] not in terms.NO_WORD
        )
        facts.kind[photo.id] = (
            terms.EXISTS | terms.TAGGED * tagged | terms.CAPTIONED * bool(caption)
        )
        facts.stack[photo.id] = photo.stack
        facts.length[photo.id] = min(length, 255)
        facts.taken[photo.id] = terms.date_number(photo.taken)
        if photo.taken and (span := span_of(photo.facts["date"][0])):
            facts.earliest[photo.id] = terms.date_number(span.first)
            facts.latest[photo.id] = terms.date_number(span.last, "9")
        facts.caption_digest[photo.id] = terms.text_digest(caption)
    return Segment.build(found, ids, positions, fields)


def _blank() -> WordIndex:
    return WordIndex(
        0,
        Facts(*(np.zeros(1, kind) for kind in ("u1", "u1", "i8", "i8", "i8", "u4", "i8"))),
        _EMPTY,
    )


def _load(catalog: Catalog, path: Path) -> WordIndex | None:
    saved = load_checked(path)
    if not saved or not catalog.knows(revision := int(saved["revision"])):
        return None
    facts = Facts(*(saved[name] for name in Facts._fields))
    postings = Postings(*(saved[name] for name in Postings._fields))
    return WordIndex(revision, facts, Segment(saved["terms"], saved["starts"], postings))


def _save(catalog: Catalog, index: WordIndex, path: Path) -> WordIndex:
    """Returns it mapped from the file, which takes less memory, unless the disk refused it."""
    segment = index.merged()
    arrays = {"revision": index.revision, "terms": segment.terms, "starts": segment.starts}
    keep_checked(path, arrays | segment.postings._asdict() | index.facts._asdict(), "index-*")
    if (saved := _load(catalog, path)) and saved.revision == index.revision:
        return saved
    return WordIndex(index.revision, index.facts, segment)
