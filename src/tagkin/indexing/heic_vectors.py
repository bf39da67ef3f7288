"""Vectors that earlier releases made from a HEIC's thumbnail. Each serves until it is replaced."""

import numpy as np

from tagkin.catalog.catalog import Catalog

_SETTING = "photos encoded by a HEIC thumbnail"
_SUFFIXES = (".heic", ".heif", ".hif")


def made_from_thumbnails(catalog: Catalog) -> list[int]:
    """The first call notes them, so it must come before this release stores any vector."""
    if (ids := catalog.settings.get(_SETTING)) is None:
        encoded = (np.flatnonzero(each.present).tolist() for each in catalog.all_vectors())
        photos = catalog.photos.stream(sorted(set[int]().union(*encoded)))
        ids = [photo.id for photo in photos if photo.file.suffix.lower() in _SUFFIXES]
        catalog.settings.set(_SETTING, ids)
    return ids


def note_made_again(catalog: Catalog, ids: set[int]) -> None:
    catalog.settings.set(_SETTING, [id for id in made_from_thumbnails(catalog) if id not in ids])
