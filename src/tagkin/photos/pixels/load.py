"""Chooses a decoder by a file's content."""

from os import PathLike

from PIL import Image

from tagkin.photos.containers.kinds import kind_of
from tagkin.photos.containers.opening import open_photo
from tagkin.photos.pixels.finish import finish


def load_pixels(source: str | PathLike[str] | bytes, min_side: int) -> Image.Image:
    """The upright sRGB picture, with sides of at least `min_side` unless the photo is smaller."""
    with open_photo(source) as opened:
        kind = kind_of(opened)
        orientation = kind.orientation(opened) if kind.name in ("JPEG", "PNG", "WEBP") else 1
        image = Image.open(opened.file)
        image.draft(None, (min_side, min_side))
        return finish(image, min_side, orientation)
