"""The chunks of a PNG file, and the metadata in its text chunks."""

import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from tagkin.photos.metadata.limits import (
    MAX_BLOCK_BYTES,
    MAX_PARTS,
    BrokenBlock,
    check_size,
    read_at,
)

SIGNATURE = b"\x89PNG\r\n\x1a\n"

XMP_NAME = b"XML:com.adobe.xmp"
# ImageMagick's way to hold any block, as hexadecimal text. ExifTool and exiv2 use it for IPTC.
PROFILE_NAME = b"Raw profile type "
_PROFILES = {b"xmp": "xmp", b"iptc": "iptc", b"8bim": "iptc", b"exif": "exif", b"APP1": "exif"}


class Chunk(NamedTuple):
    type: bytes
    start: int
    end: int
    name: bytes
    """A text chunk's name."""

    @property
    def holds(self) -> str | None:
        """`xmp`, `iptc` or `exif`, if it holds one of them."""
        if self.type == b"eXIf":
            return "exif"
        if self.name.startswith(PROFILE_NAME):
            return _PROFILES.get(self.name.removeprefix(PROFILE_NAME))
        return "xmp" if self.name == XMP_NAME else None

    def content(self, stream: BinaryIO) -> bytes:
        data = read_at(stream, self.start + 8, self.end - self.start - 12)
        if self.type == b"eXIf":
            return data.removeprefix(b"Exif\0\0")
        text = data[len(self.name) + 1 :]
        try:
            if self.type == b"zTXt":
                text = _inflate(text[1:])
            elif self.type == b"iTXt":
                _language, _translated_name, body = text[2:].split(b"\0", 2)
                text = _inflate(body) if text[0] else body
            if self.name == XMP_NAME:
                return text
            _kind, _size, digits = text.split(maxsplit=2)
            return bytes.fromhex(digits.decode()).removeprefix(b"Exif\0\0")
        except (ValueError, zlib.error):
            raise BrokenBlock(f"its {self.holds} chunk is damaged") from None


def chunks(stream: BinaryIO) -> Iterator[Chunk]:
    position = len(SIGNATURE)
    for _ in range(MAX_PARTS):
        head = read_at(stream, position, 8)
        size, kind = int.from_bytes(head[:4]), head[4:]
        is_text = kind in (b"tEXt", b"zTXt", b"iTXt")
        name = stream.read(min(size, 80)).partition(b"\0")[0] if is_text else b""
        yield Chunk(kind, position, position + size + 12, name)
        if kind == b"IEND":
            return
        position += size + 12
    raise BrokenBlock(f"it has more than {MAX_PARTS:,} chunks")


def _inflate(data: bytes) -> bytes:
    text = zlib.decompressobj().decompress(data, MAX_BLOCK_BYTES + 1)
    check_size(len(text))
    return text
