"""What a catalog holds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PhotoRefs
from tagkin.catalog.photos import Photo
from tagkin.indexing.report import PASSED_OVER, Problem


@dataclass(frozen=True)
class Status:
    catalog: Path
    folders: list[Path]
    photos: int
    """Those with a file that was there at the last index."""
    files: int
    tagged: int
    untagged: int
    keywords: int
    missing: int
    unreadable: int
    vectors: dict[str, int]
    """For each descriptor, how many of the photos it has described."""
    changed_elsewhere: int
    """Photos that other programs have changed since they were first read."""
    conflicts: int
    """Photos with a conflict that waits for a person."""
    passed_over: dict[str, int]
    """What the last index of each folder did not read, by kind."""
    exclusions: list[str]
    """Each pattern, after its folder."""
    being_encoded: bool = False
    """A large `index` is under way or was stopped, so some suggestions are provisional."""


def status(catalog: Catalog, check: bool) -> Status:
    if check:
        catalog.database.check()
    with catalog.snapshot():
        present = catalog.photos.present()
        photos, untagged = int(present.sum()), len(catalog.photos.untagged())
        return Status(
            catalog=catalog.folder,
            folders=catalog.folders.all(),
            photos=photos,
            files=catalog.files.count(),
            tagged=photos - untagged,
            untagged=untagged,
            keywords=len(catalog.tags.counts()),
            missing=len(catalog.photos.missing()),
            unreadable=len(catalog.photos.unreadable()),
            vectors={
                vectors.space.name: int(np.sum(vectors.present & present))
                for vectors in catalog.all_vectors()
            },
            changed_elsewhere=catalog.journal.changed_outside(),
            conflicts=len(catalog.photos.in_conflict()),
            passed_over=_passed_over(catalog),
            exclusions=[
                f"{folder}: {pattern}"
                for folder, patterns in catalog.settings.get("exclusions", {}).items()
                for pattern in patterns
            ],
            being_encoded=any(each.is_being_filled for each in catalog.all_vectors()),
        )


def _passed_over(catalog: Catalog) -> dict[str, int]:
    by_folder, folders = catalog.settings.get(PASSED_OVER, {}), set(catalog.folders.all())
    outermost = (folder for folder in folders if folders.isdisjoint(folder.parents))
    counts = (Counter(by_folder.get(str(folder), {})) for folder in outermost)
    return dict(sum(counts, Counter[str]()).most_common())


def problems(catalog: Catalog) -> list[Problem]:
    photos = catalog.photos.stream(catalog.photos.unreadable())
    found = [(photo.file, photo.problem) for photo in photos] + catalog.files.problems()
    return [Problem(*problem) for problem in sorted(set(found))]


def exported(catalog: Catalog, photos: PhotoRefs | None) -> Iterator[Photo]:
    """Missing photos too, and unreadable ones that have any text."""
    catalog.require_photos()
    store = catalog.photos
    if photos is None:
        ids = [*np.flatnonzero(store.present()).tolist(), *store.missing().tolist()]
    else:
        displaced = set(np.setdiff1d(store.absent(), store.missing()).tolist())
        ids = catalog.locator().ids(photos, missing_too=True)
        ids = [photo for photo in ids if photo not in displaced] or ids
    return (
        photo
        for photo in store.stream(ids)
        if not photo.problem or photo.keywords or photo.caption or photo.title or photo.category
    )
