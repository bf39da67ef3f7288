"""JPEG marker segments (ITU-T T.81), with Exif and Multi-Picture Format (CIPA DC-007)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tagkin.photos.containers import tiff
from tagkin.photos.containers.source import Malformed, Source

SIGNATURE = b"\xff\xd8\xff"
START_OF_SCAN, APP1, APP2, COMMENT = 0xDA, 0xE1, 0xE2, 0xFE
END_OF_IMAGE = b"\xff\xd9"

_END = re.compile(END_OF_IMAGE)
_MARKER = re.compile(rb"\xff[\xc0-\xfe]")
_MOST_SEGMENTS = 10_000


class Segment(NamedTuple):
    """`offset` and `length` are those of the content, after the marker and its length."""

    marker: int
    offset: int
    length: int


def header(source: Source, start: int = 0) -> Iterator[Segment]:
    """The segments up to and including the first scan's header."""
    position = start + 2
    for _ in range(_MOST_SEGMENTS):
        lead, marker, length = source.unpack(">BBH", position)
        if lead != 0xFF or not 0xC0 <= marker < 0xFF:
            # Decoders skip padding between segments.
            if not (found := _MARKER.search(source.peek(position, 4096))):
                break
            position += found.start()
            continue
        yield Segment(marker, position + 4, max(length - 2, 0))
        if marker == START_OF_SCAN:
            return
        position += 2 + length
    raise Malformed("no JPEG scan")


def application_data(source: Source, marker: int, label: bytes, start: int = 0) -> int | None:
    """Where the data after `label` starts, in the first segment that has it."""
    for segment in header(source, start):
        if segment.marker == marker and source.peek(segment.offset, len(label)) == label:
            return segment.offset + len(label)
    return None


def orientation(source: Source, start: int = 0) -> int:
    exif = application_data(source, APP1, b"Exif\0\0", start)
    return 1 if exif is None else tiff.orientation(source, exif)


def picture(source: Source) -> Iterator[bytes]:
    """The coding tables and scans, without what follows them: previews, video, more metadata."""
    for marker, offset, length in header(source):
        if marker < 0xE0:
            yield source.read(offset - 4, length + 4)
    held = b""
    for chunk in source.chunks(offset + length, source.size - offset - length):
        if held + chunk[:1] == END_OF_IMAGE:
            return
        yield held
        if end := _END.search(chunk):
            yield chunk[: end.start()]
            return
        held = b"\xff" if chunk.endswith(b"\xff") else b""
        yield chunk.removesuffix(held)
