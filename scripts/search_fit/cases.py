"""The collections and judged queries on which the fusion is fitted.

They come from Corel5k's training photos and from flickr/tune, with text hidden in several ways.
"""

import csv
import random
from collections import Counter
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, WORK, indexed
from benchmarks.lexicons import add_all_lexicons
from benchmarks.search_common import TOPICS, embed_cached, queries
from scripts.search_fit.held_out import HeldOut
from tagkin import Collection
from tagkin.evaluation.trec import read_qrels
from tagkin.language.tokens import is_stop_word, stems, words
from tagkin.models.text import sentence_encoder
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.index.terms import text_digest
from tagkin.search.refresh import refresh_text
from tests.synthetic import add_synthetic

HERE = Path(__file__).parent
FOREIGN_SENTENCES = 500
MODERN = set(stems("dog skateboard soccer football basketball snowboard guitar trampoline"))
# Captions that say nothing of the picture, as many real ones do.
LABELS = ("OLYMPUS DIGITAL CAMERA", "Holiday with Anna and Tom", "Roll 12, frame 7", "Untitled")


@dataclass
class Topic:
    text: str
    language: str
    relevant: set[str]
    """File names."""
    is_sentence: bool = False


@dataclass
class Case:
    name: str
    collection: Collection
    files: list[str]
    """The photo with id n is files[n - 1]."""
    topics: list[Topic]


def cases():
    yield from _corel_cases()
    yield from _flickr_cases()


