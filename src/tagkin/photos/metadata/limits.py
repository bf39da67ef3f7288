"""How much metadata one file may hold, and reading within those bounds."""

from typing import BinaryIO

from tagkin.errors import UnreadablePhoto

MAX_BLOCK_BYTES = 16 << 20
MAX_KEYWORDS = 10_000
MAX_PARTS = 1_000_000
"""JPEG segments, PNG chunks, TIFF tags or XML tags."""


class BrokenBlock(UnreadablePhoto):
    """One block of metadata is damaged or past a limit. The file's other blocks may be sound."""


def check_size(size: int) -> None:
    if size > MAX_BLOCK_BYTES:
        raise BrokenBlock(f"a block of metadata is past the limit of {MAX_BLOCK_BYTES >> 20} MB")


def read_at(stream: BinaryIO, offset: int, size: int) -> bytes:
    check_size(size)
    # A damaged 64-bit offset can be more than `seek` takes.
    stream.seek(min(offset, 1 << 43))
    data = stream.read(size)
    if len(data) < size:
        raise BrokenBlock("the file ends in the middle of its metadata")
    return data
