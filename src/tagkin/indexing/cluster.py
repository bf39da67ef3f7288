"""Describing photos on the workers of a Dask cluster that the user names."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

from tagkin.batches import batched
from tagkin.descriptors.protocol import Descriptor
from tagkin.errors import TagkinError
from tagkin.indexing.describe import Described, Job, describe_files
from tagkin.indexing.encode import Describer
from tagkin.photos.isolation import Workers

PHOTOS_PER_TASK = 64
_TASKS_PER_WORKER = 3
_CONNECT_SECONDS = 10

# On a worker: the descriptors whose models are loaded, used by one task at a time.
_loaded: dict[object, Descriptor] = {}
_busy = threading.Lock()


@contextmanager
def cluster_describer(address: str) -> Iterator[Describer]:
    try:
        from distributed import Client
    except ImportError as error:
        raise TagkinError(
            "--cluster needs Dask. Install tagkin with its `cluster` extra."
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TagkinError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        yield lambda jobs, descriptors: _describe_on(client, jobs, descriptors)


def _describe_on(
    client: Any, jobs: Iterable[Job], descriptors: Sequence[Descriptor]
) -> Iterator[Described]:
    from distributed import KilledWorker, as_completed

    tasks = batched(jobs, PHOTOS_PER_TASK)
    running = as_completed(loop=client.loop)

    def top_up() -> None:
        room = max(len(client.nthreads()), 1) * _TASKS_PER_WORKER - running.count()
        for task in islice(tasks, max(room, 0)):
            running.add(client.submit(_describe_task, _Parcel(task, descriptors), pure=False))

    top_up()
    for future in running:
        try:
            yield from future.result()
        except KilledWorker as error:
            raise TagkinError(f"Workers keep dying; check their memory. {error}") from error
        except TagkinError as error:
            raise TagkinError(f"On a worker: {error}") from error
        top_up()


class _Parcel:
    """Keeps Dask from looking inside a task's arguments."""

    def __init__(self, jobs: list[Job], descriptors: Sequence[Descriptor]) -> None:
        self.jobs = jobs
        self.descriptors = descriptors


def _describe_task(parcel: _Parcel) -> list[Described]:
    if not any(job.file.exists() for job in parcel.jobs):
        raise TagkinError(
            f"{parcel.jobs[0].file} is not there. Mount the photos at the same path on each worker."
        )
    with _busy:
        descriptors = [
            _loaded.setdefault((each.space, each.device), each) for each in parcel.descriptors
        ]
        return list(describe_files(parcel.jobs, descriptors, _decoders()))


@cache
def _decoders() -> Workers:
    return Workers()
