"""Finding a file's XMP, IPTC and Exif, whatever its format."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import BinaryIO

from tagkin.photos.metadata import iptc, jpeg, png, tiff, xmp
from tagkin.photos.metadata.limits import BrokenBlock, check_size

EXIF_TAGS = (
    tiff.DESCRIPTION,
    tiff.TAKEN,
    tiff.DIGITISED,
    tiff.WINDOWS_TITLE,
    tiff.WINDOWS_KEYWORDS,
)


@dataclass
class Blocks:
    """A file's metadata. A block that cannot be read adds to `problems` and spoils no other."""

    packets: list[xmp.Element] = field(default_factory=list)
    datasets: list[iptc.Dataset] = field(default_factory=list)
    exif: dict[int, bytes] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    _size: int = 0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except BrokenBlock as problem:
            if str(problem) not in self.problems:
                self.problems.append(str(problem))

    def add_xmp(self, packet: bytes) -> None:
        with self.attempt():
            if packet.strip(b"\0\t\n\r "):
                self._count(packet)
                self.packets.append(xmp.parse(packet))

    def add_iptc(self, block: bytes) -> None:
        """Add datasets that are bare, or among Photoshop resources."""
        with self.attempt():
            if block.startswith(b"\x1c"):
                self._count(block)
                self.datasets.extend(iptc.datasets(block))
                return
            for resource in iptc.resources(block):
                if resource.number == iptc.IPTC_RESOURCE:
                    self._count(resource.data)
                    self.datasets.extend(iptc.datasets(resource.data))

    def add_tiff(self, stream: BinaryIO) -> None:
        with self.attempt():
            structure = tiff.Tiff(stream)
            entries = structure.directory(structure.first).entries
            pointer = next((entry for entry in entries if entry.tag == tiff.EXIF_DIRECTORY), None)
            with self.attempt():
                for offset in structure.numbers(pointer)[:1] if pointer else []:
                    entries += structure.directory(offset).entries
            for entry in {entry.tag: entry for entry in reversed(entries)}.values():
                if entry.tag in (*EXIF_TAGS, tiff.XMP, tiff.IPTC, tiff.PHOTOSHOP):
                    with self.attempt():
                        self._add_tag(entry.tag, structure.value(entry))

    def _add_tag(self, tag: int, value: bytes) -> None:
        if tag == tiff.XMP:
            self.add_xmp(value)
        elif tag in (tiff.IPTC, tiff.PHOTOSHOP):
            self.add_iptc(value)
        else:
            self.exif.setdefault(tag, value)

    def _count(self, block: bytes) -> None:
        check_size(self._size + len(block))
        self._size += len(block)


def container_of(stream: BinaryIO) -> str | None:
    """`jpeg`, `png` or `tiff`, by the file's first bytes: names often lie."""
    stream.seek(0)
    head = stream.read(8)
    signatures = {"jpeg": (jpeg.SIGNATURE,), "png": (png.SIGNATURE,), "tiff": tiff.SIGNATURES}
    return next((name for name, starts in signatures.items() if head.startswith(starts)), None)


def read_blocks(stream: BinaryIO, container: str) -> Blocks:
    blocks = Blocks()
    with blocks.attempt():
        {"jpeg": _add_jpeg, "png": _add_png, "tiff": Blocks.add_tiff}[container](blocks, stream)
    return blocks


def _add_jpeg(blocks: Blocks, stream: BinaryIO) -> None:
    # Blocks that are too long for one segment come in parts.
    parts: dict[jpeg.Kind, list[bytes]] = defaultdict(list)
    sizes: dict[jpeg.Kind, int] = defaultdict(int)
    with blocks.attempt():
        for segment in jpeg.segments(stream):
            for kind in filter(
                segment.is_a, (jpeg.EXIF, jpeg.XMP, jpeg.PHOTOSHOP, jpeg.EXTENDED_XMP)
            ):
                sizes[kind] += segment.end - segment.start
                with blocks.attempt():
                    check_size(sizes[kind])
                    parts[kind].append(segment.content(stream, kind))
    for packet in parts[jpeg.XMP]:
        blocks.add_xmp(packet)
    blocks.add_iptc(b"".join(parts[jpeg.PHOTOSHOP]))
    if parts[jpeg.EXIF]:
        blocks.add_tiff(io.BytesIO(b"".join(parts[jpeg.EXIF])))
    for packet in _extensions(parts[jpeg.XMP], parts[jpeg.EXTENDED_XMP]):
        blocks.add_xmp(packet)


def _extensions(packets: list[bytes], parts: list[bytes]) -> list[bytes]:
    """Extended XMP: each part starts with its packet's digest, that packet's size and an offset."""
    by_digest: dict[bytes, list[bytes]] = defaultdict(list)
    for part in sorted(parts, key=lambda part: part[:40]):
        by_digest[part[:32]].append(part[40:])
    # An extension that the main packet does not name is left over from an earlier version.
    named = set(re.findall(rb"[0-9A-Fa-f]{32}", packets[0])) if parts and packets else set()
    return [b"".join(pieces) for digest, pieces in by_digest.items() if digest in named]


def _add_png(blocks: Blocks, stream: BinaryIO) -> None:
    size = 0
    for chunk in png.chunks(stream):
        if chunk.holds is None:
            continue
        content = b""
        with blocks.attempt():
            content = chunk.content(stream)
        size += len(content) or 1 << 20  # So that damaged chunks cannot go on for ever either.
        check_size(size)
        if chunk.holds == "xmp":
            blocks.add_xmp(content)
        elif chunk.holds == "iptc":
            blocks.add_iptc(content)
        elif content:
            blocks.add_tiff(io.BytesIO(content))
