"""One run of indexing, from a folder to stored vectors."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PathText
from tagkin.catalog.vectors_asked import Asked
from tagkin.descriptors import registry
from tagkin.descriptors.siglip2 import Siglip2
from tagkin.errors import TagkinError
from tagkin.indexing.describe import decoder_count, describe_files
from tagkin.indexing.encode import Describer, Encoding
from tagkin.indexing.recording import Recorder
from tagkin.indexing.report import IndexReport
from tagkin.indexing.retouched import inherit
from tagkin.indexing.scan import scan_folder
from tagkin.indexing.table import apply_table
from tagkin.indexing.thumbnails import ManySmallThumbnails
from tagkin.photos.isolation import Workers
from tagkin.progress import Progress
from tagkin.tables import read_photo_table

_log = logging.getLogger(__name__)


def index_folder(
    catalog: Catalog,
    named: PathText,
    *,
    table: Path | None,
    columns: Mapping[str, str] | None,
    descriptors: str | Iterable[str] | None,
    settings: Mapping[str, str],
    device: str,
    cluster: str | None,
    retry: bool,
    thumbnails: bool,
    progress: Progress,
    before_reading: Callable[[Path], None],
    after_reading: Callable[[], None],
    chores: Iterator[object],
) -> IndexReport:
    """`before_reading` gets the folder once all is checked. `after_reading` is called when all
    text is stored, before the long work on pixels. Steps of `chores` are taken during that."""
    catalog.require_writable()
    folder = _checked_folder(named)
    rows = read_photo_table(table, columns) if table else []
    names = _descriptor_names(catalog, descriptors, settings)
    loaded = [registry.load(name, catalog.folder, device, settings) for name in names]
    for descriptor in loaded:
        if isinstance(descriptor, Siglip2) and not cluster:
            descriptor.check()
    report, recorder = IndexReport(), Recorder(catalog)
    with ExitStack() as stack:
        workers = stack.enter_context(Workers(decoder_count(device)))
        describe: Describer = partial(describe_files, workers=workers)
        if cluster:
            from tagkin.indexing.cluster import cluster_describer

            describe = stack.enter_context(cluster_describer(cluster))
        before_reading(folder)
        asked = stack.enter_context(closing(Asked(catalog)))
        catalog.folders.add(folder)
        if names != catalog.settings.get("descriptors"):
            catalog.settings.set("descriptors", names)
        if retry:
            catalog.files.retry_problems()
        scan_folder(recorder, catalog, folder, workers, report, progress)
        if table:
            apply_table(catalog, folder, table, rows, report, progress)
        after_reading()
        with _only_encoder(catalog):
            if retry:
                catalog.photos.set_problem(catalog.photos.unreadable(), "")
            kept = ManySmallThumbnails(catalog) if thumbnails else None
            Encoding(catalog, describe, workers, report, progress, asked, kept, chores).run(loaded)
            inherit(catalog, recorder.outside, report)
    if registry.DEFAULT in names and report.encoded:
        from tagkin.models.text import prepare

        prepare()  # So that the first search does not have to.
    report.changed_elsewhere, report.entry = len(recorder.outside.photos), recorder.outside.entry
    report.conflicts = len(catalog.photos.in_conflict())
    return report


def _checked_folder(named: PathText) -> Path:
    if not os.fspath(named):
        raise TagkinError("An empty path names no folder. For the working folder, write `.`.")
    folder = Path(named).expanduser()
    if folder.is_file():
        raise TagkinError(f"{folder} is a file. Name the folder that holds the photos.")
    if not folder.is_dir():
        raise TagkinError(
            f"There is no folder {folder}. If it is on a drive, plug that in: nothing was changed."
        )
    return folder.resolve()


def _descriptor_names(
    catalog: Catalog, asked: str | Iterable[str] | None, settings: Mapping[str, str]
) -> list[str]:
    """Those asked for, or else those that the catalog has, or else the default."""
    if asked is not None:
        names = registry.expand_names(asked)
    else:
        stored = [vectors.space.name for vectors in catalog.all_vectors()]
        names = sorted({*stored, *catalog.settings.get("descriptors", [registry.DEFAULT])})
    for key in settings:
        if not key.startswith("scspm.") or "scspm" not in names:
            raise TagkinError(f"No chosen descriptor has a setting {key!r}; only scspm has any.")
    return names


@contextmanager
def _only_encoder(catalog: Catalog) -> Iterator[None]:
    """Two runs on one catalog take turns, so that neither repeats the other's work."""
    from filelock import FileLock, Timeout

    lock = FileLock(catalog.folder / "catalog.encoding.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _log.warning("Another tagkin is encoding photos for this catalog. Waiting for it.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
