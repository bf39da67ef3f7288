"""Chooses a decoder by a file's content."""

import os
from contextlib import suppress

from PIL import Image

from tagkin.errors import UnreadablePhoto
from tagkin.photos.containers.heif import overlooked_orientation
from tagkin.photos.containers.kinds import UNKNOWN, kind_of
from tagkin.photos.containers.opening import open_photo
from tagkin.photos.containers.source import Source
from tagkin.photos.formats import RAW_SUFFIXES
from tagkin.photos.pixels import jpeg, plain, raw
from tagkin.photos.pixels.finish import finish, reduction
from tagkin.photos.pixels.limits import COPIED_PIXELS, STREAMED_PIXELS, check_size

_LARGE_PNG_PIXELS = 30_000_000


def _png(source: Source, min_side: int) -> Image.Image:
    width, height, bits = source.unpack(">IIB", 16)
    interlaced = source.read(28, 1)[0]
    check_size((width, height), COPIED_PIXELS if interlaced else STREAMED_PIXELS)
    if bits == 8 and width * height < _LARGE_PNG_PIXELS:
        # Pillow gives up on a damaged or very long text chunk, which libvips passes over.
        with suppress(SyntaxError, ValueError):
            return plain.decode(source, "PNG", min_side)
    from tagkin.photos.pixels import streamed

    factor = reduction((width, height), min_side)
    return streamed.decode(source, "PNG", factor, factor)


def _decode(source: Source, kind: str, min_side: int) -> Image.Image:
    match kind:
        case "JPEG":
            return jpeg.decode(source, min_side)
        case "PNG":
            return _png(source, min_side)
        case "PSD":
            from tagkin.photos.pixels import photoshop

            return photoshop.decode(source, min_side)
        case UNKNOWN.name:
            raise UnreadablePhoto("its content is not a picture in a supported format")
    return plain.decode(source, kind, min_side)


def load_pixels(source: str | os.PathLike[str] | bytes, min_side: int) -> Image.Image:
    """The upright sRGB picture in a file, given by its path or its content.

    Its sides are at least `min_side`, unless the photo is smaller, and it is not much larger.
    """
    suffix = "" if isinstance(source, bytes) else os.path.splitext(source)[1].lower()
    with open_photo(source) as opened:
        kind = kind_of(opened)
        if kind.name == "HEIF":  # libheif applies the turns that the format prescribes
            kind = kind._replace(stated_orientation=overlooked_orientation)
        orientation = kind.orientation(opened)
        if (
            kind.name == "RAW"
            or (kind.name in ("TIFF", UNKNOWN.name) and suffix in RAW_SUFFIXES)
            or (kind.name == "TIFF" and raw.is_raw_tiff(opened))
        ):
            image, orientation = raw.decode(opened, min_side, orientation)
        elif kind.name == "TIFF":
            from tagkin.photos.pixels import tiff

            image, orientation = tiff.decode(opened, min_side, orientation)
        else:
            image = _decode(opened, kind.name, min_side)
        return finish(image, min_side, orientation)
