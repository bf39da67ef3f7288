"""TIFF directories (TIFF 6.0 and BigTIFF), also as found in Exif and in most RAW formats."""

import struct
from collections.abc import Iterator

from tagkin.photos.containers.source import Malformed, Source

SUBFILE_TYPE, WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC = 254, 256, 257, 258, 259, 262
STRIP_OFFSETS, ORIENTATION, SAMPLES, STRIP_BYTES, PLANAR = 273, 274, 277, 279, 284
PREDICTOR, PALETTE, TILE_OFFSETS, TILE_BYTES, SUB_DIRECTORIES = 317, 320, 324, 325, 330
JPEG_OFFSET, JPEG_BYTES = 513, 514
_PANASONIC_RAW_OFFSET = 280
_DESCRIBE_PIXELS = (WIDTH, HEIGHT, BITS, COMPRESSION, PHOTOMETRIC, PALETTE)

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
RAW_SIGNATURES = (b"IIRO", b"IIRS", b"MMOR", b"IIU\0")

_INTEGER_CODES = {1: "B", 3: "H", 4: "I", 9: "I", 13: "I", 16: "Q", 18: "Q"}
_TYPE_BYTES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}
_MOST_DIRECTORIES = 10_000
_MOST_ENTRIES = 4096
_MOST_VALUES = 4_000_000


class Directory:
    """One image file directory. `base` is where its TIFF header lies in the source."""

    def __init__(self, source: Source, base: int = 0, offset: int | None = None) -> None:
        header = source.read(base, 4)
        if header not in SIGNATURES + RAW_SIGNATURES:
            raise Malformed("no TIFF header")
        self.source, self.base = source, base
        self.order = order = "<" if header.startswith(b"II") else ">"
        counter, pointer, width = ("Q", "Q", 8) if b"+" in header else ("H", "I", 4)
        if offset is None:
            (offset,) = source.unpack(order + pointer, base + width)
        (count,) = source.unpack(order + counter, base + offset)
        if count > _MOST_ENTRIES:
            raise Malformed("too many TIFF tags")
        entry = struct.Struct(f"{order}HH{pointer}{pointer}")
        position = base + offset + struct.calcsize(counter)
        # By tag: the type, the length in bytes, and the position of the value.
        self.entries: dict[int, tuple[int, int, int]] = {}
        for tag, kind, values, where in entry.iter_unpack(
            source.read(position, count * entry.size)
        ):
            position += entry.size
            length = values * _TYPE_BYTES.get(kind, 1)
            self.entries[tag] = kind, length, position - width if length <= width else base + where
        self._next = order + pointer, position

    def numbers(self, tag: int) -> tuple[int, ...]:
        if tag not in self.entries:
            return ()
        kind, length, position = self.entries[tag]
        count = length // _TYPE_BYTES.get(kind, 1)
        if kind not in _INTEGER_CODES or count > _MOST_VALUES:
            raise Malformed(f"TIFF tag {tag} has impossible values")
        return self.source.unpack(f"{self.order}{count}{_INTEGER_CODES[kind]}", position)

    def number(self, tag: int, default: int = 0) -> int:
        return (self.numbers(tag) or (default,))[0]

    def data(self, tag: int) -> bytes:
        _, length, position = self.entries.get(tag, (0, 0, 0))
        return self.source.read(position, length)

    def segments(self) -> list[tuple[int, int]]:
        """The offset and length of each strip or tile."""
        offsets = self.numbers(TILE_OFFSETS) or self.numbers(STRIP_OFFSETS)
        lengths = self.numbers(TILE_BYTES) or self.numbers(STRIP_BYTES)
        if len(offsets) != len(lengths):
            raise Malformed("its strips have no lengths")
        return list(zip(offsets, lengths, strict=True))

    @property
    def is_preview(self) -> bool:
        return bool(self.number(SUBFILE_TYPE) & 1)

    def following(self) -> list[int]:
        return [*self.numbers(SUB_DIRECTORIES), *self.source.unpack(*self._next)]


def directories(source: Source) -> Iterator[Directory]:
    """Every page and sub-image, in the file's order."""
    first = Directory(source)
    yield first
    waiting, seen = first.following()[::-1], {0}
    while waiting:
        if (offset := waiting.pop()) in seen:
            continue
        seen.add(offset)
        if len(seen) > _MOST_DIRECTORIES:
            raise Malformed("too many TIFF pages")
        directory = Directory(source, 0, offset)
        yield directory
        waiting += directory.following()[::-1]


def orientation(source: Source, base: int = 0) -> int:
    if source.peek(base, 6) == b"Exif\0\0":
        base += 6
    return Directory(source, base).number(ORIENTATION, 1)


def picture(source: Source) -> Iterator[bytes]:
    """All but previews, which Lightroom renews in a DNG along with the metadata."""
    if source.read(0, 4) == b"IIU\0":
        start = Directory(source).number(_PANASONIC_RAW_OFFSET)
        yield from source.chunks(start, source.size - start)
        return
    pixel_bytes = other_bytes = 0
    for directory in directories(source):
        segments = directory.segments()
        length = sum(length for _, length in segments)
        other_bytes += sum(length for _, length, _ in directory.entries.values())
        other_bytes += directory.number(JPEG_BYTES)
        if directory.is_preview or not segments:
            other_bytes += length
            continue
        pixel_bytes += length
        if pixel_bytes > 2 * source.size:
            raise Malformed("its strips overlap")
        yield repr([directory.numbers(tag) for tag in _DESCRIBE_PIXELS]).encode()
        for segment in segments:
            yield from source.chunks(*segment)
    # Some cameras keep the sensor's data where no directory points.
    if not pixel_bytes or source.size > 2 * (pixel_bytes + other_bytes) + (1 << 20):
        raise Malformed("its picture was not found")
