"""What the search benchmarks and the fitting script share."""

import time

import numpy as np

from benchmarks.common import DATA, WORK, indexed
from benchmarks.lexicons import add_all_lexicons
from tagkin import Collection
from tagkin.catalog import embeddings
from tagkin.evaluation.search import evaluate_run, judged_ids
from tagkin.evaluation.trec import read_qrels
from tagkin.progress import silent
from tagkin.search.refresh import refresh_text
from tagkin.tables import read_pairs

TOPICS = DATA / "corel5k/topics"

_vectors = {}


def embed_cached(encoder, texts):
    """Query vectors are kept under WORK, since encoding is most of a quality run's time."""
    known = _vectors.setdefault(encoder.space.name, {})
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        (WORK / "queries").mkdir(parents=True, exist_ok=True)
        vectors = embeddings.embed(WORK / "queries", encoder, new, silent, most=None)
        known.update(zip(new, vectors, strict=True))
    return np.array([known[text] for text in texts])


def queries(folder, language):
    return dict(read_pairs(folder / f"{language}.tsv"))


def collection_of(name, lexicons=False, descriptors="siglip2"):
    """A test collection; with `lexicons`, a copy of it that has them all."""
    collection = indexed(name, descriptors)
    if lexicons:
        folder = WORK / f"{name}-{descriptors}-lexicons"
        if not (folder / "catalog.sqlite").exists():
            collection.backup(folder)
        collection = Collection(folder)
        add_all_lexicons(collection)
        refresh_text(collection.catalog)
    return collection


def judgements(collection, path):
    return judged_ids(collection.catalog, read_qrels(path))


def mean_measure(name, run, relevant):
    return evaluate_run(run, relevant, ()).means[name]


def milliseconds(function, items):
    """The time and result of each call, after one to warm up."""
    function(items[0])
    times, results = [], []
    for item in items[1:]:
        started = time.perf_counter()
        results.append(function(item))
        times.append(1000 * (time.perf_counter() - started))
    return np.array(times), results
