"""How long jobs report their progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the items done and the items in all."""

ENCODING = "Encoding photos"
"""The stage of indexing whose steps each bring more photos their vectors."""


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""


# Any verb may need a model first, and loads it in a thread of its own.
_download_watchers: list[Progress] = [silent]


@contextmanager
def watching_downloads(progress: Progress) -> Iterator[None]:
    """Within the block, a model's download reports its megabytes here, whoever started it."""
    _download_watchers.append(progress)
    try:
        yield
    finally:
        _download_watchers.remove(progress)


def report_download(stage: str, done: int, total: int) -> None:
    _download_watchers[-1](stage, done, total)
