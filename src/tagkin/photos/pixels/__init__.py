"""Decodes no more of a photo than is needed, with the decoder that its content calls for."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

from PIL import Image

from tagkin.errors import UnreadablePhoto
from tagkin.photos.formats import RAW_SUFFIXES, is_video
from tagkin.photos.formats.kinds import UNKNOWN, kind_of
from tagkin.photos.formats.raw import is_raw_tiff
from tagkin.photos.pixels import plain
from tagkin.photos.pixels.finish import finish
from tagkin.photos.source import open_photo

# Each costs as much to encode as a photo. Not fitted.
_FRAMES = 4


def _decoder(name: str, function: str = "decode") -> Any:
    """Imported on first use, since some load large libraries."""
    return getattr(import_module(f"tagkin.photos.formats.{name.lower()}.decode"), function)


def load_frames(source: Path | bytes, min_side: int) -> list[Image.Image]:
    """As `load_pixels`, but a few pictures from all through a video."""
    if isinstance(source, bytes) or is_video(source.name):
        with open_photo(source) as opened:
            if kind_of(opened).name == "VIDEO":
                return _decoder("video", "frames")(opened, min_side, _FRAMES)
    return [load_pixels(source, min_side)]


def load_pixels(source: str | os.PathLike[str] | bytes, min_side: int) -> Image.Image:
    """The upright sRGB picture in a file, given by its path or its content.

    Its sides are at least `min_side`, unless the photo is smaller, and it is not much larger.
    """
    suffix = "" if isinstance(source, bytes) else os.path.splitext(source)[1].lower()
    with open_photo(source) as opened:
        kind = kind_of(opened)
        orientation = kind.orientation(opened)
        name = kind.name
        if (name in ("TIFF", UNKNOWN.name) and suffix in RAW_SUFFIXES) or (
            name == "TIFF" and is_raw_tiff(opened)
        ):
            name = "RAW"
        if name in ("RAW", "TIFF"):
            image, orientation = _decoder(name)(opened, min_side, orientation)
        elif name == "HEIF":
            image, orientation = _decoder(name)(opened, min_side)
        elif name in ("JPEG", "JXL", "PNG", "PSD"):
            image = _decoder(name)(opened, min_side)
        elif name == "VIDEO":
            (image,) = _decoder(name, "frames")(opened, min_side, 1)
            orientation = 1  # Frames come upright.
        elif name == UNKNOWN.name:
            raise UnreadablePhoto("its content is not a picture in a supported format")
        else:
            image = plain.decode(opened, name, min_side)
        return finish(image, min_side, orientation)
