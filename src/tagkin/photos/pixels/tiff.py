"""TIFF files."""

from PIL import Image

from tagkin.errors import UnreadablePhoto
from tagkin.photos.containers import tiff
from tagkin.photos.containers.source import Malformed, Source
from tagkin.photos.pixels import streamed
from tagkin.photos.pixels.finish import reduction
from tagkin.photos.pixels.limits import STREAMED_PIXELS, check_size
from tagkin.photos.pixels.strips import thinned

_EXTRA_SAMPLES = 338
_MOST_SAMPLES = 16


def decode(source: Source, min_side: int) -> Image.Image:
    """The first page, as it is stored."""
    page = next(tiff.pages(source), None)
    if page is None:
        raise Malformed("it is truncated")
    check_size(page.size, STREAMED_PIXELS)
    if page.number(tiff.SAMPLES) > _MOST_SAMPLES:
        raise UnreadablePhoto(f"it has more than {_MOST_SAMPLES} channels")
    factor = reduction(page.size, min_side)
    height = max(1, page.size[1] // factor)
    # Scanners keep infrared, and Photoshop selections, in channels of no stated meaning.
    alpha = page.number(_EXTRA_SAMPLES, 2) != 0
    if thin := thinned(source, page, height):
        return streamed.decode(thin[0], "TIFF", factor, thin[1] // height, alpha)
    return streamed.decode(source, "TIFF", factor, factor, alpha)