def _corel_cases():
    source = indexed("corel5k")
    photos = [photo for photo in source.export() if photo.keywords]
    topics = corel_topics({photo.name: photo.keywords for photo in photos})
    rng = random.Random(0)
    vocabulary = sorted({keyword for photo in photos for keyword in photo.keywords})
    unused = set(rng.sample(vocabulary, len(vocabulary) // 2))

    def tagged(share, without=frozenset()):
        return [sorted(set(p.keywords) - without) if rng.random() < share else [] for p in photos]

    def some(count):
        return rng.sample(topics, count)

    mostly = tagged(0.8)
    yield _case("mostly tagged", source, photos, topics, mostly)
    yield _case("mostly tagged, lexicons", source, photos, topics, mostly, lexicons=True)
    yield _case("partly tagged", source, photos, some(300), tagged(0.25))
    yield _case("half the vocabulary", source, photos, some(300), tagged(0.8, unused))
    yield _case("untagged", source, photos, topics, tagged(0))
    categories = sorted({photo.category for photo in photos})
    for number, (themes, size) in enumerate([(1, 80), (2, 150), (5, 40), (8, 300), (50, 200)] * 2):
        chosen = rng.sample(categories, themes)
        few = rng.sample([photo for photo in photos if photo.category in chosen], size)
        names = {photo.name for photo in few}
        keywords = [p.keywords if number % 2 and rng.random() < 0.6 else [] for p in few]
        present = [topic for topic in topics if topic.relevant & names][::2]
        absent = [topic for topic in some(100) if not topic.relevant]
        yield _case(f"small {number}", source, few, present[:40] + absent, keywords)


def corel_topics(keywords):
    """For photos with these keywords, by name. None shares a subject with corel5k/topics."""

    def having(expression):
        wanted = [set(part.split("/")) for part in expression.split("+")]
        return {name for name, its in keywords.items() if all(w & set(its) for w in wanted)}

    topics, held_out = [], _held_out(keywords)
    for row in _rows("topics.tsv"):
        relevant = having(expression := row.pop("keywords"))
        if not held_out.shares(f"{row['en']} {expression}", relevant):
            topics += [Topic(text, language, relevant) for language, text in row.items() if text]
    counts = Counter(
        group for its in keywords.values() for n in (1, 2) for group in combinations(sorted(its), n)
    )
    for size in (1, 2):
        groups = sorted(group for group, n in counts.items() if n >= 15 and len(group) == size)
        drawn = [Topic(" and ".join(group), "en", having("+".join(group))) for group in groups]
        drawn = [topic for topic in drawn if not held_out.shares(topic.text, topic.relevant)]
        topics += random.Random(size).sample(drawn, min(len(drawn), 60))
    # Corel5k has no such scenes.
    sentences = queries(DATA / "flickr/tune/queries", "en").values()
    lacking = [text for text in sentences if not MODERN.isdisjoint(stems(text))][::3]
    return topics + _absent() + [Topic(text, "en", set(), is_sentence=True) for text in lacking]


def _flickr_cases():
    source = indexed("flickr-tune")
    photos = list(source.export())
    targets = read_qrels(DATA / "flickr/tune/qrels.txt")
    sentences = [
        Topic(text, language, targets[id], is_sentence=True)
        for language in ("en", "fr", "de", "cs", "zh")
        for id, text in queries(DATA / "flickr/tune/queries", language).items()
        if language == "en" or int(id) <= FOREIGN_SENTENCES
    ]
    topics = _flickr_topics(photos, [topic for topic in sentences if topic.language == "en"])
    rng = random.Random(1)
    captions = [photo.caption for photo in photos]
    yield _case("captioned", source, photos, sentences + topics, captions=captions)
    yield _case("captioned, lexicons", source, photos, sentences, captions=captions, lexicons=True)
    kinds = [rng.choice(["caption", "keywords", "both", "label", "nothing"]) for _ in photos]
    captions = [
        rng.choice(LABELS) if kind == "label" else caption
        for caption, kind in zip(captions, kinds, strict=True)
    ]
    yield _case(
        "mixed",
        source,
        photos,
        sentences[:1000] + sentences[1000::3] + topics,
        [
            _content(c)[:5] * (k in ("keywords", "both"))
            for c, k in zip(captions, kinds, strict=True)
        ],
        [
            c * (kind in ("caption", "both", "label"))
            for c, kind in zip(captions, kinds, strict=True)
        ],
    )
    yield _case("no captions", source, photos, sentences[::5] + topics)


def _flickr_topics(photos, sentences):
    """Words and pairs of words. A photo is relevant if either of its two writers used them."""
    second = {name: topic.text for topic in sentences for name in topic.relevant}
    told = {p.name: [set(stems(p.caption)), set(stems(second[p.name]))] for p in photos}
    counts = Counter(word for p in photos for word in _content(p.caption))
    counts.update(
        " ".join(pair)
        for p in photos
        for pair in pairwise(words(p.caption))
        if len(_content(" ".join(pair))) == 2
    )
    topics, held_out = [], _held_out({})
    for text in sorted(text for text, count in counts.items() if count >= 5):
        uses = {name: [set(stems(text)) <= each for each in both] for name, both in told.items()}
        relevant = {name for name, used in uses.items() if any(used)}
        # Where the writers seldom agree, a word's absence says little about the photo.
        if sum(map(all, uses.values())) >= 0.3 * len(relevant) and not held_out.shares(text):
            topics.append(Topic(text, "en", relevant))
    every = set().union(*(each for both in told.values() for each in both))
    absent = [t for t in _absent() if t.language == "en" and every.isdisjoint(stems(t.text))]
    return topics + absent


def _held_out(keywords):
    return HeldOut(queries(TOPICS, "en").values(), keywords)


def _absent():
    held_out = _held_out({})
    rows = [row for row in _rows("absent.tsv") if not held_out.shares(row["en"])]
    return [Topic(text, language, set()) for row in rows for language, text in row.items() if text]


def _rows(name):
    with (HERE / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _content(text):
    return list(dict.fromkeys(word for word in words(text) if not is_stop_word(word)))


def _case(name, source, photos, topics, keywords=None, captions=None, lexicons=False):
    content = repr(([photo.name for photo in photos], keywords, captions))
    collection = Collection(WORK / "search-fit" / f"{name} {text_digest(content)}")
    catalog = collection.catalog
    if catalog.slots() == 1:
        vectors = source.catalog.vectors("siglip2").matrix[[photo.id for photo in photos]]
        ids = add_synthetic(collection, vectors, keywords, captions)
        if captions:
            meanings = embed_cached(sentence_encoder(), captions)
            CaptionVectors(catalog).store(ids, captions, np.array(meanings))
    refresh_text(catalog)
    if lexicons:
        add_all_lexicons(collection)
    return Case(name, collection, [photo.name for photo in photos], topics)
