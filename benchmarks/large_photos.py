"""Makes 24-megapixel photos that cost as much to decode as a camera's."""

import io
import struct
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from benchmarks.common import DATA

SIZE = (6000, 4000)
_PREVIEW_SIZE = (1616, 1080)
_TILE = 1000


@cache
def _grain() -> Image.Image:
    """Fine texture and sensor noise, which is where a camera's bytes go."""
    noise = np.random.default_rng(0).normal(0, 1, (_TILE, _TILE, 4))
    values = 128 + 9 * noise[..., :1] + 6 * noise[..., 1:]
    tile = Image.fromarray(values.clip(0, 255).astype(np.uint8))
    tile = tile.filter(ImageFilter.GaussianBlur(0.5))
    grain = Image.new("RGB", SIZE)
    for x in range(0, SIZE[0], _TILE):
        for y in range(0, SIZE[1], _TILE):
            grain.paste(tile, (x, y))
    return grain


def large_picture(number: int) -> Image.Image:
    """A Flickr photo, enlarged, with grain."""
    photos = sorted((DATA / "flickr" / "tune" / "photos").iterdir())
    enlarged = Image.open(photos[number]).convert("RGB").resize(SIZE, Image.Resampling.BILINEAR)
    return ImageChops.add(enlarged, _grain(), offset=-128)


def _jpeg(picture: Image.Image, **options: object) -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "JPEG", subsampling="4:2:2", **options)
    return stream.getvalue()


def _with_preview(main: bytes, preview: bytes) -> bytes:
    """As cameras do it: a Multi-Picture Format index, and the preview after the main picture."""
    index = b"MM\0*" + struct.pack(">IH", 8, 3)
    index += struct.pack(">HHI4s", 0xB000, 7, 4, b"0100") + struct.pack(">HHII", 0xB001, 4, 1, 2)
    index += struct.pack(">HHIII", 0xB002, 7, 32, 50, 0)
    total = len(main) + 8 + len(index) + 32
    index += struct.pack(">IIIHH", 0xA0030000, total, 0, 2, 0)
    index += struct.pack(">IIIHH", 0x40010002, len(preview), total - 10, 0, 0)
    segment = b"\xff\xe2" + struct.pack(">H", 6 + len(index)) + b"MPF\0" + index
    return main[:2] + segment + main[2:] + preview


def make_large_photos(folder: Path, count: int, previews: bool, **options: object) -> list[Path]:
    """Different JPEGs of about 11 MB each. Those already in `folder` are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"large-{number:04}.jpg" for number in range(count)]
    for number, path in enumerate(paths):
        if not path.exists():
            picture = large_picture(number)
            content = _jpeg(picture, quality=95, **options)
            if previews:
                preview = picture.resize(_PREVIEW_SIZE, reducing_gap=1)
                content = _with_preview(content, _jpeg(preview, quality=90))
            path.write_bytes(content)
    return paths
