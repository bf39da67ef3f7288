"""All that a file holds apart from the fields being edited, to compare before and after."""

import io
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import BinaryIO

from lxml import etree

from tagkin.photos.metadata import iptc, jpeg, png, tiff, xmp
from tagkin.photos.metadata.blocks import Blocks
from tagkin.writing.formats.edit import Edit
from tagkin.writing.formats.iptc_edit import VERSION, is_text
from tagkin.writing.formats.jpeg_edit import joined, pictures
from tagkin.writing.formats.tiff_edit import pixel_ranges
from tagkin.writing.splices import digest

Item = tuple[str, Hashable]
"""A name for the user, and what must stay the same."""


def inventory(stream: BinaryIO, container: str, blocks: Blocks, edit: Edit) -> Counter[Item]:
    items = Counter(_xmp_items(blocks, edit))
    # A set, since TIFF files hold their IPTC twice.
    items.update(set(_iptc_items(blocks, edit)))
    if container != "sidecar":
        walk = {"jpeg": _jpeg_items, "png": _png_items, "tiff": _tiff_items}[container]
        items.update(walk(stream, edit))
    return items


def _xmp_items(blocks: Blocks, edit: Edit) -> Iterator[Item]:
    properties = xmp.Properties(blocks.packets)
    for name in edit.xmp_texts:
        texts = properties.by_language(name)
        for language, text in texts.items():
            if text not in (texts.get(""), edit.xmp_texts[name]):
                yield f"its text in {language}", (name, text)
    untracked = {*edit.xmp_lists, *edit.xmp_texts, xmp.RDF + "about"}
    for root in blocks.packets:
        for node in xmp.descriptions(root):
            values = [(child.tag, _tree(child)) for child in node.iterchildren(etree.Element)]
            for name, value in [*node.items(), *values]:
                if name not in untracked:
                    yield f"XMP's {name.rpartition('}')[2]}", (name, value)


def _tree(value: xmp.Element) -> Hashable:
    return tuple((node.tag, node.text, len(node), *node.items()) for node in value.iter())


def _iptc_items(blocks: Blocks, edit: Edit) -> Iterator[Item]:
    for tag, value in blocks.datasets:
        if tag not in (*edit.iptc, iptc.CHARACTER_SET, VERSION):
            yield f"IPTC's {tag[0]}:{tag[1]}", iptc.decode(value) if is_text(tag) else value


def _resource_items(block: bytes) -> Iterator[Item]:
    for resource in iptc.resources(block):
        if resource.number not in (iptc.IPTC_RESOURCE, iptc.DIGEST_RESOURCE):
            yield f"Photoshop's resource {resource.number}", resource


def _jpeg_items(stream: BinaryIO, edit: Edit) -> Iterator[Item]:
    segments = list(jpeg.segments(stream))
    changing = [jpeg.MULTI_PICTURE]
    if edit.changes_xmp:
        changing.append(jpeg.XMP)
    if edit.iptc:
        changing.append(jpeg.PHOTOSHOP)
        yield from _resource_items(joined(stream, segments, jpeg.PHOTOSHOP))
    if edit.exif:
        changing.append(jpeg.EXIF)
        yield from _tiff_items(io.BytesIO(joined(stream, segments, jpeg.EXIF)), edit)
    kept = [segment for segment in segments if not any(map(segment.is_a, changing))]
    for index, segment in enumerate(kept):
        yield f"segment {segment.marker:X}", (index, digest(stream, segment.start, segment.end))
    yield "its pixels", digest(stream, segments[-1].end if segments else 2)
    for _, _, start, size in pictures(stream, segments):
        if start:
            yield "a further picture", digest(stream, start, start + size)


def _png_items(stream: BinaryIO, edit: Edit) -> Iterator[Item]:
    changing = {"xmp": edit.changes_xmp, "iptc": edit.iptc, "exif": edit.exif}
    chunks, index = list(png.chunks(stream)), 0
    for chunk in chunks:
        if not changing.get(chunk.holds or ""):
            index += 1
            yield f"chunk {chunk.type!r}", (index, digest(stream, chunk.start, chunk.end))
        elif chunk.holds == "exif":
            yield from _tiff_items(io.BytesIO(chunk.content(stream)), edit)
        elif chunk.holds == "iptc" and not (block := chunk.content(stream)).startswith(b"\x1c"):
            yield from _resource_items(block)
    yield "what follows its last chunk", digest(stream, chunks[-1].end)


def _tiff_items(stream: BinaryIO, edit: Edit) -> Iterator[Item]:
    structure = tiff.Tiff(stream)
    changing = {*edit.exif, *([tiff.XMP] if edit.changes_xmp else [])}
    changing |= {tiff.IPTC, tiff.PHOTOSHOP} if edit.iptc else set()
    for index, directory in enumerate(structure.directories()):
        for entry in directory.entries:
            if index or entry.tag not in changing:
                start = structure.offset(entry)
                value = start and digest(stream, start, start + entry.size)
                yield f"tag {entry.tag}", (index, entry, value)
            elif entry.tag == tiff.PHOTOSHOP:
                yield from _resource_items(structure.value(entry))
        ranges = pixel_ranges(structure, directory)
        yield "its pixels", (index, *(digest(stream, start, end) for start, end in ranges))
