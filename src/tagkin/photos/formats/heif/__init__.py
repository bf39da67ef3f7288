"""ISO base media boxes: HEIC and AVIF (ISO/IEC 23008-12), and Canon's CR3."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from tagkin.errors import UnreadablePhoto
from tagkin.photos.formats import tiff
from tagkin.photos.source import Malformed, Source

CANON_BRAND = b"crx "
_METADATA_ITEMS = (b"Exif", b"mime", b"uri ")
_ALPHA = (b"auxid:1\0", b":alpha\0")
_MOST_BOXES = 100_000
# The Exif orientation that undoes 0 to 3 quarter turns, and what each mirror axis makes of one.
_TURNED = (1, 8, 3, 6)
_MIRRORED = ({1: 4, 8: 5, 3: 2, 6: 7}, {1: 2, 8: 7, 3: 4, 6: 5})

Span = tuple[int, int]


class _Fields:
    """Reads the big-endian numbers of a full box one after another."""

    def __init__(self, source: Source, span: Span) -> None:
        self._source, (self.position, self._end) = source, span
        self.version, self.flags = self.take(1), self.take(3)

    def take(self, length: int) -> int:
        self.position += length
        if self.position > self._end:
            raise Malformed("a box is too short")
        return int.from_bytes(self._source.read(self.position - length, length))


def boxes(source: Source, span: Span) -> Iterator[tuple[bytes, Span]]:
    position, end = span
    for _ in range(_MOST_BOXES):
        if position + 8 > end:
            return
        length, kind = source.unpack(">I4s", position)
        content = position + 8
        if length == 1:
            (length,), content = source.unpack(">Q", content), content + 8
        position = position + length if length else end
        if position < content:
            break
        yield kind, (content, position)
    raise Malformed("its boxes are out of order")


def _find(source: Source, span: Span, kind: bytes) -> Span:
    for found, content in boxes(source, span):
        if found == kind:
            return content
    raise Malformed(f"no {kind.decode()} box")


def _meta(source: Source) -> Span:
    start, end = _find(source, (0, source.size), b"meta")
    return start + 4, end


def _primary(source: Source, meta: Span) -> int:
    fields = _Fields(source, _find(source, meta, b"pitm"))
    return fields.take(4 if fields.version else 2)


def _item_types(source: Source, meta: Span) -> dict[int, bytes]:
    span = _find(source, meta, b"iinf")
    listing = _Fields(source, span)
    listing.take(4 if listing.version else 2)
    items = {}
    for _, entry in boxes(source, (listing.position, span[1])):
        fields = _Fields(source, entry)
        item, _ = fields.take(4 if fields.version > 2 else 2), fields.take(2)
        items[item] = fields.take(4).to_bytes(4)
    return items


def _extents(source: Source, meta: Span) -> Iterator[tuple[int, int, int]]:
    """The item, offset and length of each piece of data."""
    fields = _Fields(source, _find(source, meta, b"iloc"))
    offset_bytes, length_bytes = divmod(fields.take(1), 16)
    base_bytes, index_bytes = divmod(fields.take(1), 16)
    id_bytes = 4 if fields.version > 1 else 2
    for _ in range(fields.take(id_bytes)):
        item = fields.take(id_bytes)
        method = fields.take(2) & 15 if fields.version else 0
        fields.take(2)
        base = fields.take(base_bytes) + (_find(source, meta, b"idat")[0] if method else 0)
        for _ in range(fields.take(2)):
            fields.take(index_bytes if fields.version else 0)
            offset, length = fields.take(offset_bytes), fields.take(length_bytes)
            if method > 1 or not length:
                raise Malformed("an item's data is given indirectly")
            yield item, base + offset, length


def _properties(source: Source, meta: Span, wanted: int) -> Iterator[tuple[bytes, Span]]:
    group = _find(source, meta, b"iprp")
    properties = dict(enumerate(boxes(source, _find(source, group, b"ipco")), 1))
    fields = _Fields(source, _find(source, group, b"ipma"))
    for _ in range(fields.take(4)):
        item = fields.take(4 if fields.version else 2)
        for _ in range(fields.take(1)):
            index = fields.take(2) & 0x7FFF if fields.flags & 1 else fields.take(1) & 0x7F
            if item == wanted and index in properties:
                yield properties[index]


def _primary_properties(source: Source, meta: Span) -> Iterator[tuple[bytes, bytes]]:
    for kind, (start, end) in _properties(source, meta, _primary(source, meta)):
        yield kind, source.read(start, min(end - start, 64))


def _references(source: Source, meta: Span) -> Iterator[tuple[bytes, int, list[int]]]:
    """The kind, the item that refers, and the items that it refers to."""
    fields = _Fields(source, span := _find(source, meta, b"iref"))
    id_code = "I" if fields.version else "H"
    for kind, (start, _) in boxes(source, (fields.position, span[1])):
        item, count = source.unpack(head := f">{id_code}H", start)
        yield kind, item, list(source.unpack(f">{count}{id_code}", start + struct.calcsize(head)))


class Grid(NamedTuple):
    size: tuple[int, int]
    columns: int
    tiles: list[bytes]
    """HEVC pictures, row by row."""
    configuration: bytes
    profile: bytes | None
    coding: tuple[int, bool] | None
    """The colour matrix's number and whether the range is full, if the container says."""


