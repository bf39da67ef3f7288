"""The pictures in a TIFF file, and in the many RAW formats that are built on TIFF."""

import io
from collections.abc import Iterator

from tagkin.photos.containers.source import Malformed, Source
from tagkin.photos.metadata.tiff import Directory, Tiff

SUBFILE_TYPE, WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC = 254, 256, 257, 258, 259, 262
STRIP_OFFSETS, ORIENTATION, SAMPLES, STRIP_ROWS, STRIP_BYTES = 273, 274, 277, 278, 279
PLANAR, PALETTE, TILE_OFFSETS, TILE_BYTES = 284, 320, 324, 325
JPEG_OFFSET, JPEG_BYTES = 513, 514
_PANASONIC_RAW_OFFSET = 280
_DESCRIBE_PIXELS = (WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC, PALETTE)

PANASONIC = b"IIU\0"
RAW_SIGNATURES = (b"IIRO", b"IIRS", b"MMOR", PANASONIC)


class Page:
    """One directory's tags, by number."""

    def __init__(self, tiff: Tiff, directory: Directory | None = None) -> None:
        self.tiff = tiff
        self.directory = directory or tiff.directory(tiff.first)
        self.entries = {entry.tag: entry for entry in self.directory.entries}

    def numbers(self, tag: int) -> list[int]:
        return self.tiff.numbers(self.entries[tag]) if tag in self.entries else []

    def number(self, tag: int, default: int = 0) -> int:
        return (self.numbers(tag) or [default])[0]

    def data(self, tag: int) -> bytes:
        return self.tiff.value(self.entries[tag]) if tag in self.entries else b""

    def segments(self) -> list[tuple[int, int]]:
        """The offset and length of each strip or tile."""
        offsets = self.numbers(TILE_OFFSETS) or self.numbers(STRIP_OFFSETS)
        lengths = self.numbers(TILE_BYTES) or self.numbers(STRIP_BYTES)
        if len(offsets) != len(lengths):
            raise Malformed("its strips have no lengths")
        return list(zip(offsets, lengths, strict=True))

    @property
    def size(self) -> tuple[int, int]:
        return self.number(WIDTH), self.number(HEIGHT)

    @property
    def is_preview(self) -> bool:
        return bool(self.number(SUBFILE_TYPE) & 1)


def pages(source: Source) -> Iterator[Page]:
    tiff = Tiff(source.file)
    return (Page(tiff, directory) for directory in tiff.directories())


def exif_page(block: bytes) -> Page:
    return Page(Tiff(io.BytesIO(block.removeprefix(b"Exif\0\0"))))


def exif_orientation(block: bytes) -> int:
    return exif_page(block).number(ORIENTATION, 1)


def orientation(source: Source) -> int:
    return Page(Tiff(source.file)).number(ORIENTATION, 1)


def picture(source: Source) -> Iterator[bytes]:
    """All but previews, which Lightroom renews in a DNG along with the metadata."""
    if source.read(0, 4) == PANASONIC:
        start = Page(Tiff(source.file)).number(_PANASONIC_RAW_OFFSET)
        if not 0 < start < source.size:
            raise Malformed("its picture was not found")
        yield from source.chunks(start, source.size - start)
        return
    pixel_bytes = other_bytes = 0
    for page in pages(source):
        segments = page.segments()
        length = sum(length for _, length in segments)
        other_bytes += page.number(JPEG_BYTES) + sum(entry.size for entry in page.entries.values())
        if page.is_preview or not segments:
            other_bytes += length
            continue
        pixel_bytes += length
        if pixel_bytes > 2 * source.size:
            raise Malformed("its strips overlap")
        yield repr([page.numbers(tag) for tag in _DESCRIBE_PIXELS]).encode()
        for segment in segments:
            yield from source.chunks(*segment)
    # Some cameras keep the sensor's data where no directory points.
    if not pixel_bytes or source.size > 2 * (pixel_bytes + other_bytes) + (1 << 20):
        raise Malformed("its picture was not found")
