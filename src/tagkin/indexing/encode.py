"""The second pass of indexing: vectors for the photos that lack them."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.catalog.vectors_asked import Asked
from tagkin.catalog.vectors_shoots import Shoots
from tagkin.descriptors.protocol import Descriptor, LearnsFromPhotos
from tagkin.errors import PassingFailure, UnreadablePhoto
from tagkin.indexing.describe import Described, Job, prepare_file
from tagkin.indexing.heic_vectors import made_from_thumbnails, note_made_again
from tagkin.indexing.order import find_shoots, telling_order
from tagkin.indexing.report import IndexReport
from tagkin.indexing.thumbnails import SmallThumbnails, reachable
from tagkin.photos.isolation import Workers
from tagkin.progress import ENCODING, Progress

Describer = Callable[[Iterable[Job], Sequence[Descriptor]], Iterator[Described]]

# Fewer photos are done before their order could matter.
_WORTH_ORDERING = 32
_CHORES_FOR_A_SECOND_OF_PHOTOS = 0.2


@dataclass
class Encoding:
    catalog: Catalog
    describe: Describer
    workers: Workers
    report: IndexReport
    progress: Progress
    asked: Asked
    thumbnails: SmallThumbnails | None
    chores: Iterator[object]
    """Other work in short steps, which gets a share of the time once there are vectors."""
    _owed_to_chores: float = -1.0
    """Their first step loads a model, and the first photos tell most."""

    def run(self, descriptors: Sequence[Descriptor]) -> None:
        catalog = self.catalog
        _clear_outdated(catalog)
        wanted, from_thumbnails = _readable(catalog), made_from_thumbnails(catalog)
        descriptors = [each for each in descriptors if self._learn(each, wanted)]
        # A picture is encoded once. Its copies get a turn of their own only if that has failed.
        tried = np.zeros(0, np.int64)
        for _ in range(2):
            lacking = _lacking(catalog, descriptors, wanted, tried)
            self._encode(descriptors, wanted, lacking)
            if not len(tried := wanted[lacking > 0]):
                break
        else:
            _lacking(catalog, descriptors, wanted, tried)
        with catalog.transaction():
            for store in catalog.all_vectors():
                store.end_standing_in()
        names = {each.space.name for each in descriptors}
        if from_thumbnails and names >= {store.space.name for store in catalog.all_vectors()}:
            with_copies = catalog.stacks.with_copies(np.array(from_thumbnails))
            self._encode_again(descriptors, np.intersect1d(wanted, with_copies))

    def _encode_again(self, descriptors: Sequence[Descriptor], ids: np.ndarray) -> None:
        photos = self.catalog.photos.stream(ids)
        ids = np.array([photo.id for photo in photos if reachable(photo)[1]], np.int64)
        done: set[int] = set()
        try:
            for described in self._batches(descriptors, ids):
                self._store(descriptors, described, None)
                done.update(job.id for job in described.jobs)
                self.progress("Encoding HEIC photos again, in full", len(done), len(ids))
        finally:
            note_made_again(self.catalog, done)

    def _encode(
        self, descriptors: Sequence[Descriptor], ids: np.ndarray, lacking: np.ndarray
    ) -> None:
        done, total = 0, int(np.count_nonzero(lacking))
        shoots = find_shoots(self.catalog, ids) if total > _WORTH_ORDERING else None
        order = telling_order(shoots) if shoots else ids
        for bits in sorted(set(lacking[lacking > 0].tolist())):
            self.progress(ENCODING, done, total)
            chosen = [each for bit, each in enumerate(descriptors) if bits >> bit & 1]
            to_keep = shoots
            for described in self._batches(chosen, order[np.isin(order, ids[lacking == bits])]):
                self._store(chosen, described, to_keep)
                to_keep = None if described.jobs else to_keep
                done += len(described.jobs) + len(described.failures)
                self.progress(ENCODING, done, total)

    def _batches(self, descriptors: Sequence[Descriptor], order: np.ndarray) -> Iterator[Described]:
        """In this order, but what is asked for comes first, unless it is being decoded."""
        waiting = np.zeros(order.max(initial=0) + 1, bool)
        waiting[order] = True

        def jobs(ids: Iterable[int]) -> Iterator[Job]:
            for photo in self.catalog.photos.stream(ids):
                if waiting[photo.id]:
                    waiting[photo.id] = False
                    file, version = reachable(photo)
                    kept = self.thumbnails and version and self.thumbnails.path(photo, version)
                    yield Job(photo.id, file, kept or None)

        def urgent() -> np.ndarray:
            asked = self.asked.latest()
            asked = asked[(asked >= 0) & (asked < len(waiting))]
            return asked[waiting[asked]][: 2 * max(each.batch_size for each in descriptors)]

        in_order = self.describe(jobs(order), descriptors)
        while True:
            while len(ids := urgent()):
                yield from self.describe(jobs(ids), descriptors)
                waiting[ids] = False  # Also those that have been forgotten meanwhile.
            started = time.perf_counter()
            if (described := next(in_order, None)) is None:
                return
            yield described
            # A long wait was for a download.
            self._do_chores(min(time.perf_counter() - started, 2) * _CHORES_FOR_A_SECOND_OF_PHOTOS)

    def _do_chores(self, seconds: float) -> None:
        self._owed_to_chores += seconds
        while self._owed_to_chores > 0:
            started = time.perf_counter()
            if next(self.chores, None) is None:
                return
            self._owed_to_chores -= time.perf_counter() - started

    def _store(
        self, descriptors: Sequence[Descriptor], described: Described, shoots: Shoots | None
    ) -> None:
        catalog, ids = self.catalog, [job.id for job in described.jobs]
        with catalog.transaction():
            # A descriptor joins the catalog with its first vectors, not if its model fails.
            for each, vectors in zip(descriptors, described.vectors, strict=False):
                store = catalog.writable_vectors(each.space)
                store.store(ids, vectors)
                if shoots:
                    store.stand_in_within(shoots)
            catalog.photos.touch(ids)
            for job, cause in described.failures:
                if isinstance(cause, PassingFailure):
                    self.report.warn(job.file, f"{cause}; the next index tries again")
                else:
                    catalog.photos.set_problem([job.id], str(cause))
                    self.report.warn(job.file, str(cause))
        for job, jpeg in zip(described.jobs, described.thumbnails, strict=True):
            if self.thumbnails and job.thumbnail and jpeg:
                self.thumbnails.keep(job.id, job.thumbnail, jpeg)
        self.report.encoded += len(ids)

    def _learn(self, descriptor: Descriptor, ids: np.ndarray) -> bool:
        """Fit a descriptor that needs it to a seeded sample. False if there is none."""
        if not isinstance(descriptor, LearnsFromPhotos) or not descriptor.photos_wanted:
            return True
        sample = np.random.default_rng(0).permutation(ids)[: descriptor.photos_wanted]
        jobs = [Job(photo.id, photo.file) for photo in self.catalog.photos.get(sample)]
        results = self.workers.map(partial(prepare_file, [descriptor.intake]), jobs)
        prepared = [each.frames[0][0] for each in results if not isinstance(each, UnreadablePhoto)]
        if prepared:
            descriptor.learn(prepared, self.progress)
        return bool(prepared)


def _lacking(
    catalog: Catalog, descriptors: Sequence[Descriptor], ids: np.ndarray, tried: np.ndarray
) -> np.ndarray:
    """For each id, bit n if descriptor n is still to do. Copies first share what they have."""
    lacking = np.zeros(catalog.slots(), dtype=np.int64)
    alike = cache(catalog.stacks.alike)
    for bit, descriptor in enumerate(descriptors):
        store = catalog.vectors(descriptor.space.name)
        has = np.zeros(len(lacking), bool)
        if store and store.space == descriptor.space:
            has = store.present[: len(lacking)].copy()
            if not has[ids].all():
                _share(catalog, store, has, alike(), ids)
        lacking[ids[~has[ids]]] |= 1 << bit
    lacking[tried] = 0
    for group in alike() if lacking.any() and not len(tried) else ():
        lacking[group[lacking[group] > 0][1:]] = 0
    return lacking[ids]


def _share(
    catalog: Catalog, store: VectorFile, has: np.ndarray, alike: list[np.ndarray], ids: np.ndarray
) -> None:
    sources = np.zeros(len(has), np.int64)
    for group in (group[group < len(has)] for group in alike):
        sources[group[~has[group]]] = group[has[group]].max(initial=0)
    if len(targets := ids[sources[ids] > 0]):
        with catalog.transaction():
            store.share(sources[targets], targets)
            catalog.photos.touch(targets)
        has[targets] = True


def _readable(catalog: Catalog) -> np.ndarray:
    with catalog.snapshot():
        mask = catalog.photos.present()
        mask[catalog.photos.unreadable()] = False
    return np.flatnonzero(mask)


def _clear_outdated(catalog: Catalog) -> None:
    """Of an earlier picture or orientation, or damaged."""
    with catalog.transaction():
        outdated = catalog.photos.take_outdated().tolist()
        for store in catalog.all_vectors():
            if ids := outdated + store.unsound().tolist():
                store.clear(ids)
