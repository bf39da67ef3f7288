"""Tells a file's format from its first bytes."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tagkin.photos.containers import chunked, heif, jpeg, tiff
from tagkin.photos.containers.source import Source
from tagkin.photos.metadata.jpeg import SIGNATURE as JPEG_SIGNATURE
from tagkin.photos.metadata.limits import BrokenBlock
from tagkin.photos.metadata.png import SIGNATURE as PNG_SIGNATURE
from tagkin.photos.metadata.tiff import SIGNATURES as TIFF_SIGNATURES


def whole_file(source: Source) -> Iterator[bytes]:
    return source.chunks(0, source.size)


class Kind(NamedTuple):
    name: str
    signature: bytes
    picture: Callable[[Source], Iterator[bytes]] = whole_file
    stated_orientation: Callable[[Source], int] = lambda _: 1

    def orientation(self, source: Source) -> int:
        """The Exif orientation, 1 to 8. Damaged metadata leaves a picture as it is stored."""
        try:
            stated = self.stated_orientation(source)
        except BrokenBlock:
            return 1
        return stated if 1 <= stated <= 8 else 1


_KINDS = (
    Kind("JPEG", JPEG_SIGNATURE, jpeg.picture, jpeg.orientation),
    Kind("PNG", PNG_SIGNATURE, chunked.png_picture, chunked.png_orientation),
    Kind("TIFF", b"|".join(map(re.escape, TIFF_SIGNATURES)), tiff.picture, tiff.orientation),
    Kind("RAW", b"|".join(tiff.RAW_SIGNATURES), tiff.picture, tiff.orientation),
    Kind("RAW", b"....ftyp" + heif.CANON_BRAND, heif.picture, heif.orientation),
    Kind("RAW", b"FUJIFILM", chunked.raf_picture, chunked.raf_orientation),
    Kind("RAW", b"II....HEAPCCDR|\0MRM|FOVb"),
    Kind("AVIF", b"....ftyp(....){0,8}avi[fs]", heif.picture, heif.orientation),
    Kind("HEIF", b"....ftyp(he[iv][cxms]|m[is]f1)", heif.picture, heif.orientation),
    Kind("WEBP", b"RIFF....WEBP", chunked.webp_picture, chunked.webp_orientation),
    Kind("GIF", b"GIF8[79]a", chunked.gif_picture),
    Kind("PSD", b"8BPS", chunked.psd_picture),
    Kind("BMP", b"BM"),
    Kind("JPEG2000", b"\0\0\0\x0cjP  |\xffO\xffQ"),
)
UNKNOWN = Kind("unknown", b"")


def kind_of(source: Source) -> Kind:
    start = source.peek(0, 48)
    return next((kind for kind in _KINDS if re.match(kind.signature, start, re.DOTALL)), UNKNOWN)
