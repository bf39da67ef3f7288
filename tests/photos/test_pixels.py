import io
import os
import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from tagkin.errors import UnreadablePhoto
from tagkin.photos.formats import PHOTO_SUFFIXES
from tagkin.photos.pixels import load_pixels

COLOURS = np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)
PICTURE = Image.fromarray(COLOURS).resize((600, 400))
GREY = PICTURE.convert("L")
DEEP = np.asarray(PICTURE, np.uint16) * 257


def saved(picture, kind, **options):
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()


def as_tiff(samples, **options):
    stream = io.BytesIO()
    tifffile.imwrite(stream, samples, **options)
    return stream.getvalue()


def assert_shows(source, expected, min_side=40, within=4):
    loaded = load_pixels(source, min_side)
    assert loaded.mode == "RGB" and min(loaded.size) >= min(min_side, *expected.size)
    assert loaded.width / loaded.height == pytest.approx(expected.width / expected.height, rel=0.05)
    reference = expected.convert("RGB").resize(loaded.size, Image.Resampling.BOX)
    assert np.abs(np.asarray(loaded, int) - np.asarray(reference, int)).mean() < within


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "BMP", "GIF", "AVIF", "JPEG2000"])
def test_each_format_by_its_content(kind, tmp_path):
    path = tmp_path / "wrong.jpg"
    path.write_bytes(saved(PICTURE, kind))
    assert_shows(path, PICTURE, within=6)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF"])
def test_orientation(kind):
    for stated in range(1, 9):
        picture = PICTURE.resize((90, 60))
        picture.getexif()[274] = stated
        content = saved(
            picture, kind, exif=picture.getexif().tobytes(), quality=95 if kind != "TIFF" else None
        )
        assert_shows(content, ImageOps.exif_transpose(picture), within=6)


def test_heic_is_turned_once_and_not_read_by_its_thumbnail():
    picture, stream = PICTURE.copy(), io.BytesIO()
    picture.getexif()[274] = 6
    exif = picture.getexif().tobytes()
    pillow_heif.from_pillow(PICTURE).save(stream, exif=exif, thumbnails=[96], quality=80)
    assert min(load_pixels(stream.getvalue(), 50).size) >= 75
    for min_side in (50, 200):
        assert_shows(stream.getvalue(), ImageOps.exif_transpose(picture), min_side, within=6)


def test_heic_turned_by_exif_alone(data):
    assert load_pixels(data / "metadata/photoprism/examples/iphone_7.heic", 224).size == (378, 504)


def test_a_heic_that_lacks_its_last_tiles_is_refused(data):
    content = (data / "metadata/photoprism/examples/iphone_7.heic").read_bytes()
    with pytest.raises(UnreadablePhoto, match="truncated"):
        load_pixels(content[:400_000], 224)


@pytest.mark.parametrize(
    "options",
    [
        *({"orientation": turn} for turn in (1, 2, 5, 6)),
        {"matrix_coefficients": 1, "full_range_flag": 0},
        {"orientation": 5, "mirror_first": True},
        {"chroma": 444},
        {"mode": "RGBA", "by_libheif": True},
    ],
    ids=str,
)
def test_a_grid_of_heic_tiles_looks_as_libheif_decodes_it(options, monkeypatch):
    options, stream, exif = dict(options), io.BytesIO(), Image.Exif()
    exif[274] = options.pop("orientation", 1)
    picture = PICTURE.resize((400, 272)).convert(options.pop("mode", "RGB"))
    by_libheif, mirror_first = options.pop("by_libheif", False), options.pop("mirror_first", False)
    monkeypatch.setattr(pillow_heif.options, "GRID_TILE_SIZE", 128)
    pillow_heif.from_pillow(picture).save(stream, exif=exif.tobytes(), quality=80, **options)
    content = stream.getvalue()
    if mirror_first:
        content = re.sub(b"(irot.)(.{4})(imir.)", rb"\3\2\1", content, count=1, flags=re.S)
        assert content != stream.getvalue()
    expected = load_pixels(content, 272)
    if not by_libheif:
        monkeypatch.setattr("tagkin.photos.pixels.plain.decode", None)
    assert_shows(content, expected, 40, within=2)


