"""A catalog of 100,000 photos for the page to show.

It has Corel5k's keywords and vectors, 20 times over with noise. Dates, places, people, cameras and
ratings are made up. Each shoot has a folder, and the files are links to 24-megapixel JPEGs.
"""

from datetime import datetime, timedelta

import numpy as np

from benchmarks.common import WORK, indexed
from benchmarks.large_photos import SIZE, make_large_photos
from tagkin import Collection
from tagkin.descriptors.siglip2 import Siglip2
from tagkin.photos.listing import FoundFile
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.reading import FileReading
from tests.synthetic import add_readings

COPIES = 20  # of Corel5k's 4,999 photos
PHOTOS_A_SHOOT = 40
BURST = 4  # The first frames of each shoot.
EDITED = 2000


def _reading(number, keywords, root):
    shoot, frame = divmod(number, PHOTOS_A_SHOOT)
    seconds = frame if frame < BURST else 60 * frame
    taken = datetime(2005, 1, 1, 9) + timedelta(3 * shoot, seconds)
    facts = {"camera": [f"Camera {shoot // 300}"], "size": list(map(str, SIZE))}
    if frame % 5 == 0:
        facts |= {"person": [f"Person {number % 397}"], "rating": [str(1 + shoot % 5)]}
    said = Metadata(keywords, place=f"Town {shoot % 300}", taken=taken.isoformat(), facts=facts)
    path = root / f"{taken:%Y}" / f"{taken:%Y-%m-%d}" / f"p{number}.jpg"
    return FileReading(FoundFile(path, 1), number.to_bytes(16, "big"), embedded=said)


def make_large_catalog(folder):
    files = make_large_photos(WORK / "page-files", 4, False)
    noise, root = np.random.default_rng(0), folder / "photos"
    with indexed("corel5k") as corel, Collection(folder) as large:
        photos, catalog = list(corel.export()), large.catalog
        vectors = corel.catalog.vectors("siglip2").matrix[[photo.id for photo in photos]]
        catalog.folders.add(root)
        for copy in range(COPIES):
            numbers = np.arange(len(photos)) + copy * len(photos)
            frames = numbers % PHOTOS_A_SHOOT
            rows = (np.arange(len(photos)) - np.where(frames < BURST, frames, 0)).clip(0)
            noisy = vectors[rows] + noise.normal(0, 0.008, vectors.shape)
            readings = [
                _reading(number, photos[row].keywords, root)
                for number, row in zip(numbers.tolist(), rows.tolist(), strict=True)
            ]
            ids = add_readings(catalog, readings)
            noisy /= np.linalg.norm(noisy, axis=1, keepdims=True)
            catalog.writable_vectors(Siglip2().space).store(ids, noisy)
            catalog.photos.touch(ids)
            for photo in large.photos(ids):
                photo.file.parent.mkdir(parents=True, exist_ok=True)
                photo.file.symlink_to(files[photo.id % len(files)])
        # Something for Changes and History to list.
        for start in range(1, EDITED, PHOTOS_A_SHOOT):
            large.accept(range(start, start + PHOTOS_A_SHOOT), f"shoot {start}")
        large.timeline(large.search(limit=0))
        large.warm_search()
        list(large.suggest(large.review_queue(1)))
