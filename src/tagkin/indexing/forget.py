"""Taking photos out of the catalog."""

import os
from collections.abc import Sequence

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PathText
from tagkin.catalog.photos import Photo
from tagkin.errors import TagkinError
from tagkin.photos.thumbnails import discard
from tagkin.search.refresh import refresh_words


def forget(
    catalog: Catalog,
    ids: Sequence[int] | None,
    named: Sequence[int | PathText],
    missing: bool,
    dry_run: bool,
) -> list[Photo]:
    """Forget those of the photos `ids` that have no file beyond what was `named`."""
    if ids is None and not missing:
        raise TagkinError("Name the photos or folders to forget, or ask for the missing ones.")
    locator = catalog.locator()
    paths = {
        locator.folder(path) or locator.file(path)[1]
        for path in named
        if isinstance(path, str | os.PathLike)
    }
    whole = {photo for photo in named if not isinstance(photo, str | os.PathLike)}
    forgotten = []
    with catalog.transaction():
        for photo in catalog.photos.get(catalog.photos.absent() if ids is None else ids):
            files = [file for file in photo.files if not paths.isdisjoint([file, *file.parents])]
            if missing and photo.present:
                continue
            if ids is None or photo.id in whole or len(files) == len(photo.files):
                forgotten.append(photo)
            elif not dry_run:
                catalog.files.drop(photo.id, files)
        if not dry_run:
            catalog.forget([photo.id for photo in forgotten])
            discard(catalog.derived("thumbnails"), (photo.id for photo in forgotten))
    if not dry_run:
        refresh_words(catalog)
    return forgotten
