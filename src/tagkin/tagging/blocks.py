"""Judging many photos block by block, on all cores when that repays starting processes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tagkin.catalog.catalog import Catalog
from tagkin.errors import UnreadablePhoto
from tagkin.photos.isolation import Workers
from tagkin.processors import usable_processors
from tagkin.progress import silent
from tagkin.tagging.requests import Request

if TYPE_CHECKING:
    from tagkin.tagging.suggester import Suggester, Tagging

Result = TypeVar("Result")
Work = Callable[["Tagging", Request, Sequence[int]], Result]

# A process takes a second or two to read the tagged photos, and a few hundred megabytes.
PHOTOS_A_PROCESS, _MOST_PROCESSES = 1500, 6


def by_blocks(
    work: Work[Result], tagging: "Tagging", request: Request, ids: Sequence[int], stage: str
) -> Iterator[Result]:
    """`work` on each block of the photos, in order. It must be importable by name."""
    blocks, done = list(tagging.blocks(ids)), 0
    count = min(len(ids) // PHOTOS_A_PROCESS, usable_processors(), _MOST_PROCESSES)
    # Each process would have to copy the derived files of a catalog that is read-only.
    if count > 1 and not tagging.catalog.database.why_frozen:
        results = _in_processes(work, tagging, request, blocks, count)
    else:
        results = (work(tagging, request, block) for block in blocks)
    for block, result in zip(blocks, results, strict=True):
        request.progress(stage, done := done + len(block), len(ids))
        yield result


def _in_processes(
    work: Work[Result],
    tagging: "Tagging",
    request: Request,
    blocks: Sequence[Sequence[int]],
    count: int,
) -> Iterator[Result]:
    """Threads would not do: most of a photo's time is spent in the interpreter."""
    plain = replace(request, photos=None, hint_of=None, progress=silent)
    hinted = ({id: request.hint_of and request.hint_of(id) for id in block} for block in blocks)
    with Workers(count) as workers:
        results = workers.map(partial(_work_on, work, tagging.catalog.folder, plain), hinted)
        for block, result in zip(blocks, results, strict=True):
            # Done again here, a block that failed either succeeds or raises its true error.
            yield work(tagging, request, block) if isinstance(result, UnreadablePhoto) else result


def _work_on(
    work: Work[Result], folder: Path, request: Request, hints: dict[int, str | None]
) -> Result:
    return work(_suggester(folder).require(request), replace(request, hint_of=hints.get), [*hints])


@cache
def _suggester(folder: Path) -> "Suggester":
    from tagkin.tagging.suggester import Suggester

    return Suggester(Catalog(folder), encodes_behind=False)
