"""JPEG renditions of photos for a screen, and where the small ones are kept."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tagkin.photos.change_time import change_time

if TYPE_CHECKING:
    from PIL.Image import Image

Size = Literal["small", "large", "full"]

SMALLEST_SIDE = 224
"""Pixels that were decoded for less are too few for a small thumbnail."""

# The shorter side, and the most that the longer one may have. Browsers refuse more than "full".
_SIDES = {"small": (360, 1080), "large": (1400, 3200), "full": (9000, 16000)}
_QUALITY = {"small": 78, "large": 86, "full": 92}
_PHOTOS_PER_FOLDER = 1000


def render(size: Size, source: Path | bytes) -> bytes:
    """An upright sRGB JPEG without metadata, never larger than the photo."""
    from tagkin.photos.pixels import load_pixels

    return as_jpeg(size, load_pixels(source, _SIDES[size][0]))


def as_jpeg(size: Size, image: "Image") -> bytes:
    """It shrinks `image` in place."""
    from PIL.Image import Resampling

    short, long = _SIDES[size]
    box = (long, short) if image.width >= image.height else (short, long)
    image.thumbnail(box, Resampling.HAMMING if size == "small" else Resampling.BICUBIC)
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=_QUALITY[size], subsampling=0 if size == "full" else 2)
    return stream.getvalue()


def file_version(file: Path) -> str | None:
    """Changes whenever the file does. None if that is out of reach."""
    try:
        status = file.stat()
    except OSError:
        return None
    return f"{status.st_size:x}.{status.st_mtime_ns:x}.{change_time(file, status):x}"


def stored_path(folder: Path, photo: int, version: str) -> Path:
    return folder / str(photo // _PHOTOS_PER_FOLDER) / f"{photo}-{version}.jpg"


def stored_versions(folder: Path, photo: int, start: str = "") -> list[Path]:
    pattern = stored_path(folder, photo, f"{start}*")
    return list(pattern.parent.glob(pattern.name))


def stored_photos(folder: Path) -> set[int]:
    """The ids of all photos that have a thumbnail."""
    names = (name.partition("-")[0] for _, _, its in os.walk(folder) for name in its)
    return {int(name) for name in names if name.isdecimal()}


def discard(folder: Path, photos: Iterable[int]) -> None:
    """Delete all that is kept of these photos, and what a killed run left of any."""
    names = {str(photo) for photo in photos}
    for path in folder.glob("*/*"):
        if path.name.partition("-")[0] in names or path.suffix != ".jpg":
            path.unlink(missing_ok=True)
