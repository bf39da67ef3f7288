"""Finding copies of a picture, and pictures that look the same. Comparisons are kept."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.photos import Photo
from tagkin.derived import keep_checked, load_checked
from tagkin.descriptors.registry import DEFAULT
from tagkin.errors import UnreadablePhoto
from tagkin.indexing.close_pairs import Links
from tagkin.indexing.thumbnails import SmallThumbnails, reachable
from tagkin.photos.isolation import Workers
from tagkin.photos.sketch import SKETCH_SIZE, sketch
from tagkin.progress import Progress

# Different photos of one subject reach the first, so it only picks the files worth opening.
_SAME_SUBJECT = 0.86
_SAME_EDGES = 0.9


class _Compared(NamedTuple):
    revision: int
    marks: np.ndarray
    """By photo id, a number that changes whenever the photo's pixels may have."""
    subjects: Links
    edges: Links
    sketches: np.ndarray
    """A row for each of the ids of `edges`."""


def duplicate_groups(catalog: Catalog, near: bool, progress: Progress) -> list[list[Photo]]:
    catalog.require_photos()
    stacks = {ids[0]: ids for ids in catalog.stacks.members().values() if len(ids) > 1}
    present = catalog.photos.present()
    present[[photo for ids in stacks.values() for photo in ids[1:]]] = False
    groups = [
        [photo for top in group for photo in stacks.pop(top, [top])]
        for group in (_near_groups(catalog, present, progress) if near else [])
    ]
    groups += sorted(stacks.values())
    photos = {photo.id: photo for photo in catalog.photos.stream(id for g in groups for id in g)}
    return [[photos[id] for id in group if id in photos] for group in groups]


def _near_groups(catalog: Catalog, among: np.ndarray, progress: Progress) -> list[list[int]]:
    earlier = _kept(catalog)
    now = _compared(catalog, among, earlier, progress)
    if now.revision != earlier.revision or not np.array_equal(now.edges.ids, earlier.edges.ids):
        keep_checked(catalog.derived("duplicates") / "compared", _arrays(now))
    # Each photo links to an earlier one, so that one's group is known by its turn.
    group_of: dict[int, list[int]] = {}
    for later, partner in now.edges.pairs.tolist():
        group_of[later] = group_of.setdefault(partner, [partner])
        group_of[later].append(later)
    return sorted(group for id, group in group_of.items() if id == group[0])


def _compared(
    catalog: Catalog, among: np.ndarray, earlier: _Compared, progress: Progress
) -> _Compared:
    revision, ids = catalog.revision(), np.flatnonzero(among)
    marks, subjects = _marks(catalog, earlier, len(among)), Links.none()
    if store := catalog.vectors(DEFAULT):
        store.warn_if_being_filled("some look-alikes are not found")
        ids = ids[store.present[ids]]
        subjects = earlier.subjects.updated(ids, marks[ids], store.matrix, ids, _SAME_SUBJECT)
        ids = np.unique(subjects.pairs)
    places = earlier.edges.places(ids, marks[ids])
    sketches, is_read = np.zeros((len(ids), SKETCH_SIZE), np.float16), places >= 0
    sketches[is_read] = earlier.sketches[places[is_read]]
    for id, found in _sketches(catalog, ids[~is_read], progress):
        sketches[row := ids.searchsorted(id)], is_read[row] = found, True
    # What cannot be read now, as on a drive that is away, is tried again the next time.
    ids, sketches = ids[is_read], sketches[is_read]
    edges = earlier.edges.updated(ids, marks[ids], sketches, np.arange(len(ids)), _SAME_EDGES)
    return _Compared(revision, marks, subjects, edges, sketches)


def _marks(catalog: Catalog, earlier: _Compared, slots: int) -> np.ndarray:
    """Most changes are to keywords, and leave a photo's vector as it was."""
    marks = np.zeros(slots, np.uint64)
    marks[: len(earlier.marks)] = earlier.marks[:slots]
    changed = catalog.changed_since(earlier.revision or -1)
    changed = changed[changed < slots]
    marks[changed] = catalog.revision()
    if store := catalog.vectors(DEFAULT) or next(iter(catalog.all_vectors()), None):
        changed = changed[store.present[changed]]
        marks[changed] = [xxh3_64_intdigest(store.matrix[id].data) for id in changed.tolist()]
    return marks


def _sketches(
    catalog: Catalog, ids: np.ndarray, progress: Progress
) -> Iterator[tuple[int, np.ndarray]]:
    """A thumbnail is far quicker to read than its photo."""
    thumbnails, asked = SmallThumbnails(catalog), []

    def source(photo: Photo) -> bytes | Path:
        asked.append(photo.id)
        file, version = reachable(photo)
        return kept.jpeg if (kept := thumbnails.read(photo, version)) else file

    with Workers() as workers:
        for at, result in enumerate(workers.map(sketch, map(source, catalog.photos.stream(ids)))):
            if not isinstance(result, UnreadablePhoto):
                yield asked[at], result
            progress("Comparing photos", at + 1, len(ids))


def _arrays(compared: _Compared) -> dict[str, np.ndarray]:
    named = compared._asdict()
    for part in ("subjects", "edges"):
        named |= {f"{part}.{name}": its for name, its in named.pop(part)._asdict().items()}
    return named


def _kept(catalog: Catalog) -> _Compared:
    stored = load_checked(catalog.derived("duplicates") / "compared")
    if not stored or not catalog.knows(revision := int(stored["revision"])):
        no_sketches = np.zeros((0, SKETCH_SIZE), np.float16)
        return _Compared(0, np.zeros(0, np.uint64), Links.none(), Links.none(), no_sketches)
    subjects, edges = (
        Links(*(stored[f"{part}.{name}"] for name in Links._fields))
        for part in ("subjects", "edges")
    )
    return _Compared(revision, stored["marks"], subjects, edges, stored["sketches"])
