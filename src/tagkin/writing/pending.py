"""What is waiting to be written."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.pending import FileState, Pending
from tagkin.photos.metadata.sidecars import folded_stem
from tagkin.writing.needs import Need, need_of
from tagkin.writing.results import FileChange, WriteOptions
from tagkin.writing.targets import Targets

_PHOTOS_PER_QUERY = 2000


@dataclass
class Selection:
    """Photos and which of their copies: naming one file or folder leaves those elsewhere alone."""

    photos: set[int] = field(default_factory=set)
    _whole: set[int] = field(default_factory=set)
    _folders: list[str] = field(default_factory=list)
    _stems: set[tuple[str, str]] = field(default_factory=set)

    def add_photo(self, photo: int) -> None:
        self.photos.add(photo)
        self._whole.add(photo)

    def add_file(self, photo: int, file: Path) -> None:
        self.photos.add(photo)
        self._stems.add((str(file.parent), folded_stem(file.name)))

    def add_folder(self, photos: Iterable[int], folder: Path) -> None:
        self.photos.update(photos)
        self._folders.append(os.path.join(folder, ""))

    def covers(self, state: FileState) -> bool:
        return (
            state.photo in self._whole
            or (state.folder, folded_stem(state.name)) in self._stems
            or (state.folder + os.sep).startswith(tuple(self._folders))
        )


def candidates(catalog: Catalog, selection: Selection | None, options: WriteOptions) -> list[int]:
    photos = selection.photos if selection else range(catalog.slots())
    return Pending(catalog.database).changed(options.tables, photos)


def needs(
    catalog: Catalog, photos: Iterable[int], selection: Selection | None, options: WriteOptions
) -> Iterator[Need]:
    for batch in batched(photos, _PHOTOS_PER_QUERY):
        for state in Pending(catalog.database).states(batch):
            if (selection is None or selection.covers(state)) and (need := need_of(state, options)):
                yield need


def pending_photos(catalog: Catalog, selection: Selection, options: WriteOptions) -> list[int]:
    found = needs(catalog, candidates(catalog, selection, options), selection, options)
    return list(dict.fromkeys(need.state.photo for need in found))


class Backlog:
    """All pending photos. Asked again, it looks only at those that have changed since."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: dict[WriteOptions, tuple[int, set[int]]] = {}

    def photos(self, options: WriteOptions) -> list[int]:
        with self._catalog.snapshot():
            revision, photos = self._known.get(options, (-1, set()))
            stale = self._catalog.changed_since(revision).tolist()
            changed = Pending(self._catalog.database).changed(options.tables, stale)
            found = {need.state.photo for need in needs(self._catalog, changed, None, options)}
            photos = photos.difference(stale) | found
            self._known[options] = self._catalog.revision(), photos
        return sorted(photos)


def pending_changes(
    catalog: Catalog, selection: Selection | None, options: WriteOptions
) -> list[FileChange]:
    failures = Pending(catalog.database).failures()
    found = needs(catalog, candidates(catalog, selection, options), selection, options)
    changes = []
    for target in Targets(catalog).of(found):
        change = target.expected()
        if reason := failures.get((target.need.state.id, change.target.name)):
            change = replace(change, outcome="failed", reason=reason)
        changes.append(change)
    return changes