@pytest.mark.parametrize(
    ("samples", "options", "expected"),
    [
        (DEEP, {}, PICTURE),
        (DEEP >> 4, {}, PICTURE),
        (
            DEEP,
            {"byteorder": ">", "rowsperstrip": 1, "compression": "zlib", "predictor": 2},
            PICTURE,
        ),
        (DEEP, {"bigtiff": True, "rowsperstrip": 3, "compression": "zlib"}, PICTURE),
        (DEEP, {"tile": (64, 64)}, PICTURE),
        (DEEP.transpose(2, 0, 1), {"planarconfig": "separate", "photometric": "rgb"}, PICTURE),
        (np.dstack([DEEP, DEEP[..., 0] // 9]), {"extrasamples": ["unspecified"]}, PICTURE),
        (np.asarray(GREY, np.uint16) << 4, {}, GREY),
        (65535 - np.asarray(GREY, np.uint16) * 257, {"photometric": "miniswhite"}, GREY),
        (np.asarray(GREY, np.float32) / 255, {}, GREY),
        (np.asarray(GREY, np.float32) * 40 - 900, {}, ImageOps.autocontrast(GREY, 0.1)),
        (np.float32(DEEP / 65535) ** 2.2, {"photometric": "rgb"}, PICTURE),
        (
            np.asarray(PICTURE.convert("CMYK"), np.uint16) * 257,
            {"photometric": "separated"},
            PICTURE,
        ),
    ],
)
def test_deep_tiffs(samples, options, expected):
    assert_shows(as_tiff(samples, **options), expected)


@pytest.mark.parametrize(
    ("mode", "compression"),
    [
        ("RGB", "tiff_lzw"),
        ("RGB", "jpeg"),
        ("YCbCr", "jpeg"),
        ("YCbCr", "raw"),
        ("CMYK", "packbits"),
        ("P", "raw"),
        ("1", "group4"),
        ("1", "raw"),
        ("LAB", "raw"),
    ],
)
def test_tiff_modes(mode, compression):
    picture = PICTURE.convert(mode)
    content = saved(picture, "TIFF", compression=compression, strip_size=2000)
    assert_shows(content, GREY if mode == "1" else PICTURE, within=7)


def test_lab_in_sixteen_bits():
    lab = np.dstack([np.asarray(band, np.uint16) for band in PICTURE.convert("LAB").split()])
    assert_shows(as_tiff((lab ^ np.uint16([0, 128, 128])) << 8, photometric="cielab"), PICTURE)


def test_first_page_and_first_frame():
    for kind in ("TIFF", "GIF", "WEBP", "PNG"):
        content = saved(GREY, kind, save_all=True, append_images=[ImageOps.invert(GREY)])
        assert_shows(content, GREY)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "WEBP", "GIF", "AVIF"])
def test_transparency_is_white(kind):
    picture = Image.new("RGBA", (200, 100), (0, 0, 0, 0))
    picture.paste((200, 0, 0, 255), (100, 0, 200, 100))
    loaded = load_pixels(saved(picture, kind), 20)
    assert loaded.getpixel((2, 2)) == (255, 255, 255)
    assert loaded.getpixel((loaded.width - 3, 2)) == pytest.approx((200, 0, 0), abs=4)


def test_colour_profiles(data):
    profile = Image.open(data / "metadata/photoprism/testdata/Iceland-P3.jpg").info["icc_profile"]
    expected = ImageCms.profileToProfile(
        PICTURE, io.BytesIO(profile), ImageCms.createProfile("sRGB")
    )
    assert np.abs(np.asarray(expected, int) - np.asarray(PICTURE, int)).mean() > 4
    for kind in ("JPEG", "PNG", "TIFF", "WEBP"):
        assert_shows(saved(PICTURE, kind, icc_profile=profile), expected, 200, within=2.5)
    assert_shows(saved(PICTURE, "JPEG", icc_profile=b"damaged"), PICTURE)
    assert_shows(saved(PICTURE.convert("CMYK"), "JPEG", icc_profile=profile), PICTURE)


def photoshop(planes, colours, version=1, packed=False):
    channels, height, width = planes.shape
    rows = [
        row.astype(planes.dtype.newbyteorder(">")).tobytes() for row in planes.reshape(-1, width)
    ]
    depth = 8 * planes.itemsize
    head = struct.pack(">4sH6xHIIHH", b"8BPS", version, channels, height, width, depth, colours)
    if packed:
        rows = [b"".join(b"\x63" + r[at : at + 100] for at in range(0, len(r), 100)) for r in rows]
        rows = [len(row).to_bytes(2 * version) for row in rows] + rows
    return head + bytes(8 + 4 * version) + packed.to_bytes(2) + b"".join(rows)


def test_photoshop():
    planes = np.asarray(PICTURE).transpose(2, 0, 1)
    content = photoshop(planes, 3, packed=True)
    assert Image.open(io.BytesIO(content)).tobytes() == PICTURE.tobytes()
    assert_shows(content, PICTURE)
    assert_shows(photoshop(DEEP.transpose(2, 0, 1), 3), PICTURE)
    assert_shows(photoshop(DEEP.transpose(2, 0, 1), 3, version=2, packed=True), PICTURE)
    assert_shows(
        photoshop(255 - np.asarray(PICTURE.convert("CMYK")).transpose(2, 0, 1), 4), PICTURE
    )
    lab = np.stack([np.asarray(band) for band in PICTURE.convert("LAB").split()])
    assert_shows(photoshop(lab, 9), PICTURE)


def dng(preview=None):
    """Sensor data that grows lighter to the right, in a camera held upright."""
    stream = io.BytesIO()
    tags = [(50706, "B", 4, (1, 4, 0, 0)), (274, "H", 1, 6), (271, "s", 0, "Maker")]
    tags += [(33421, "H", 2, (2, 2)), (33422, "B", 4, (0, 1, 1, 2))]
    sensor = np.tile(np.linspace(0, 60000, 600).astype(np.uint16), (400, 1))
    with tifffile.TiffWriter(stream) as writer:
        writer.write(sensor, photometric="cfa", extratags=tags, subfiletype=0)
        if preview:
            # Laid down as plain samples, which the tags below then declare to be a JPEG.
            writer.write(np.frombuffer(preview, np.uint8)[None], subfiletype=1, metadata=None)
    if preview:
        stream.seek(0)
        with tifffile.TiffFile(stream) as written:
            written.pages[1].tags["Compression"].overwrite(7)
            written.pages[1].tags["PhotometricInterpretation"].overwrite(6)
    return stream.getvalue()


def test_raw_without_a_preview_is_developed():
    loaded = np.asarray(load_pixels(dng(), 100).convert("L"), int)
    assert loaded.shape == (300, 200) and loaded[-20].mean() > loaded[20].mean() + 100
    with pytest.raises(UnreadablePhoto, match="damaged"):
        load_pixels(dng()[:200_000], 100)


def test_raw_is_read_by_its_preview():
    assert_shows(dng(saved(PICTURE, "JPEG")), PICTURE.rotate(-90, expand=True))


def test_every_real_sample(data):
    for path in (data / "metadata").rglob("*"):
        slow = path.stat().st_size > 400_000 and path.suffix.lower() in (".heic", ".webp")
        if path.suffix.lower() in PHOTO_SUFFIXES and "stubs" not in str(path) and not slow:
            assert load_pixels(path, 64).mode == "RGB"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "BMP", "GIF", "AVIF"])
