"""Builders of the metadata that other programs write."""

import shutil
import struct

import pytest

needs_exiftool = pytest.mark.skipif(not shutil.which("exiftool"), reason="needs ExifTool")

NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
}


def packet(body="", **lists):
    names = {"subject": "dc:subject", "paths": "lr:hierarchicalSubject", "tags": "digiKam:TagsList"}
    for key, values in lists.items():
        items = "".join(f"<rdf:li>{value}</rdf:li>" for value in values)
        body += f"<{names[key]}><rdf:Bag>{items}</rdf:Bag></{names[key]}>"
    declarations = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return (
        f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF {declarations}>'
        f'<rdf:Description rdf:about="">{body}</rdf:Description></rdf:RDF></x:xmpmeta>'
    ).encode()


def captions(**texts):
    items = "".join(
        f'<rdf:li xml:lang="{"x-default" if language == "default" else language}">{text}</rdf:li>'
        for language, text in texts.items()
    )
    return f"<dc:description><rdf:Alt>{items}</rdf:Alt></dc:description>"


def datasets(*values):
    return b"".join(struct.pack(">BBBH", 0x1C, 2, tag, len(data)) + data for tag, data in values)


def resource(number, data):
    return struct.pack(">4sHHI", b"8BIM", number, 0, len(data)) + data + bytes(len(data) % 2)


def segment(marker, content):
    return struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content


def xmp_segment(content):
    return segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + content)


def iptc_segment(*values, more=b""):
    return segment(0xED, b"Photoshop 3.0\0" + resource(0x404, datasets(*values)) + more)


def with_segments(path, *segments):
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"".join(segments) + data[2:])
    return path
