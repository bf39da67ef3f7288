"""What the search benchmarks and the fitting script share."""

import numpy as np

from benchmarks.common import DATA, WORK
from tagkin.catalog import embeddings
from tagkin.photos.tables import read_pairs
from tagkin.progress import silent

TOPICS = DATA / "corel5k/topics"

_vectors = {}


def embed_cached(encoder, texts):
    """Query vectors are kept under WORK, since encoding is most of a quality run's time."""
    known = _vectors.setdefault(encoder.space.name, {})
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        (WORK / "queries").mkdir(parents=True, exist_ok=True)
        known.update(
            zip(new, embeddings.embed(WORK / "queries", encoder, new, silent), strict=True)
        )
    return np.array([known[text] for text in texts])


def queries(folder, language):
    return dict(read_pairs(folder / f"{language}.tsv"))
