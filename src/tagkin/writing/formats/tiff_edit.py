"""Changing tags of a TIFF file or an Exif block. Nothing moves, so every offset stays right."""

import io
from collections.abc import Iterator, Mapping
from typing import BinaryIO

from tagkin.photos.metadata import iptc, tiff
from tagkin.photos.metadata.tiff import Directory, Entry, Tiff
from tagkin.writing.formats.edit import Edit
from tagkin.writing.formats.iptc_edit import edit_datasets, edit_resources
from tagkin.writing.formats.xmp_edit import edit_packet
from tagkin.writing.splices import Refused, Splice, spliced

_BYTE, _TEXT, _LONG = 1, 2, 4
_TYPES = {tiff.DESCRIPTION: _TEXT, tiff.IPTC: _LONG}
_PHOTOMETRIC, _SENSOR_DATA = 262, {32803, 34892}
_RAW_TAGS = {33421, 33422, 50706}  # A colour filter pattern; a DNG version.
_CONTENT_CREDENTIALS = 52545
# Offsets and sizes of strips, of tiles and of an old-style JPEG.
_PIXEL_TAGS = ((273, 279), (324, 325), (513, 514))

SIGNED = "it is signed with Content Credentials, which any change would break"


def tiff_splices(stream: BinaryIO, edit: Edit) -> list[Splice]:
    structure = Tiff(stream)
    _check_ordinary(structure)
    entries = {entry.tag: entry for entry in structure.directory(structure.first).entries}

    def old(tag: int) -> bytes:
        return structure.value(entries[tag]) if tag in entries else b""

    values = dict(edit.exif)
    if edit.changes_xmp:
        values[tiff.XMP] = edit_packet(old(tiff.XMP), edit)
    if edit.iptc:
        before, resources = old(tiff.IPTC), old(tiff.PHOTOSHOP)
        if before or not _holds_iptc(resources):
            after = edit_datasets(before, edit)
            values[tiff.IPTC] = after + b"\0" * (-len(after) % 4)
        if resources:
            copies = {before: values[tiff.IPTC]} if tiff.IPTC in values else None
            values[tiff.PHOTOSHOP] = edit_resources(resources, edit, copies)
    return _set_tags(structure, {tag: new for tag, new in values.items() if new != old(tag)})


def edit_exif(block: bytes, edit: Edit) -> bytes:
    stream = io.BytesIO(block)
    return spliced(stream, _set_tags(Tiff(stream), edit.exif)).read()


def pixel_ranges(structure: Tiff, directory: Directory) -> Iterator[tuple[int, int]]:
    entries = {entry.tag: entry for entry in directory.entries}
    for offsets, sizes in _PIXEL_TAGS:
        if offsets in entries and sizes in entries:
            starts, lengths = (structure.numbers(entries[tag]) for tag in (offsets, sizes))
            yield from ((start, start + size) for start, size in zip(starts, lengths, strict=False))


def _holds_iptc(resources: bytes) -> bool:
    return any(resource.number == iptc.IPTC_RESOURCE for resource in iptc.resources(resources))


def _check_ordinary(structure: Tiff) -> None:
    """Some cameras give their RAW files the suffix `.tif`."""
    for directory in structure.directories():
        for entry in directory.entries:
            is_sensor = entry.tag == _PHOTOMETRIC and _SENSOR_DATA & set(structure.numbers(entry))
            if is_sensor or entry.tag in _RAW_TAGS:
                raise Refused("it holds RAW data, which is never written into")
            if entry.tag == _CONTENT_CREDENTIALS:
                raise Refused(SIGNED)
    structure.stream.seek(8)
    if structure.stream.read(4) in (b"CR\2\0", b"IIII", b"MMMM"):  # Canon's and Phase One's.
        raise Refused("it holds RAW data, which is never written into")


def _set_tags(structure: Tiff, values: Mapping[int, bytes]) -> list[Splice]:
    """New values go at the end, and old ones are blanked, so that removed words do not linger."""
    first = structure.directory(structure.first)
    entries = {entry.tag: entry for entry in first.entries}
    if len(entries) < len(first.entries):
        raise Refused("it has the same tag twice")
    size = structure.stream.seek(0, io.SEEK_END)
    end, splices = size, []
    for start, stop in sorted(_freed(structure, values), reverse=True):
        if stop + stop % 2 >= end:
            end = start  # Left by an earlier write: use the room again.
        else:
            splices.append(Splice(start, stop, bytes(stop - start)))

    tail = bytearray()

    def append(data: bytes) -> bytes:
        tail.extend(bytes((end + len(tail)) % 2))
        offset = end + len(tail)
        if (offset + len(data)).bit_length() > 8 * structure.pointer.size:
            raise Refused("it would pass the 4 GB that a TIFF file can hold")
        tail.extend(data)
        return structure.pointer.pack(offset)

    # A directory that gains tags moves to the end. It goes first, to keep the values last.
    count = len(entries.keys() | values.keys())
    table_size = structure.count.size + count * structure.entry.size + structure.pointer.size
    table_at = first.offset
    if count > len(entries):
        pointer = append(bytes(table_size))
        (table_at,) = structure.pointer.unpack(pointer)
        splices.append(Splice(structure.pointer.size, 2 * structure.pointer.size, pointer))
    for tag, value in values.items():
        kind = _TYPES.get(tag, _BYTE)
        slot = value if len(value) <= structure.pointer.size else append(value)
        entries[tag] = Entry(tag, kind, len(value) // tiff.WIDTHS.get(kind, 1), slot)
    table = b"".join(structure.entry.pack(*entry) for entry in sorted(entries.values()))
    table = structure.count.pack(count) + table
    if table_at == first.offset:
        splices.append(Splice(table_at, table_at + len(table), table))
    else:
        tail[table_at - end : table_at - end + table_size] = table + structure.pointer.pack(
            first.next
        )
    return [*splices, Splice(end, size, bytes(tail))]


def _freed(structure: Tiff, tags: Mapping[int, bytes]) -> list[tuple[int, int]]:
    """The old values of these tags, unless something else shares their bytes, as pages may."""
    old: list[tuple[int, int]] = []
    used: list[tuple[int, int]] = []
    for directory in structure.directories():
        used += pixel_ranges(structure, directory)
        for entry in directory.entries:
            if (start := structure.offset(entry)) is not None:
                is_replaced = directory.offset == structure.first and entry.tag in tags
                (old if is_replaced else used).append((start, start + entry.size))
    return [(a, b) for a, b in old if all(b <= start or stop <= a for start, stop in used)]
