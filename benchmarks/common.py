"""What the benchmarks share: data, indexed catalogs, timing and tables."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from tagkin import Collection
from tagkin.cli.output import print_table
from tagkin.cli.progress import show_progress

__all__ = ["DATA", "TAGKIN", "WORK", "indexed", "print_table", "run_measured", "timed"]

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
WORK = Path(os.environ.get("TAGKIN_BENCHMARKS") or user_cache_path("tagkin-benchmarks"))
TAGKIN = [sys.executable, "-m", "tagkin"]

COLLECTIONS = {
    "corel5k": (DATA / "corel5k/photos", DATA / "corel5k/train.csv"),
    "flickr-tune": (DATA / "flickr/tune/photos", DATA / "flickr/tune/captions.csv"),
    "flickr-test": (DATA / "flickr/test/photos", DATA / "flickr/test/captions.csv"),
}


def indexed(name, descriptors="siglip2"):
    """A test collection's catalog under WORK, indexed the first time that it is asked for."""
    collection = Collection(WORK / name)
    photos, table = COLLECTIONS[name]
    with show_progress() as progress:
        is_new = not any(photo.caption or photo.keywords for photo in _first_photos(collection))
        collection.index(photos, table if is_new else None, descriptors, progress=progress)
    return collection


def _first_photos(collection):
    return collection.catalog.photos.get(range(1, 20))


def timed(function, repeat=1):
    """The best time of `repeat` calls in seconds, and the last result."""
    best = float("inf")
    for _ in range(repeat):
        started = time.perf_counter()
        result = function()
        best = min(best, time.perf_counter() - started)
    return best, result


@dataclass
class Measured:
    seconds: float
    megabytes: float
    """The peak resident memory of the process and its children together."""


def run_measured(command, interval=0.05):
    """Run a command with its output dropped, sampling its memory."""
    import psutil

    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    root, peak = psutil.Process(process.pid), 0
    while True:
        try:
            family = [root, *root.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.Error:
            pass
        try:
            process.wait(interval)
            break
        except subprocess.TimeoutExpired:
            continue
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Measured(time.perf_counter() - started, peak / 1e6)
