"""Working out a change to one file, and proving it before anything is written."""

import io
from dataclasses import dataclass
from typing import BinaryIO

from tagkin.photos.metadata.blocks import Blocks, container_of, read_blocks
from tagkin.photos.metadata.fields import Fields
from tagkin.photos.metadata.limits import MAX_BLOCK_BYTES
from tagkin.photos.metadata.read import sidecar_blocks
from tagkin.photos.metadata.record import Metadata
from tagkin.writing.formats.edit import Edit, edit_for
from tagkin.writing.formats.inventory import inventory
from tagkin.writing.formats.jpeg_edit import jpeg_splices
from tagkin.writing.formats.png_edit import png_splices
from tagkin.writing.formats.tiff_edit import tiff_splices
from tagkin.writing.formats.xmp_edit import edit_packet
from tagkin.writing.splices import Refused, Splice, spliced
from tagkin.writing.wanted import Wanted, own_keywords


@dataclass(frozen=True)
class Document:
    """An open sidecar, or a JPEG, PNG or TIFF file."""

    stream: BinaryIO
    container: str
    blocks: Blocks
    metadata: Metadata

    @classmethod
    def read(cls, stream: BinaryIO, embedded: bool) -> "Document":
        container = container_of(stream) if embedded else "sidecar"
        if container is None:
            raise Refused("it is not a JPEG, PNG or TIFF file, whatever its name says")
        blocks = read_blocks(stream, container) if embedded else sidecar_blocks(_all_of(stream))
        metadata = Fields(blocks).metadata()
        if metadata.problem and not embedded:
            raise Refused(metadata.problem)
        return cls(stream, container, blocks, metadata)

    def rewrite(self, wanted: Wanted) -> list[Splice]:
        """The splices after which it says what is wanted and has lost nothing; none if it does."""
        embedded = self.container != "sidecar"
        edit = edit_for(Fields(self.blocks), wanted, embedded)
        if edit == Edit():
            return []
        splices = _SPLICERS[self.container](self.stream, edit)
        self._verify(Document.read(spliced(self.stream, splices), embedded), wanted, edit)
        return splices

    def _verify(self, after: "Document", wanted: Wanted, edit: Edit) -> None:
        for problem in set(after.blocks.problems) - set(self.blocks.problems):
            raise Refused(f"it would not read back: {problem}")
        was, now = (inventory(d.stream, d.container, d.blocks, edit) for d in (self, after))
        for name, _ in (was - now) + (now - was):
            raise Refused(f"writing would change {name}")
        programs = set(self.metadata.keywords) - set(own_keywords(self.metadata.keywords))
        if not programs <= set(after.metadata.keywords):
            raise Refused("writing would change another program's tags")
        if tuple(own_keywords(after.metadata.keywords)) != wanted.keywords:
            raise Refused("its keywords would not read back as they were written")
        for field, text in wanted.texts.items():
            if after.metadata.text(field) != text:
                raise Refused(f"its {field} would not read back as it was written")


def _all_of(stream: BinaryIO) -> bytes:
    stream.seek(0)
    return stream.read(MAX_BLOCK_BYTES + 1)


def _sidecar_splices(stream: BinaryIO, edit: Edit) -> list[Splice]:
    packet = edit_packet(_all_of(stream), edit)
    return [Splice(0, stream.seek(0, io.SEEK_END), packet + b"\n")]


_SPLICERS = {
    "jpeg": jpeg_splices,
    "png": png_splices,
    "tiff": tiff_splices,
    "sidecar": _sidecar_splices,
}
