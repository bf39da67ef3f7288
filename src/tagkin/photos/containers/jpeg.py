"""The picture in a JPEG file (ITU-T T.81)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tagkin.photos.containers import tiff
from tagkin.photos.containers.source import Malformed, Source
from tagkin.photos.metadata.jpeg import EXIF, Kind, Segment, segments

START_OF_SCAN, END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
BASELINE, EXTENDED, PROGRESSIVE = 0xC0, 0xC1, 0xC2
_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_END = re.compile(END_OF_IMAGE)  # three times as fast as bytes.find


class Frame(NamedTuple):
    marker: int
    bits: int
    height: int
    width: int
    components: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


class Header:
    """All that comes before the first scan."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.segments = list(segments(source.file))

    def find(self, kind: Kind) -> Segment | None:
        return next((segment for segment in self.segments if segment.is_a(kind)), None)

    def content(self, kind: Kind) -> bytes:
        segment = self.find(kind)
        return segment.content(self.source.file, kind) if segment else b""

    def coding(self) -> Iterator[bytes]:
        """The whole segments that are not metadata."""
        for segment in self.segments:
            if segment.marker < 0xE0:
                yield self.source.read(segment.start, segment.end - segment.start)

    @property
    def frame(self) -> Frame:
        for segment in self.segments:
            if segment.marker in _FRAMES:
                return Frame(segment.marker, *self.source.unpack(">BHHB", segment.start + 4))
        raise Malformed("it has no picture")

    @property
    def scan_start(self) -> int:
        end = self.segments[-1].end if self.segments else 2
        if (gap := self.source.peek(end, 4096).find(START_OF_SCAN)) < 0:
            raise Malformed("it has no picture")
        return end + gap


def orientation(source: Source) -> int:
    for segment in segments(source.file):
        if segment.is_a(EXIF):
            return tiff.exif_orientation(segment.content(source.file, EXIF))
    return 1


def picture(source: Source) -> Iterator[bytes]:
    """The coding tables and scans, without what follows them: previews, video, more metadata."""
    header = Header(source)
    yield from header.coding()
    start, held = header.scan_start, b""
    for chunk in source.chunks(start, source.size - start):
        if held + chunk[:1] == END_OF_IMAGE:
            return
        yield held
        if end := _END.search(chunk):
            yield chunk[: end.start()]
            return
        held = b"\xff" if chunk.endswith(b"\xff") else b""
        yield chunk.removesuffix(held)
