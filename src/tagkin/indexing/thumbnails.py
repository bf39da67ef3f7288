"""Pictures of photos for a screen."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.photos import Photo
from tagkin.derived import replacing
from tagkin.errors import UnreadablePhoto
from tagkin.photos.thumbnails import (
    Size,
    file_version,
    render,
    stored_path,
    stored_photos,
    stored_versions,
)

if TYPE_CHECKING:
    from tagkin.photos.isolation import Workers

_TIMEOUT_SECONDS = 60.0
_LARGE_KEPT = 32
_END_OF_JPEG = b"\xff\xd9"


class Thumbnail(NamedTuple):
    jpeg: bytes
    version: str
    """Changes whenever the file does."""


def reachable(photo: Photo) -> tuple[Path, str | None]:
    """The first of a photo's files that is there, and its version; or the main one and None."""
    versions = ((file, file_version(file)) for file in photo.files if photo.present)
    return next((each for each in versions if each[1]), (photo.file, None))


class SmallThumbnails:
    """Those that the catalog keeps: one for each photo."""

    def __init__(self, catalog: Catalog) -> None:
        self._folder = catalog.derived("thumbnails")

    def path(self, photo: Photo, version: str) -> Path:
        return stored_path(self._folder, photo.id, f"{_tag(photo)}-{version}")

    def read(self, photo: Photo, version: str | None) -> Thumbnail | None:
        """Of this version of its file, or with None of any."""
        if version:
            paths = [self.path(photo, version)]
        else:
            paths = stored_versions(self._folder, photo.id, _tag(photo))
        for path in paths:
            with suppress(OSError):
                if (jpeg := path.read_bytes()).endswith(_END_OF_JPEG):  # Else the power failed.
                    return Thumbnail(jpeg, version or path.stem)
        return None

    def keep(self, photo: int, path: Path, jpeg: bytes) -> None:
        with suppress(OSError):  # A full disk should not hide the photo.
            earlier = stored_versions(self._folder, photo) if self._may_have(photo) else []
            with replacing(path, sync=False) as draft:
                draft.write(jpeg)
            for stale in set(earlier) - {path}:
                stale.unlink(missing_ok=True)

    def _may_have(self, photo: int) -> bool:
        return True


class ManySmallThumbnails(SmallThumbnails):
    """For indexing, which would spend more on looking for earlier ones than on making them."""

    def _may_have(self, photo: int) -> bool:
        return photo in self._at_first

    @cached_property
    def _at_first(self) -> set[int]:
        return stored_photos(self._folder)


class Thumbnails:
    """Decodes in other processes, so that a bad file cannot crash this one. Thread-safe."""

    def __init__(self, small: SmallThumbnails, workers: "Workers") -> None:
        self._small = small
        self._workers = workers
        # Large ones stay in memory: on disk they would take a gigabyte for 2,000 photos.
        self._large = lru_cache(_LARGE_KEPT)(lambda file, version: self.render(file, "large"))

    def of_photo(self, photo: Photo, size: Size) -> Thumbnail:
        """A photo whose files are out of reach keeps the small thumbnail that it has."""
        if photo.problem:
            raise UnreadablePhoto(photo.problem)
        file, version = reachable(photo)
        if (size == "small" or not version) and (kept := self._small.read(photo, version)):
            return kept
        if not version:
            raise UnreadablePhoto("its file is not where it was; is its drive plugged in?")
        jpeg = self._large(file, version) if size == "large" else self.render(file, size)
        if size == "small":
            self._small.keep(photo.id, self._small.path(photo, version), jpeg)
        return Thumbnail(jpeg, version)

    def render(self, source: Path | bytes, size: Size) -> bytes:
        """A JPEG of any photo file, or of a file's content. Nothing is kept."""
        (result,) = self._workers.map(partial(render, size), [source])
        if isinstance(result, UnreadablePhoto):
            raise result
        return result


def _tag(photo: Photo) -> str:
    """After a backup is restored, an id can come to be another picture's."""
    return f"{zlib.crc32(photo.picture):x}"


@contextmanager
def open_thumbnails(catalog: Catalog) -> Iterator[Thumbnails]:
    from tagkin.photos.isolation import Workers

    with Workers(timeout=_TIMEOUT_SECONDS) as workers:
        yield Thumbnails(SmallThumbnails(catalog), workers)
