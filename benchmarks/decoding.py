"""Decoding large files for a 224-pixel model, beside Pillow. Processor time, one core.

python -m benchmarks.decoding [speed] [strips] [fidelity] [workers]
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
import pillow_heif
import tifffile
from PIL import Image

from benchmarks.common import DATA, WORK, print_table, timed
from benchmarks.large_photos import SIZE, large_picture, make_large_photos
from tagkin.descriptors.siglip2 import SIDE, Siglip2, squeeze
from tagkin.photos.identity import picture_digest
from tagkin.photos.isolation import Workers
from tagkin.photos.pixels import load_pixels

FOLDER = WORK / "decoding"
SAMPLES = DATA / "metadata"
WITH_THUMBNAIL = ["immich/formats/heic/IMG_2682.heic", "photoprism/examples/iphone_15_pro.heic"]
OTHER_LARGE = [
    "photoprism/examples/iphone_7.heic",
    "exif-samples/heic/IMG_5195.HEIC",
    "metadata-extractor/Nikon Coolpix P7000.webp",
]


def sixteen_bits(picture, path):
    tifffile.imwrite(path, np.asarray(picture, np.uint16) * 257, photometric="rgb")


WRITERS = {
    "JPEG, 4:2:0, quality 90": ("a.jpg", lambda p, path: p.save(path, quality=90)),
    "JPEG, restart markers": (
        "b.jpg",
        lambda p, path: p.save(path, quality=95, restart_marker_rows=1),
    ),
    "JPEG, progressive": ("c.jpg", lambda p, path: p.save(path, quality=92, progressive=True)),
    "TIFF, 16 bits": ("d.tif", sixteen_bits),
    "TIFF, LZW": ("e.tif", lambda p, path: p.save(path, compression="tiff_lzw")),
}


def written(prefix, picture, label):
    name, write = WRITERS[label]
    path = FOLDER / f"{prefix}-{name}"
    if not path.exists():
        write(picture(), path)
    return path


def ours(path):
    return squeeze(load_pixels(path, SIDE))


def by_draft(path):
    image = Image.open(path)
    image.draft("RGB", (SIDE, SIDE))
    return squeeze(image.convert("RGB"))


def milliseconds(function, path):
    times = []
    for _ in range(3):
        started = time.process_time()
        function(path)
        times.append(time.process_time() - started)
    return 1000 * min(times)


def speed():
    files = {"JPEG, 4:2:2, quality 95": make_large_photos(FOLDER, 1, previews=False)[0]}
    files |= {label: written("grain", lambda: large_picture(1), label) for label in WRITERS}
    files["HEIC, 12 MP, with a thumbnail"] = SAMPLES / WITH_THUMBNAIL[0]
    files["HEIC, 12 MP, without"] = SAMPLES / OTHER_LARGE[0]
    rows = []
    for label, path in files.items():
        mine, theirs, digest = (milliseconds(f, path) for f in (ours, by_draft, picture_digest))
        figures = path.stat().st_size / 1e6, mine, theirs, theirs / mine, digest
        rows.append([label, *(f"{figure:.1f}" for figure in figures)])
    print_table(["file", "MB", "tagkin ms", "Pillow draft ms", "ratio", "digest ms"], rows)


def strips():
    """Reading some of a TIFF's strips, against libvips reading all."""
    pixels, path, rows = np.asarray(large_picture(1)), FOLDER / "strips.tif", []
    for repeats, compression in [(1, "raw"), (1, "tiff_lzw"), (2, "raw"), (2, "tiff_lzw")]:
        Image.fromarray(np.tile(pixels, (repeats, repeats, 1))).save(path, compression=compression)
        some = milliseconds(ours, path)
        with patch("tagkin.photos.formats.tiff.decode.thinned", return_value=None):
            every = milliseconds(ours, path)
        rows.append([f"{24 * repeats**2} MP, {compression}", f"{some:.0f}", f"{every:.0f}"])
    path.unlink()
    print_table(["file", "some strips ms", "all strips ms"], rows)


def fidelity():
    """Real photos at 24 megapixels: the vector by each shortcut, against that of every pixel."""
    pairs = {label: [] for label in WRITERS}
    for number, name in enumerate(WITH_THUMBNAIL + OTHER_LARGE):
        picture = Image.open(SAMPLES / name).convert("RGB").resize(SIZE)
        picture.info = {}
        for label in WRITERS:
            path = written(number, picture.copy, label)
            pairs[label] += [ours(path), squeeze(Image.open(path).convert("RGB"))]
    pairs["HEIC tiles"] = [
        squeeze(load_pixels(SAMPLES / name, side))
        for name in WITH_THUMBNAIL
        for side in (SIDE, 3000)
    ]
    rows = []
    for label, prepared in pairs.items():
        vectors = Siglip2().describe(prepared).astype(np.float32)
        cosines = (vectors[::2] * vectors[1::2]).sum(axis=1)
        rows.append([label, str(len(cosines)), f"{cosines.mean():.4f}", f"{cosines.min():.4f}"])
    print_table(["file", "photos", "mean cosine", "lowest"], rows)


def workers():
    """The cost of isolation itself, on work that takes no time."""

    def isolated(count):
        with Workers(2) as pool:
            return list(pool.map(abs, range(count)))

    def standard(count):
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            return list(pool.map(abs, range(count)))

    rows = []
    for label, run in [("Workers", isolated), ("ProcessPoolExecutor", standard)]:
        start, _ = timed(lambda run=run: run(1), repeat=3)
        total, _ = timed(lambda run=run: run(20_000))
        rows.append([label, f"{1000 * start:.0f}", f"{(total - start) / 20_000 * 1e6:.0f}"])
    print_table(["pool", "first result ms", "microseconds an item"], rows)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    pillow_heif.register_heif_opener()
    parts = {part.__name__: part for part in (speed, strips, fidelity, workers)}
    for name in sys.argv[1:] or parts:
        parts[name]()
