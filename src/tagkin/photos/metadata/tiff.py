"""The structure of TIFF 6.0 and BigTIFF files, which is also that of Exif and most RAW files."""

import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from tagkin.photos.metadata.limits import MAX_PARTS, BrokenBlock, read_at

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_RAW_SIGNATURES = (b"IIRO", b"IIRS", b"MMOR", b"IIU\0")  # Olympus and Panasonic.

DESCRIPTION, XMP, IPTC, PHOTOSHOP = 270, 700, 33723, 34377
EXIF_DIRECTORY, TAKEN, DIGITISED = 34665, 36867, 36868
WINDOWS_TITLE, WINDOWS_KEYWORDS = 40091, 40094

# Sub-images, Exif, GPS and interoperability.
_POINTERS = (330, EXIF_DIRECTORY, 34853, 40965)
WIDTHS = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}
"""Bytes in a value of each type that has more than one."""


class Entry(NamedTuple):
    tag: int
    type: int
    length: int
    """In values of its type."""
    slot: bytes
    """The value where it fits, else its offset."""

    @property
    def size(self) -> int:
        return self.length * WIDTHS.get(self.type, 1)


class Directory(NamedTuple):
    offset: int
    entries: list[Entry]
    next: int


class Tiff:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        signature = read_at(stream, 0, 4)
        if signature not in SIGNATURES + _RAW_SIGNATURES:
            raise BrokenBlock("its Exif block is damaged")
        self.order = "<" if signature.startswith(b"II") else ">"
        big = b"+" in signature
        self.pointer = struct.Struct(self.order + ("Q" if big else "I"))
        self.count = struct.Struct(self.order + ("Q" if big else "H"))
        self.entry = struct.Struct(self.order + ("HHQ8s" if big else "HHI4s"))
        self.first = self._number(self.pointer, self.pointer.size)

    def directory(self, offset: int) -> Directory:
        size = self._number(self.count, offset) * self.entry.size
        table = read_at(self.stream, offset + self.count.size, size)
        following = self.stream.read(self.pointer.size).ljust(self.pointer.size, b"\0")
        entries = list(map(Entry._make, self.entry.iter_unpack(table)))
        return Directory(offset, entries, self.pointer.unpack(following)[0])

    def directories(self) -> Iterator[Directory]:
        """Every page and standard sub-directory that can be read, the first page first."""
        waiting, seen, tags = [self.first], {0}, 0
        while waiting:
            if (offset := waiting.pop()) in seen:
                continue
            seen.add(offset)
            try:
                directory = self.directory(offset)
                for entry in directory.entries:
                    waiting += self.numbers(entry) if entry.tag in _POINTERS else []
            except BrokenBlock:
                continue
            tags += len(directory.entries) + 1
            if tags + len(waiting) > MAX_PARTS:
                raise BrokenBlock(f"it has more than {MAX_PARTS:,} tags")
            waiting.append(directory.next)
            yield directory

    def offset(self, entry: Entry) -> int | None:
        """Where the entry's value lies, unless that is in the entry itself."""
        return self.pointer.unpack(entry.slot)[0] if entry.size > self.pointer.size else None

    def value(self, entry: Entry) -> bytes:
        offset = self.offset(entry)
        if offset is None:
            return entry.slot[: entry.size]
        return read_at(self.stream, offset, entry.size)

    def numbers(self, entry: Entry) -> list[int]:
        code = {1: "B", 2: "H", 4: "I", 8: "Q"}[WIDTHS.get(entry.type, 1)]
        return [number for (number,) in struct.iter_unpack(self.order + code, self.value(entry))]

    def _number(self, layout: struct.Struct, offset: int) -> int:
        return layout.unpack(read_at(self.stream, offset, layout.size))[0]
