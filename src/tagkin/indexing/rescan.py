"""Reading single files again, as writing metadata does before and after its work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from tagkin.catalog.catalog import Catalog
from tagkin.indexing.report import IndexReport
from tagkin.indexing.scan import changed_names, record_files
from tagkin.photos.isolation import Workers
from tagkin.photos.walk import FoundFile, list_directory


def rescan_files(catalog: Catalog, paths: Iterable[Path], own_write: bool = False) -> IndexReport:
    """Store what has changed in these catalogued files and their sidecars.

    Changes are merged as another program's edits, unless `own_write` says that they are tagkin's.
    """
    report = IndexReport()
    with Workers() as workers:
        changed = _changed_files(catalog, paths)
        report.updated = sum(1 for _ in record_files(catalog, changed, workers, report, own_write))
    return report


def _changed_files(catalog: Catalog, paths: Iterable[Path]) -> Iterator[FoundFile]:
    wanted: dict[Path, set[str]] = defaultdict(set)
    for path in paths:
        wanted[path.parent].add(path.name)
    for parent, names in wanted.items():
        listing = list_directory(str(parent))
        directory = catalog.folders.directories(parent).get(str(parent))
        known = catalog.files.stamps(directory) if directory else {}
        for name, last_stamp in changed_names(listing, known).items():
            if name in names:
                yield listing.found(name, last_stamp)
