"""Indexing many small files: the first run's memory, and a second run against a bare walk.

    python -m benchmarks.reindexing [FILES]

It uses the `wavelet` descriptor, so that the model's fixed memory does not hide any growth.
"""

import io
import os
import shutil
import sys

import numpy as np
from PIL import Image

from benchmarks.common import TAGKIN, WORK, print_table, run_measured, timed
from tagkin import Collection

FILES_PER_FOLDER = 250

BARE_WALK = """
import os, sys
for parent, _, names in os.walk(sys.argv[1]):
    for name in names:
        os.stat(os.path.join(parent, name))
"""


def small_files(count):
    """A folder of that many different JPEGs, made the first time that it is asked for."""
    folder = WORK / f"files-{count}"
    if not folder.exists():
        _make_files(folder, count)
    return folder


def _make_files(folder, count):
    noise = np.random.default_rng(0)
    for number in range(count):
        path = folder / f"{number // FILES_PER_FOLDER:04}" / f"IMG_{number:06}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        data = io.BytesIO()
        Image.fromarray(noise.integers(0, 256, (16, 16, 3), dtype=np.uint8)).save(data, "JPEG")
        path.write_bytes(data.getvalue())


def bare_walk(folder):
    for parent, _, names in os.walk(folder):
        for name in names:
            os.stat(os.path.join(parent, name))


def measure(count):
    photos, catalog = small_files(count), WORK / "reindexing"
    shutil.rmtree(catalog, ignore_errors=True)
    command = [*TAGKIN, "index", photos, "--catalog", catalog, "--descriptors", "wavelet"]
    first = run_measured(command, interval=0.5)
    with Collection(catalog) as collection:
        again, _ = timed(lambda: collection.index(photos), repeat=3)
    walk, _ = timed(lambda: bare_walk(photos), repeat=3)
    whole, _ = timed(lambda: run_measured(command, interval=5), repeat=3)
    script, _ = timed(lambda: run_measured([sys.executable, "-c", BARE_WALK, photos], 5), repeat=3)
    return count, first.seconds, first.megabytes, again, again / walk, whole, whole / script


if __name__ == "__main__":
    largest = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    print_table(
        ["files", "first s", "first MB", "library s", "x walk", "command s", "x walk script"],
        [measure(largest // 10), measure(largest)],
    )
