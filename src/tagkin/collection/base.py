"""What every group of `Collection` verbs shares."""

import os
from collections.abc import Iterable

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import NotIndexed

PhotoRef = int | str | os.PathLike[str]
"""A photo's id, or a path that is absolute or relative to the working or an indexed folder."""
Photos = PhotoRef | Iterable[PhotoRef]


def listed(photos: Photos) -> list[PhotoRef]:
    return [photos] if isinstance(photos, int | str | os.PathLike) else list(photos)


class Verbs:
    catalog: Catalog

    def _ids(self, photos: Photos) -> list[int]:
        """The ids of these photos, each once. A folder stands for all that it holds."""
        self.catalog.require_photos()
        locator = self.catalog.locator()
        ids: list[int] = []
        for photo in listed(photos):
            ids += locator.photos([photo]) if isinstance(photo, str | os.PathLike) else [int(photo)]
        if unknown := self.catalog.photos.unknown(ids):
            raise NotIndexed(f"The catalog has no photo number {unknown[0]}.")
        return list(dict.fromkeys(ids))

    def _id(self, photo: PhotoRef) -> int:
        if isinstance(photo, str | os.PathLike):
            self.catalog.require_photos()
            return self.catalog.locator().photo(photo)
        return self._ids([photo])[0]