@pytest.mark.parametrize("min_side", [40, 400])
def test_a_truncated_file_is_reported(kind, min_side):
    content = saved(PICTURE, kind)
    for length in (20, len(content) // 2):
        with pytest.raises(UnreadablePhoto, match="damaged"):
            load_pixels(content[:length], min_side)


def test_a_png_with_megabytes_of_metadata():
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "x" * 3_000_000, zip=True)
    assert_shows(saved(PICTURE, "PNG", pnginfo=text), PICTURE)


def test_what_is_no_picture():
    with pytest.raises(UnreadablePhoto, match="empty"):
        load_pixels(b"", 40)
    with pytest.raises(UnreadablePhoto, match="not a picture"):
        load_pixels(b"<html>Not found</html>", 40)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(tmp_path):
    for suffix, content in [(b"tif", saved(PICTURE, "TIFF")), (b"dng", dng())]:
        path = tmp_path / os.fsdecode(b"caf\xe9." + suffix)
        path.write_bytes(content)
        assert load_pixels(path, 40).mode == "RGB"


def test_sizes_past_the_limits_are_refused():
    png = bytearray(saved(GREY, "PNG"))
    png[16:24] = struct.pack(">II", 60_000, 60_000)
    png[29:33] = zlib.crc32(png[12:29]).to_bytes(4)
    jpeg = saved(GREY, "JPEG").replace(struct.pack(">HH", 400, 600), b"\xea\x60" * 2, 1)
    tiff = saved(GREY, "TIFF").replace(struct.pack("<I", 600), struct.pack("<I", 4_000_000), 1)
    bmp = saved(GREY, "BMP").replace(struct.pack("<II", 600, 400), struct.pack("<I", 20_000) * 2)
    gif = saved(GREY, "GIF").replace(struct.pack("<HH", 600, 400), b"\xea\x60" * 2, 1)
    for content in (bytes(png), jpeg, tiff, bmp, gif):
        with pytest.raises(UnreadablePhoto, match="past the limit"):
            load_pixels(content, 224)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
def test_a_500_megapixel_scan_under_two_gigabytes(tmp_path):
    scan = tifffile.memmap(tmp_path / "scan.tif", shape=(20_000, 25_000, 3), dtype="u2")
    scan[:200, :1000] = 65535  # the rest of the 3 GB stays a hole in the file
    scan.flush()
    script = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30));"
        "from tagkin.photos.pixels import load_pixels;"
        "p = load_pixels(sys.argv[1], 224); print(p.getpixel((1, 1)), p.getpixel((99, 99)))"
    )
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "VIPS_CONCURRENCY": "1"}
    output = subprocess.check_output([sys.executable, "-c", script, scan.filename], env=environment)
    assert output.strip() == b"(255, 255, 255) (0, 0, 0)"
