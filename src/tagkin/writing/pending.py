"""What is waiting to be written."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.record import EDITED, EDITED_BY_TABLES
from tagkin.editing.conflicts import in_conflict
from tagkin.writing.completion import may_lack, unfinished
from tagkin.writing.needs import Need, Otherwise, needs_of
from tagkin.writing.preparing import prepare_all
from tagkin.writing.results import FileChange, WriteOptions
from tagkin.writing.targets import Target, Targets


def candidates(catalog: Catalog, photos: list[int] | None, options: WriteOptions) -> list[int]:
    """The photos of which the catalog may know more than their files."""
    return catalog.photos.edited(EDITED_BY_TABLES if options.tables else EDITED, photos)


def needs(
    catalog: Catalog,
    photos: Iterable[int],
    options: WriteOptions,
    otherwise: Otherwise | None = None,
) -> Iterator[Need]:
    for record in catalog.records.stream(photos):
        yield from needs_of(record, options, otherwise)


def held_back(catalog: Catalog, photos: list[int] | None) -> list[FileChange]:
    """What waits for something else: a conflict, with both sides, or a changed picture."""
    conflicts = [
        FileChange(
            photo.id,
            photo.file,
            photo.file,
            embedded=False,
            outcome="skipped",
            reason="a conflict: " + "; ".join(map(str, photo.conflicts)),
            conflicts=photo.conflicts,
        )
        for photo in catalog.photos.stream(in_conflict(catalog, photos))
    ]
    return conflicts + repainted(catalog, photos)


def repainted(catalog: Catalog, named: list[int] | None) -> list[FileChange]:
    """Files with new pixels, of which only indexing can tell whether the decisions still hold."""
    reason = "its picture has changed; run `tagkin index`, then write again"
    wanted = None if named is None else set(named)
    return [
        FileChange(photo, earlier.path, earlier.path, False, outcome="failed", reason=reason)
        for photo, file in catalog.photos.replacements()
        if (earlier := catalog.files.get(file))
        and (wanted is None or wanted & {photo, earlier.photo})
        and catalog.records.get(earlier.photo).edited
    ]


def pending_changes(
    catalog: Catalog, among: list[int] | None, options: WriteOptions
) -> list[FileChange]:
    failures, changes = catalog.writes.failures(), held_back(catalog, among)
    charsets = catalog.settings.get("charsets", {})
    otherwise = partial(unfinished, options, charsets)
    found = needs(catalog, candidates(catalog, among, options), options, otherwise)
    for target in Targets(catalog, options).of(found):
        if change := _foreseen(target, charsets):
            if reason := failures.get((target.need.file.id, change.target.name)):
                change = replace(change, outcome="failed", reason=reason)
            changes.append(change)
    return changes


def behind(catalog: Catalog, photos: Iterable[int], targets: Targets) -> Iterator[int]:
    """Those that a write would change. A photo's files are opened only if the catalog sees none."""
    options, charsets = targets.options, catalog.settings.get("charsets", {})
    agreeing: list[Need] = []

    def set_aside(need: Need) -> Need | None:
        agreeing.append(need)
        return need if need.in_file else None

    for record in catalog.records.stream(photos):
        agreeing.clear()
        doubtful = filter(None, (unfinished(options, charsets, need) for need in agreeing))
        if any(needs_of(record, options, set_aside)) or any(
            _foreseen(target, charsets) for target in targets.of(doubtful)
        ):
            yield record.id


def _foreseen(target: Target, charsets: Mapping[str, str]) -> FileChange | None:
    """By the catalog, unless only the file can tell whether it is refreshed or completed."""
    change = target.expected()
    seems_same = change.outcome == "skipped" and not change.reason
    if seems_same or (not change.embedded and may_lack(change.target, target.need)):
        for job in prepare_all([target], charsets):
            if job.change.outcome == "pending":
                return job.change
    return None if seems_same else change
