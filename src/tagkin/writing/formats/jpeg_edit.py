"""Replacing the XMP, IPTC and Exif segments of a JPEG file."""

import io
import struct
from collections.abc import Iterator
from itertools import takewhile
from typing import BinaryIO

from tagkin.photos.metadata import jpeg
from tagkin.photos.metadata.jpeg import Kind, Segment
from tagkin.photos.metadata.limits import check_size
from tagkin.photos.metadata.tiff import Tiff
from tagkin.writing.formats.edit import Edit
from tagkin.writing.formats.iptc_edit import edit_resources
from tagkin.writing.formats.tiff_edit import SIGNED, edit_exif
from tagkin.writing.formats.xmp_edit import edit_packet
from tagkin.writing.splices import Refused, Splice, moved

_LONGEST_SEGMENT = 0xFFFF
_PICTURE_LIST = 0xB002
_PREVIEW_HEADER = 32  # Sony's maker notes point at a header before the preview.


def jpeg_splices(stream: BinaryIO, edit: Edit) -> list[Splice]:
    segments = list(jpeg.segments(stream))
    if any(segment.marker == 0xEB and b"c2pa" in segment.head for segment in segments):
        raise Refused(SIGNED)
    # New segments go after those that are there, some of which must follow each other.
    leading = takewhile(lambda segment: 0xE0 <= segment.marker <= 0xEF, segments)
    place = max((segment.end for segment in leading), default=2)
    splices: list[Splice] = []

    def replace(kind: Kind, old: list[Segment], parts: list[bytes]) -> None:
        data = b"".join(_segment(kind, part) for part in parts)
        start, end = (old[0].start, old[0].end) if old else (place, place)
        splices.extend([Splice(start, end, data), *(Splice(s.start, s.end, b"") for s in old[1:])])

    if edit.exif:
        old = _of_kind(segments, jpeg.EXIF)
        if len(old) > 1:
            raise Refused("its Exif is in more than one segment")
        replace(jpeg.EXIF, old, [b"\0" + edit_exif(joined(stream, old, jpeg.EXIF), edit)])
    if edit.changes_xmp:
        old = _of_kind(segments, jpeg.XMP)[:1]
        replace(jpeg.XMP, old, [edit_packet(joined(stream, old, jpeg.XMP), edit)])
    if edit.iptc:
        old = _of_kind(segments, jpeg.PHOTOSHOP)
        block = edit_resources(joined(stream, old, jpeg.PHOTOSHOP), edit)
        room = _LONGEST_SEGMENT - 2 - len(jpeg.PHOTOSHOP.label)
        replace(jpeg.PHOTOSHOP, old, [block[at : at + room] for at in range(0, len(block), room)])
    _check_trailers(stream, segments, splices)
    return splices + list(_picture_list_splices(stream, segments, splices))


def joined(stream: BinaryIO, segments: list[Segment], kind: Kind) -> bytes:
    own = _of_kind(segments, kind)
    check_size(sum(segment.end - segment.start for segment in own))
    return b"".join(segment.content(stream, kind) for segment in own)


def pictures(stream: BinaryIO, segments: list[Segment]) -> Iterator[tuple[int, str, int, int]]:
    """The Multi-Picture list (CIPA DC-007): each entry's position, byte order, start and size.

    Previews, depth maps and HDR gain maps follow the main picture, and are found by this list.
    """
    for segment in _of_kind(segments, jpeg.MULTI_PICTURE)[:1]:
        base = segment.content_start(jpeg.MULTI_PICTURE)
        structure = Tiff(io.BytesIO(segment.content(stream, jpeg.MULTI_PICTURE)))
        for entry in structure.directory(structure.first).entries:
            if entry.tag == _PICTURE_LIST and (offset := structure.offset(entry)):
                table = structure.value(entry)
                for at in range(4, len(table) - 7, 16):
                    size, start = struct.unpack_from(structure.order + "II", table, at)
                    yield base + offset + at, structure.order, start and base + start, size


def _picture_list_splices(
    stream: BinaryIO, segments: list[Segment], splices: list[Splice]
) -> Iterator[Splice]:
    for position, order, start, size in pictures(stream, segments):
        base = _of_kind(segments, jpeg.MULTI_PICTURE)[0].content_start(jpeg.MULTI_PICTURE)
        if start:
            numbers = size, moved(start, splices) - moved(base, splices)
        else:
            numbers = size and max(0, size + sum(splice.growth for splice in splices)), 0
        yield Splice(position, position + 8, struct.pack(order + "II", *numbers))


def _check_trailers(stream: BinaryIO, segments: list[Segment], splices: list[Splice]) -> None:
    """Refuse to move what is found by an offset that cannot be put right."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - 12))
    if stream.read(3) == b"AXS":
        raise Refused("it ends in an AFCP record, whose offsets would no longer be right")
    for segment in _of_kind(segments, jpeg.EXIF)[:1]:
        base, exif = segment.content_start(jpeg.EXIF), segment.content(stream, jpeg.EXIF)
        for start in _picture_starts(stream, segment.end):
            for origin in (0, base):
                if moved(start, splices) - moved(origin, splices) == start - origin:
                    continue
                offsets = {start - origin, max(1, start - origin - _PREVIEW_HEADER)}
                if any(
                    struct.pack(order, offset & 0xFFFFFFFF) in exif
                    for offset in offsets
                    for order in ("<I", ">I")
                ):
                    raise Refused("its maker notes point at a preview that would have to move")


def _picture_starts(stream: BinaryIO, position: int) -> Iterator[int]:
    """Where the first few further JPEG pictures begin. Compressed pixels never hold these bytes."""
    found = 0
    while found < 16:
        stream.seek(position)
        chunk = stream.read(1 << 20)
        at = chunk.find(jpeg.SIGNATURE)
        if at >= 0:
            yield position + at
            position, found = position + at + 1, found + 1
        elif len(chunk) < 3:
            return
        else:
            position += len(chunk) - 2


def _of_kind(segments: list[Segment], kind: Kind) -> list[Segment]:
    return [segment for segment in segments if segment.is_a(kind)]


def _segment(kind: Kind, content: bytes) -> bytes:
    size = 2 + len(kind.label) + len(content)
    if size > _LONGEST_SEGMENT:
        raise Refused("its metadata would pass the 64 KB that a JPEG segment can hold")
    return bytes([0xFF, kind.marker]) + size.to_bytes(2) + kind.label + content
