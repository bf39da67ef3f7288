"""Formats that are a plain sequence of parts: PNG, WebP, GIF, Photoshop and Fujifilm's RAF."""

from collections.abc import Iterator

from tagkin.photos.containers import jpeg, tiff
from tagkin.photos.containers.source import Malformed, Source
from tagkin.photos.metadata import png
from tagkin.photos.metadata.limits import MAX_PARTS

Chunk = tuple[bytes, int, int]  # kind, offset and length of the content

_LONGEST_EXIF = 1 << 17


def _png_chunks(source: Source) -> Iterator[Chunk]:
    for chunk in png.chunks(source.file):
        if not chunk.type.isalpha():
            raise Malformed("its chunks are out of order")
        yield chunk.type, chunk.start + 8, chunk.end - chunk.start - 12


def _webp_chunks(source: Source) -> Iterator[Chunk]:
    position, end = 12, 8 + source.unpack("<I", 4)[0]
    for _ in range(MAX_PARTS):
        if position >= end:
            return
        kind, length = source.unpack("<4sI", position)
        yield kind, position + 8, length
        position += 8 + length + length % 2
    raise Malformed("it has too many chunks")


def _content(source: Source, chunks: Iterator[Chunk], kinds: set[bytes]) -> Iterator[bytes]:
    found = False
    for kind, offset, length in chunks:
        if kind in kinds:
            found = found or kind != b"IHDR"
            yield from source.chunks(offset, length)
    if not found:
        raise Malformed("its picture was not found")


def _exif_orientation(source: Source, chunks: Iterator[Chunk]) -> int:
    exif = (offset for kind, offset, _ in chunks if kind.upper() == b"EXIF")
    return next((tiff.exif_orientation(source.peek(offset, _LONGEST_EXIF)) for offset in exif), 1)


def png_picture(source: Source) -> Iterator[bytes]:
    return _content(source, _png_chunks(source), {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"fdAT"})


def png_orientation(source: Source) -> int:
    return _exif_orientation(source, _png_chunks(source))


def webp_picture(source: Source) -> Iterator[bytes]:
    return _content(source, _webp_chunks(source), {b"VP8 ", b"VP8L", b"ALPH", b"ANMF"})


def webp_orientation(source: Source) -> int:
    return _exif_orientation(source, _webp_chunks(source))


def gif_picture(source: Source) -> Iterator[bytes]:
    def palette_bytes(flags: int) -> int:
        return 6 << (flags & 7) if flags & 0x80 else 0

    position = 13 + palette_bytes(source.read(10, 1)[0])
    # Left out: the version, which a writer of comments raises.
    yield source.read(6, position - 6)
    while (lead := source.read(position, 1)) != b";":
        start = position
        if lead == b",":
            position += 11 + palette_bytes(source.read(position + 9, 1)[0])
        elif lead == b"!":
            position += 2
        else:
            raise Malformed("its blocks are out of order")
        while length := source.read(position, 1)[0]:
            position += 1 + length
        position += 1
        if source.read(start, 2) not in (b"!\xfe", b"!\xff"):  # comments, applications' data
            yield from source.chunks(start, position - start)


def psd_resources(source: Source) -> tuple[int, int]:
    """Where a Photoshop file's resources, which hold its metadata, start and end."""
    start = 34 + source.unpack(">I", 26)[0]
    return start, start + source.unpack(">I", start - 4)[0]


def psd_picture(source: Source) -> Iterator[bytes]:
    start, end = psd_resources(source)
    if end >= source.size:
        raise Malformed("its picture was not found")
    yield from source.chunks(0, start - 4)
    yield from source.chunks(end, source.size - end)


def raf_picture(source: Source) -> Iterator[bytes]:
    offset, length = source.unpack(">II", 100)
    if not length:
        raise Malformed("its picture was not found")
    return source.chunks(offset, length)


def raf_preview(source: Source) -> tuple[int, int]:
    return source.unpack(">II", 84)


def raf_orientation(source: Source) -> int:
    return jpeg.orientation(Source.of(source.peek(raf_preview(source)[0], _LONGEST_EXIF)))
