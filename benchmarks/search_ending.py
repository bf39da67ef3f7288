"""Where lists end: python -m benchmarks.search_ending

Words that name nothing visible, rare words that do, and photos marked bad. The two lists are
model-written, and nothing was fitted or chosen on them.
"""

import csv
import random
import re
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, WORK, indexed, print_table
from benchmarks.search_common import TOPICS, embed_cached, queries
from tagkin import Collection
from tagkin.evaluation.trec import read_qrels
from tagkin.search.engine import Searcher
from tagkin.search.refresh import refresh_text
from tagkin.search.request import Request
from tagkin.tables import read_pairs, read_photo_table
from tests.synthetic import add_synthetic


def listed(name):
    with (Path(__file__).with_name("data") / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def part_of(name, size, with_text):
    """A searcher of some of a test collection's photos, and their names by id."""
    source = indexed(name)
    photos = random.Random(0).sample(list(source.export()), size)
    collection = Collection(WORK / "search-ending" / f"{name} {size} {with_text}")
    if collection.catalog.slots() == 1:
        vectors = source.catalog.vectors("siglip2").matrix[[photo.id for photo in photos]]
        texts = [[p.keywords for p in photos], [p.caption for p in photos]] if with_text else []
        add_synthetic(collection, vectors, *texts)
    refresh_text(collection.catalog)
    return Searcher(collection.catalog, embed_cached), [None, *(photo.name for photo in photos)]


def naming_nothing():
    print("\nOf 100 texts that name nothing visible, those that return nothing")
    texts, rows = [row["text"] for row in listed("naming-nothing.tsv")], []
    for name, size in (("corel5k", 100), ("corel5k", 4999), ("flickr-test", 1000)):
        for with_text in (False, True):
            searcher, _ = part_of(name, size, with_text)
            found = {text: _strangers(searcher, text) for text in texts}
            sure = [text for text, hits in found.items() if any(hit.sure for hit in hits)]
            empty = sum(not hits for hits in found.values())
            row = [name, size, "yes" if with_text else "no", len(texts) - len(sure), empty]
            rows.append([*row, ", ".join(sure)])
    print_table(["photos", "size", "text", "nothing sure", "nothing at all", "wrong"], rows)


def _strangers(searcher, text):
    """The photos' file names are numbers, and one that is asked for is rightly found."""
    hits = searcher.search(Request(text, less_sure=True, limit=5)).hits
    numbers = {f"p{int(digits)}" for digits in re.findall("[0-9]+", text)}
    return [hit for hit in hits if hit.file.stem not in numbers]


def rare_words():
    print("\nRare words and famous names with all text hidden: a right photo in the first ten")
    searcher, names = part_of("corel5k", 4999, False)
    tables = (read_photo_table(DATA / "corel5k" / name) for name in ("train.csv", "test-truth.csv"))
    keywords = {row.file: set(row.keywords) for table in tables for row in table}
    found = {}
    for row in listed("rare-in-corel5k.tsv"):
        wanted = set(row["keywords"].split("/"))
        runs = (
            searcher.search(Request(row["text"], limit=0, **options)).ids[:10]
            for options in ({}, {"less_sure": True}, {"top": 10})
        )
        right = [any(wanted & keywords[names[id]] for id in ids) for ids in runs]
        found.setdefault(row["kind"], []).append([True, *right])
    rows = [[kind, *np.sum(counts, axis=0).tolist()] for kind, counts in found.items()]
    print_table(["words", "of", "sure", "with the less sure", "with --top 10"], rows)


def marked_bad():
    print("\ncorel5k/topics with all text hidden, before and after the first wrong photo is marked")
    searcher, names = part_of("corel5k", 4999, False)
    ids = {name: id for id, name in enumerate(names)}
    truth, examples = read_qrels(TOPICS / "qrels.txt"), dict(read_pairs(TOPICS / "examples.tsv"))
    rows = []
    for asked in ("text", "example"):
        figures = []
        for topic, text in queries(TOPICS, "en").items():
            relevant = [ids[name] for name in truth[topic]]
            query = {"text": text} if asked == "text" else {"like": ids[examples[topic]]}
            ranked = searcher.search(Request(**query, top=1000, limit=0)).ids
            bad = ranked[~np.isin(ranked, relevant)][:1].tolist()
            for marks in ([], bad):
                result = searcher.search(Request(**query, bad=marks, less_sure=True, limit=0))
                right = np.isin(result.ids, relevant)
                hits = right[: result.sure].sum()
                f1 = 2 * hits / (result.sure + len(relevant))
                figures.append([f1, hits / len(relevant), right.sum() / len(relevant)])
        rows += [[asked, at, *np.mean(figures[at::2], axis=0)] for at in (0, 1)]
    print_table(["query", "marked", "F1", "recall", "with the less sure"], rows)


def main():
    naming_nothing()
    rare_words()
    marked_bad()


if __name__ == "__main__":
    main()
