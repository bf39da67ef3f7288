"""Small catalogs to browse: photos with dates and facts, a burst and a copy."""

import csv
import shutil

import numpy as np

from tagkin.descriptors.siglip2 import Siglip2
from tests.helpers import QUICK

# file, date, keywords, place, camera, rating
ROWS = [
    ("trip/b1.jpg", "2019-08-31 12:00:00", "boat", "Lisbon", "Leica M6", "5"),
    ("trip/b2.jpg", "2019-08-31 12:00:01", "boat", "Lisbon", "Leica M6", ""),
    ("trip/b3.jpg", "2019-08-31 12:00:03", "", "Lisbon", "Leica M6", ""),
    ("trip/quay.jpg", "2019-08-31 12:00:04", "quay", "Lisbon", "Leica M6", "3"),
    ("trip/day 10/tram.jpg", "2019-09-02", "tram", "Porto", "Nikon F3", "5"),
    ("trip/day 2/boat.jpg", "2019-08", "boat", "Porto", "Nikon F3", ""),
    ("old/a.jpg", "1910", "Animals|horse", "", "", ""),
    ("old/b.jpg", "1910s", "Animals|horse; Animals|dog", "", "", ""),
    ("old/c.jpg", "1910", "Animals", "", "", ""),
    ("old/d.jpg", "", "", "", "", ""),
]


def fill_library(collection, make_photo):
    """Indexes ROWS and `backup/a.jpg`, a copy of `old/a.jpg`. Returns the ids by file."""
    files = [
        make_photo(row[0], size=(100, 150) if "tram" in row[0] else (160, 100)) for row in ROWS
    ]
    root = files[0].parents[1]
    collection.index(root, descriptors=QUICK)
    (root / "backup").mkdir()
    shutil.copy(root / "old/a.jpg", root / "backup/a.jpg")
    table, copy = root.with_name("table.csv"), ("backup/a.jpg", "1910", "", "", "", "")
    with table.open("w", newline="") as file:
        header = ("file", "date", "keywords", "place", "camera", "rating")
        csv.writer(file).writerows([header, *ROWS, copy])
    collection.index(root, table, descriptors=QUICK)
    return {name: collection.photo(root / name).id for name, *_ in [*ROWS, copy]}


def look_alike(collection, *groups):
    """Gives the photos of each group one vector, unlike that of any other group."""
    vectors = collection.catalog.writable_vectors(Siglip2().space)
    for axis, ids in enumerate(groups):
        vectors.store(ids, np.eye(768, dtype=np.float32)[[axis] * len(ids)])
        collection.catalog.photos.touch(ids)


def with_burst(collection, ids):
    """The quay is taken as soon after the burst as its frames are, but shows something else."""
    burst = [ids[f"trip/b{frame}.jpg"] for frame in (1, 2, 3)]
    look_alike(collection, burst, [ids["trip/quay.jpg"]])
    return burst
