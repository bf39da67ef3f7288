"""The first pass of indexing: which files there are, and what their metadata says."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.files import Recorded
from tagkin.errors import UnreadablePhoto
from tagkin.indexing.report import IndexReport
from tagkin.photos.isolation import Workers
from tagkin.photos.reading import FileReading, read_file
from tagkin.photos.walk import FoundFile, Listing, walk
from tagkin.progress import Progress

# Small enough that a person's decision never waits long for the write lock.
_FILES_PER_TRANSACTION = 200


def scan_folder(
    catalog: Catalog, folder: Path, workers: Workers, report: IndexReport, progress: Progress
) -> None:
    directories = catalog.folders.directories(folder)
    gone: dict[int, Iterable[str]] = {}
    changed: list[tuple[Listing, dict[str, int | None]]] = []
    seen = 0
    for listing in walk(folder, skip=catalog.folder):
        if listing.problem:
            report.warn(Path(listing.path), f"cannot list this folder: {listing.problem}")
            for path in catalog.folders.directories(Path(listing.path)):
                directories.pop(path, None)
            continue
        directory = directories.pop(listing.path, None)
        known = catalog.files.stamps(directory) if directory else {}
        if known != listing.stamps:
            changed.append((listing, changed_names(listing, known)))
            if directory:
                gone[directory] = known.keys() - listing.stamps.keys()
        seen += len(listing.stamps)
        progress("Finding files", seen, 0)
    gone |= {directory: catalog.files.stamps(directory) for directory in directories.values()}

    total = sum(len(names) for _, names in changed)
    files = (listing.found(*file) for listing, names in changed for file in names.items())
    outcomes: Counter[str] = Counter()
    for recorded in record_files(catalog, files, workers, report):
        outcomes[recorded.outcome] += 1
        progress("Reading metadata", outcomes.total(), total)
    report.added, report.copied = outcomes["added"], outcomes["copied"]
    report.moved, report.updated = outcomes["moved"], outcomes["updated"]
    report.unchanged = seen - total + outcomes["unchanged"]
    for directory, names in gone.items():
        if names:
            report.missing += catalog.files.mark_missing(directory, names)
    if report.moved:
        catalog.folders.drop_moved()


def changed_names(listing: Listing, known: dict[str, int]) -> dict[str, int | None]:
    """The names of new and changed files, each with the stamp that the catalog has for it."""
    names = sorted(name for name, stamp in listing.stamps.items() if known.get(name) != stamp)
    return {name: known.get(name) for name in names}


def record_files(
    catalog: Catalog,
    files: Iterable[FoundFile],
    workers: Workers,
    report: IndexReport,
    own_write: bool = False,
) -> Iterator[Recorded]:
    asked, sent = tee(files)
    readings = (
        FileReading(file, problem=str(result)) if isinstance(result, UnreadablePhoto) else result
        for file, result in zip(asked, workers.map(read_file, sent), strict=True)
    )
    for batch in batched(readings, _FILES_PER_TRANSACTION):
        for reading in batch:
            if reading.problem:
                report.warn(reading.file.path, reading.problem)
        yield from catalog.record_files(batch, own_write)
