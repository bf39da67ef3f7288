"""What search and suggestions would lose if a HEIC's thumbnail stood in for its picture.

    python -m benchmarks.heic_thumbnails

Photos are saved as iPhones save thumbnails: 320×240 in HEVC, at the quality that gives the two
real ones in the test data their size in bytes, and their cosine of 0.96 to the picture.
"""

import io
import shutil
import tempfile

import numpy as np
import pillow_heif

from benchmarks.common import DATA, indexed, print_table
from tagkin import Collection
from tagkin.batches import batched
from tagkin.descriptors.siglip2 import SIDE, Siglip2, squeeze
from tagkin.models.text import image_text_encoder
from tagkin.photos.pixels import load_pixels
from tagkin.tables import read_pairs

QUICKLY = {"preset": "ultrafast", "x265:pools": "none", "x265:frame-threads": "1"}


def as_thumbnail(file):
    stream = io.BytesIO()
    small = load_pixels(file, SIDE).resize((320, 240))
    pillow_heif.from_pillow(small).save(stream, quality=50, enc_params=QUICKLY)
    return squeeze(pillow_heif.open_heif(stream).to_pillow())


def both_vectors(collection, photos):
    stored = collection.catalog.vectors("siglip2").matrix[[photo.id for photo in photos]]
    batches = batched((as_thumbnail(photo.file) for photo in photos), 16)
    return stored.astype("f"), np.concatenate(list(map(Siglip2().describe, batches))).astype("f")


def search_row():
    with indexed("flickr-tune") as collection:
        photos = list(collection.export())
        both = both_vectors(collection, photos)
    places = {photo.name: at for at, photo in enumerate(photos)}
    judged = map(str.split, (DATA / "flickr/tune/qrels.txt").read_text().splitlines())
    answers = {query: places[name] for query, _, name, _ in judged}
    asked = dict(read_pairs(DATA / "flickr/tune/queries/en.tsv"))
    queries = image_text_encoder().encode(list(asked.values()))

    def mrr(vectors):
        scores = queries @ vectors.T
        right = scores[np.arange(len(asked)), [answers[query] for query in asked]]
        return np.mean(1 / (scores >= right[:, None]).sum(axis=1))

    return ["flickr/tune, MRR by picture alone", *map(mrr, both), np.vecdot(*both).mean()]


def tagging_row():
    with indexed("corel5k") as collection, tempfile.TemporaryDirectory() as scratch:
        photos = collection.photos(collection.catalog.photos.untagged().tolist())
        both, scores = both_vectors(collection, photos), []
        with Collection(shutil.copytree(collection.catalog.folder, f"{scratch}/c")) as copy:
            for vectors in both:
                copy.catalog.vectors("siglip2").store([photo.id for photo in photos], vectors)
                copy.catalog.photos.touch(photo.id for photo in photos)
                truth, words = DATA / "corel5k/test-truth.csv", DATA / "corel5k/words-260.txt"
                scores.append(copy.evaluate_tags(truth, vocabulary=words).f1)
    return ["Corel5k, F1", *scores, np.vecdot(*both).mean()]


if __name__ == "__main__":
    rows = [
        [name, *(f"{v:.3f}" for v in values)] for name, *values in (search_row(), tagging_row())
    ]
    print_table(["measure", "picture", "thumbnail", "mean cosine"], rows)
