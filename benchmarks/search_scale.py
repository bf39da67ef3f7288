"""Search in a large synthetic catalog: python -m benchmarks.search_scale [PHOTOS] [PART...]

The parts are scan, captions and fused. Each photo is a noisy blend of two of flickr/tune's, so that
real queries find clusters. A million photos take 5 GB under the benchmarks' folder.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import DATA, TAGKIN, WORK, indexed, print_table, run_measured
from benchmarks.search_common import embed_cached, milliseconds, queries
from tagkin import Collection, Filters
from tagkin.best import best, best_among
from tagkin.catalog.vectors_scan import worth_narrowing
from tagkin.language.tokens import content_stems, words
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.search.concepts import Concept, Option
from tagkin.search.filters import passing
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.index.terms import caption_text
from tagkin.search.index.words import word_index
from tagkin.search.matching import bm25, match
from tagkin.search.refresh import refresh_text
from tests.synthetic import add_synthetic

CHUNK = 20_000
TOPICS = (
    "dog,snow,red shirt,people,chien dans l'eau,Kinder im Park,bicycle,koira,man,beach,football"
)
FILTERS = {
    "none": Filters(),
    "tagged": Filters(tagged=True),
    "keyword": Filters(keywords=("Group 3",)),
    "folder": Filters(folder=Path("/synthetic/00007")),
}


def sentences(language, count):
    return list(queries(DATA / "flickr/tune/queries", language).values())[:count]


def build(size):
    collection = Collection(WORK / f"search-scale-{size}")
    catalog = collection.catalog
    if catalog.slots() <= size:
        _fill(collection, size)
    refresh_text(catalog)
    return collection


def _fill(collection, size):
    source = indexed("flickr-tune")
    photos = list(source.export())
    looks = source.catalog.vectors("siglip2").matrix[[photo.id for photo in photos]].astype("f4")
    meanings = embed_cached(sentence_encoder(), [photo.caption for photo in photos])
    endings = (DATA / "flickr/parallel/en.txt").read_text().splitlines()
    catalog = collection.catalog
    while (count := min(CHUNK, size + 1 - catalog.slots())) > 0:
        rng = np.random.default_rng(catalog.slots())
        main, other, ending = rng.integers([1000, 1000, len(endings)], size=(count, 3)).T
        captions = [
            f"{photos[a].caption.rstrip(' .')} {' '.join(endings[b].split()[-3:])}"
            for a, b in zip(main, ending, strict=True)
        ]
        keywords = [
            [f"Group {a % 10}|theme {a}"] * (b % 2) for a, b in zip(main, other, strict=True)
        ]
        ids = add_synthetic(collection, _blend(looks, main, other, rng), keywords, captions)
        CaptionVectors(catalog).store(ids, captions, _blend(meanings, main, other, rng))


def _blend(rows, main, other, rng):
    noise = rng.standard_normal((len(main), rows.shape[1]), np.float32) / rows.shape[1] ** 0.5
    blend = rows[main] + 0.4 * rows[other] + 0.4 * noise
    return blend / np.linalg.norm(blend, axis=1, keepdims=True)


def _peer_tokens(texts, as_ids=False):
    import bm25s
    import Stemmer

    stemmer = Stemmer.Stemmer("english")
    return bm25s.tokenize(texts, stemmer=stemmer, return_ids=as_ids, show_progress=False)


def scan(collection):
    import faiss

    catalog = collection.catalog
    stored = catalog.vectors("siglip2")
    peer = faiss.IndexFlatIP(stored.space.size)
    peer.codes.resize(stored.matrix.size * 4)
    peer.codes.resize(0)
    for start in range(0, stored.slots, CHUNK):
        peer.add(stored.matrix[start : start + CHUNK].astype(np.float32))
    vectors = embed_cached(image_text_encoder(), sentences("en", 21))
    rows = []
    for name in ("none", "tagged", "keyword"):
        mask = passing(catalog, word_index(catalog), FILTERS[name])
        bits = np.packbits(mask, bitorder="little")
        options = (
            faiss.SearchParameters(sel=faiss.IDSelectorBitmap(bits)) if name != "none" else None
        )

        def ours(vector, name=name):
            wanted = passing(catalog, word_index(catalog), FILTERS[name])
            return best_among(stored.scan(vector, wanted, worth_narrowing(wanted)), wanted, 10)

        def theirs(vector, options=options):
            return peer.search(vector[None], 10, params=options)[1][0]

        (own, found), (other, exact) = milliseconds(ours, vectors), milliseconds(theirs, vectors)
        recall = np.mean([np.isin(a, b).mean() for a, b in zip(exact, found, strict=True)])
        own, other = np.median(own), np.median(other)
        rows.append([name, mask.mean(), own, other, other / own, recall])
    print_table(["filter", "passing", "tagkin ms", "FAISS ms", "times faster", "recall@10"], rows)


def captions(collection):
    import bm25s

    catalog = collection.catalog
    index, saved = word_index(catalog), catalog.folder / "bm25s"
    if not saved.exists():
        peer, photos = bm25s.BM25(), catalog.photos.stream(range(1, catalog.slots()))
        peer.index(_peer_tokens(list(map(caption_text, photos)), as_ids=True), show_progress=False)
        peer.save(saved)
    plain, compiled = (bm25s.BM25.load(saved) for _ in range(2))
    compiled.backend = "numba"

    def ours(text):
        stems = dict.fromkeys(content_stems(text))
        concepts = [Concept(stem, (Option(stem, (stem,), 1.0),)) for stem in stems]
        return best(bm25(index, [match(index, concept) for concept in concepts]), 10)

    def theirs(peer, text):
        return peer.retrieve(_peer_tokens([text]), k=10, show_progress=False)

    rows = []
    long = sentences("en", 101)
    for name, texts in (("sentences", long), ("one word", [words(text)[-1] for text in long])):
        functions = (ours, partial(theirs, plain), partial(theirs, compiled))
        own, *others = (milliseconds(function, texts)[0].mean() for function in functions)
        rows.append([name, own, *others, min(others) / own])
    print_table(["queries", "tagkin ms", "bm25s ms", "with Numba", "times faster"], rows)


def fused(collection):
    rows = []
    sets = {"sentences": sentences("en", 31) + sentences("de", 30), "topics": TOPICS.split(",")}
    for name, texts in sets.items():
        filters = list(FILTERS.values())
        asked = [(text, filters[at % 4 if at % 2 else 0]) for at, text in enumerate(texts)]
        asked += [(f"{text} outside", filters[2]) for text in texts if name == "topics"]
        times, results = milliseconds(
            lambda q: collection.search(q[0], filters=q[1], limit=100), asked
        )
        most = max(result.total for result in results)
        rows.append([name, np.median(times), np.percentile(times, 95), most])
    print_table(["queries", "median ms", "p95 ms", "most matches"], rows)
    print(
        f"Resident memory, mapped files included: {psutil.Process().memory_info().rss / 1e9:.2f} GB"
    )
    command = [*TAGKIN, "search", "un chien noir dans la neige", "--top", 20]
    runs = [run_measured([*command, "--catalog", collection.catalog.folder]) for _ in range(3)]
    seconds, peak = np.median([run.seconds for run in runs]), max(run.megabytes for run in runs)
    print(f"`tagkin search` from a cold process: {seconds:.2f} s, {peak / 1000:.2f} GB")


def main():
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    parts = {"fused": fused, "captions": captions, "scan": scan}
    collection = build(size)
    for name in sys.argv[2:] or parts:
        print(f"\n{name}, {size:,} photos")
        parts[name](collection)


if __name__ == "__main__":
    main()
