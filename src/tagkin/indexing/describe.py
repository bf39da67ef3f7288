"""From photo files to vectors. This machine and a cluster's workers both run this."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, pairwise, tee
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.batches import batched
from tagkin.descriptors.protocol import Descriptor, Intake
from tagkin.errors import UnreadablePhoto
from tagkin.photos.isolation import Workers
from tagkin.photos.thumbnails import SMALLEST_SIDE, as_jpeg
from tagkin.processors import usable_processors
from tagkin.spaces import VectorSpace


class Job(NamedTuple):
    id: int
    file: Path
    thumbnail: Path | None = None
    """Where the catalog's machine will keep a small thumbnail, if it wants one."""


class Prepared(NamedTuple):
    frames: list[list[np.ndarray]]
    """For each intake, a photo's picture or a video's frames."""
    thumbnail: bytes


@dataclass(frozen=True)
class Described:
    jobs: list[Job]
    vectors: list[np.ndarray]
    """For each descriptor, a row for each job."""
    thumbnails: list[bytes]
    """Empty where none was made."""
    failures: list[tuple[Job, UnreadablePhoto]]


def decoder_count(device: str) -> int | None:
    """A GPU leaves every core to the decoders; beside a model on the processor, a few will do."""
    return None if device == "cpu" else usable_processors()


def prepare_file(intakes: Sequence[Intake], job: Job) -> Prepared:
    """It decodes once for each size, so that a vector never depends on the other descriptors."""
    from tagkin.photos.pixels import load_frames

    images = {side: load_frames(job.file, side) for side in {each.min_side for each in intakes}}
    prepared = {each: list(map(each.prepare, images[each.min_side])) for each in set(intakes)}
    largest, thumbnail = images[max(images)], b""
    if job.thumbnail and max(images) >= SMALLEST_SIDE:
        thumbnail = as_jpeg("small", largest[len(largest) // 2])
    return Prepared([prepared[intake] for intake in intakes], thumbnail)


def _described(descriptor: Descriptor, photos: Sequence[list[np.ndarray]]) -> np.ndarray:
    """A video's vector is the mean of its frames'."""
    rows = descriptor.describe([frame for frames in photos for frame in frames])
    if len(rows) == len(photos):
        return rows
    ends = np.cumsum(list(map(len, photos)))
    return np.stack([_mean(part, descriptor.space) for part in np.split(rows, ends[:-1])])


def _mean(rows: np.ndarray, space: VectorSpace) -> np.ndarray:
    if len(rows) == 1:
        return rows[0]
    mean = rows.mean(axis=0, dtype=np.float32)
    if space.metric == "cosine":
        mean /= np.linalg.norm(mean).clip(1e-30)
    return (mean.round() if rows.dtype.kind in "iu" else mean).astype(rows.dtype)


def describe_files(
    jobs: Iterable[Job], descriptors: Sequence[Descriptor], workers: Workers
) -> Iterator[Described]:
    """Describe photos batch by batch, while the workers decode those that follow."""
    asked, sent = tee(jobs)
    prepare = partial(prepare_file, [descriptor.intake for descriptor in descriptors])
    results = zip(asked, workers.map(prepare, sent), strict=True)
    batches = batched(results, max(each.batch_size for each in descriptors))
    describe = partial(_described_batch, descriptors)
    # The first loads the models, and a download can be interrupted only in this thread.
    yield from map(describe, islice(batches, 1))
    if not all(each.is_thread_safe for each in descriptors):
        yield from map(describe, batches)
        return
    # One batch ahead, so that no core is idle while the caller stores a batch or as one ends.
    with ThreadPoolExecutor(2, "tagkin-batch") as threads:
        started = (threads.submit(describe, batch) for batch in batches)
        for future, _ in pairwise(chain(started, [None])):
            assert future
            yield future.result()


def _described_batch(
    descriptors: Sequence[Descriptor], batch: Sequence[tuple[Job, Prepared | UnreadablePhoto]]
) -> Described:
    failures = [(job, got) for job, got in batch if isinstance(got, UnreadablePhoto)]
    ready = {job: got for job, got in batch if not isinstance(got, UnreadablePhoto)}
    inputs = zip(*(each.frames for each in ready.values()), strict=True)
    vectors = [_described(each, rows) for each, rows in zip(descriptors, inputs, strict=False)]
    return Described(list(ready), vectors, [each.thumbnail for each in ready.values()], failures)
