"""The pixels of a HEIC file.

Its thumbnail is not used: it is so compressed that suggestions are worse. Phones store a picture
as a grid of tiles, which FFmpeg decodes twice as fast as libheif, and which can be shrunk before
their colours are converted.
"""

import struct
from contextlib import suppress

import av
from av.video.reformatter import Colorspace, Interpolation, VideoReformatter
from PIL import Image

from tagkin.photos.formats import heif
from tagkin.photos.pixels import plain
from tagkin.photos.pixels.limits import COPIED_PIXELS, check_size
from tagkin.photos.source import BrokenBlock, Source

# Shrinking by at least this hides the blocks that the loop filter would smooth.
_LEAST_FACTOR, _MOST_FACTOR = 4, 16
_OPTIONS = {"skip_loop_filter": "all", "err_detect": "explode", "max_pixels": str(1 << 24)}
# By ITU-T H.273's number, of which 2 is "unspecified".
_MATRICES = {1: Colorspace.ITU709} | dict.fromkeys((2, 5, 6), Colorspace.ITU601)
_FULL_RANGE = 2
_EXACT_MEANS = Interpolation.AREA | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class _Unsuited(Exception):
    """libheif must decode the file, or say what is wrong with it."""


def decode(source: Source, min_side: int) -> tuple[Image.Image, int]:
    """The picture, and the orientation that is still to be applied."""
    with suppress(_Unsuited, BrokenBlock, av.FFmpegError, KeyError, struct.error):
        if grid := heif.tile_grid(source):
            return _from_tiles(grid, min_side), heif.orientation(source)
    image = plain.decode(source, "HEIF", min_side)
    with suppress(BrokenBlock):  # libheif has applied the turns that the format prescribes.
        return image, heif.overlooked_orientation(source)
    return image, 1


def _from_tiles(grid: heif.Grid, min_side: int) -> Image.Image:
    check_size(grid.size, COPIED_PIXELS)
    factor = min(1 << max(min(grid.size) // min_side, 1).bit_length() - 1, _MOST_FACTOR)
    if 2 * min(grid.size) < 3 * min_side * factor:  # The caller's filter needs some room.
        factor //= 2
    if factor < _LEAST_FACTOR:
        raise _Unsuited
    decoder = av.CodecContext.create("hevc", "r")
    decoder.extradata, decoder.thread_count, decoder.options = grid.configuration, 1, {**_OPTIONS}
    packets = [*map(av.Packet, grid.tiles), None]
    frames = (frame for packet in packets for frame in decoder.decode(packet))
    whole = Image.new("RGB", (grid.size[0] // factor, grid.size[1] // factor))
    converter, rows, count = VideoReformatter(), len(grid.tiles) // grid.columns, 0
    for count, frame in enumerate(frames, 1):
        is_covered = frame.width * grid.columns >= grid.size[0]
        is_covered &= frame.height * rows >= grid.size[1]
        if frame.width % factor or frame.height % factor or not is_covered:
            raise _Unsuited
        matrix, is_full = grid.coding or (frame.colorspace, frame.color_range == _FULL_RANGE)
        width, height = frame.width // factor, frame.height // factor
        tile = converter.reformat(
            frame,
            width,
            height,
            "rgb24",
            src_colorspace=_MATRICES[matrix],
            src_color_range=1 + is_full,
            interpolation=_EXACT_MEANS,
        )
        row, column = divmod(count - 1, grid.columns)
        whole.paste(Image.fromarray(tile.to_ndarray()), (column * width, row * height))
    if count != len(grid.tiles):
        raise _Unsuited
    whole.info["icc_profile"] = grid.profile
    return whole
