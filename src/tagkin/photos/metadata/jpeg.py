"""The segments at the head of a JPEG file."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from tagkin.photos.metadata.limits import MAX_PARTS, BrokenBlock, read_at

SIGNATURE = b"\xff\xd8\xff"


class Kind(NamedTuple):
    marker: int
    label: bytes


EXIF = Kind(0xE1, b"Exif\0")
XMP = Kind(0xE1, b"http://ns.adobe.com/xap/1.0/\0")
EXTENDED_XMP = Kind(0xE1, b"http://ns.adobe.com/xmp/extension/\0")
MULTI_PICTURE = Kind(0xE2, b"MPF\0")
PHOTOSHOP = Kind(0xED, b"Photoshop 3.0\0")

_START_OF_SCAN, _END_OF_IMAGE = 0xDA, 0xD9
_LONGEST_GAP = 4096


class Segment(NamedTuple):
    marker: int
    start: int
    end: int
    head: bytes
    """Enough of the content to tell its kind."""

    def is_a(self, kind: Kind) -> bool:
        return self.marker == kind.marker and self.head.startswith(kind.label)

    def content_start(self, kind: Kind) -> int:
        # Exif's label is followed by a padding byte, which is not always zero.
        return min(self.end, self.start + 4 + len(kind.label) + (kind == EXIF))

    def content(self, stream: BinaryIO, kind: Kind) -> bytes:
        start = self.content_start(kind)
        return read_at(stream, start, self.end - start)


def segments(stream: BinaryIO) -> Iterator[Segment]:
    """The segments before the pixels."""
    position = 2
    for _ in range(MAX_PARTS):
        stream.seek(position)
        head = stream.read(44)
        if len(head) < 2:
            raise BrokenBlock("the file ends in the middle of its metadata")
        if head[0] != 0xFF or head[1] in (0x00, 0xFF):
            # Decoders skip stray bytes between segments, so photos that have them are in use.
            position += 1 + _gap(stream, position + 1)
            continue
        if head[1] in (_START_OF_SCAN, _END_OF_IMAGE):
            return
        size = max(2, int.from_bytes(head[2:4]))
        yield Segment(head[1], position, position + 2 + size, head[4 : 2 + size])
        position += 2 + size
    raise BrokenBlock(f"it has more than {MAX_PARTS:,} segments")


def _gap(stream: BinaryIO, position: int) -> int:
    stream.seek(position)
    gap = stream.read(_LONGEST_GAP).find(b"\xff")
    if gap < 0:
        raise BrokenBlock("its segments are damaged")
    return gap