def tile_grid(source: Source) -> Grid | None:
    """The picture, if it is a grid of HEVC tiles that is neither cropped nor transparent."""
    meta = _meta(source)
    primary, types = _primary(source, meta), _item_types(source, meta)
    if types.get(primary) != b"grid":
        return None

    def properties(item: int) -> list[tuple[bytes, bytes]]:
        spans = _properties(source, meta, item)
        return [(kind, source.block(start, end - start)) for kind, (start, end) in spans]

    tiles: list[int] = []
    for kind, item, others in _references(source, meta):
        tiles += others if (kind, item) == (b"dimg", primary) else []
        if kind == b"auxl" and any(map(dict(properties(item)).get(b"auxC", b"").count, _ALPHA)):
            return None
    own, wanted = properties(primary), {primary, *tiles}
    if {types.get(tile) for tile in tiles} != {b"hvc1"} or b"clap" in dict(own):
        return None
    extents = [extent for extent in _extents(source, meta) if extent[0] in wanted]
    if any(offset + length > source.size for _, offset, length in extents):
        # Not `Malformed`, which sends a file on to libheif: that leaves missing tiles blank.
        raise UnreadablePhoto("the file is damaged: it is truncated")
    data = {item: (offset, length) for item, offset, length in extents}
    if len(extents) != len(tiles) + 1 or sum(its[1] for its in data.values()) > source.size:
        return None
    _, flags, rows, columns = source.unpack("4B", data[primary][0])
    size = source.unpack(">2I" if flags & 1 else ">2H", data[primary][0] + 4)
    if (rows + 1) * (columns + 1) != len(tiles):
        return None
    of_tiles = properties(tiles[0])
    colours = {its[:4]: its[4:] for kind, its in of_tiles + own if kind == b"colr"}
    nclx = struct.unpack_from(">4xHB", colours[b"nclx"]) if b"nclx" in colours else None
    return Grid(
        size,
        columns + 1,
        [source.read(*data[tile]) for tile in tiles],
        dict(of_tiles)[b"hvcC"],
        colours.get(b"prof") or colours.get(b"rICC"),
        (nclx[0], nclx[1] > 127) if nclx else None,
    )


def overlooked_orientation(source: Source) -> int:
    """A quarter turn that only Exif records, as some camera apps write it.

    The format says to ignore Exif, and converters that turn the pixels leave a stale value. So
    it counts only where nothing else turns a picture that is stored wide, as sensors are.
    """
    meta = _meta(source)
    properties = dict(_primary_properties(source, meta))
    size = properties.get(b"ispe", b"")
    if properties.keys() & {b"irot", b"imir"} or size[4:8] <= size[8:12]:
        return 1
    types = _item_types(source, meta)
    for item, offset, length in _extents(source, meta):
        if types.get(item) == b"Exif":
            exif = source.read(offset, min(length, tiff.LONGEST_EXIF))
            stated = tiff.exif_orientation(exif[4 + int.from_bytes(exif[:4]) :])
            return stated if stated in (6, 8) else 1
    return 1


def orientation(source: Source) -> int:
    if source.read(8, 4) == CANON_BRAND:
        start, end = _find(source, _find(source, (0, source.size), b"moov"), b"uuid")
        start, end = _find(source, (start + 16, end), b"CMT1")
        return tiff.exif_orientation(source.read(start, end - start))
    properties = dict(_primary_properties(source, _meta(source)))
    turns = int.from_bytes(properties.get(b"irot", b""))
    if [kind for kind in properties if kind in (b"irot", b"imir")] == [b"imir", b"irot"]:
        turns = -turns  # They apply in the order listed, and a mirror reverses a turn.
    turned = _TURNED[turns & 3]
    if b"imir" in properties:
        return _MIRRORED[int.from_bytes(properties[b"imir"]) & 1][turned]
    return turned if b"irot" in properties else overlooked_orientation(source)


def upright_size(source: Source) -> tuple[int, int]:
    properties = dict(_primary_properties(source, _meta(source)))
    size = properties.get(b"ispe", b"")
    width, height = int.from_bytes(size[4:8]), int.from_bytes(size[8:12])
    if len(crop := properties.get(b"clap", b"")) >= 16:
        across, per_across, down, per_down = struct.unpack_from(">4I", crop)
        width, height = across // (per_across or 1), down // (per_down or 1)
    return (height, width) if orientation(source) > 4 else (width, height)


def picture(source: Source) -> Iterator[bytes]:
    if source.read(8, 4) == CANON_BRAND:
        start, end = _find(source, (0, source.size), b"mdat")
        yield from source.chunks(start, end - start)
        return
    meta = _meta(source)
    items = {
        item for item, kind in _item_types(source, meta).items() if kind not in _METADATA_ITEMS
    }
    primary, total = _primary(source, meta), 0
    if primary not in items:
        raise Malformed("its picture was not found")
    yield primary.to_bytes(4)
    yield from (data for kind, data in _primary_properties(source, meta) if kind == b"clap")
    for item, offset, length in sorted(_extents(source, meta), key=lambda extent: extent[0]):
        if item in items:
            if (total := total + length) > 2 * source.size:
                raise Malformed("its items overlap")
            yield from source.chunks(offset, length)
    if not total:
        raise Malformed("its picture was not found")
