"""Negation on pictures that have no text: python -m benchmarks.negation [--fit]

A request is "SUBJECT without THING", for each two of Corel5k's keywords that are often, but not
always, together. It is scored on the test photos. `--fit` gives the settings of
`tagkin.search.negation` from the training photos' pictures.

Corel5k's photos have at most five keywords, so many show a thing that they are not said to have.
"""

import sys
from itertools import permutations

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import DATA, indexed, print_table
from benchmarks.search_common import embed_cached
from tagkin import Filters
from tagkin.evaluation.search import measures
from tagkin.models.text import image_text_encoder
from tagkin.search.engine import Searcher
from tagkin.search.filters import id_mask
from tagkin.search.negation import PROMPT, any_word, taught, untaught
from tagkin.search.request import Request
from tagkin.tables.sheets import read_rows

FORMS = {
    "the subject alone": "{0}",
    "all as plain words": 'subject:"{0} without {1}"',
    "understood": "{0} without {1}",
}


def photos_by_keyword(collection, table):
    ids = {photo.file.name: photo.id for photo in collection.export()}
    (_, header), *rows = read_rows(DATA / "corel5k" / table)
    having = {}
    for _, cells in rows:
        for keyword in cells[header.index("keywords")].split("; "):
            having.setdefault(keyword, set()).add(ids[cells[0]])
    return having


def pairs(having, least):
    """Subjects with a thing that so many of their photos have, and so many lack."""
    return [
        (subject, thing)
        for subject, thing in permutations(sorted(having), 2)
        if min(len(having[subject] & having[thing]), len(having[subject] - having[thing])) >= least
    ]


def fit(collection):
    """Every other training photo is a teacher, and the rest are judged with their text hidden."""
    having = photos_by_keyword(collection, "train.csv")
    stored = collection.catalog.vectors("siglip2")
    teachers = id_mask(sorted(set().union(*having.values()))[::2], stored.slots)
    asked, signals = pairs(having, 10), {}
    for thing in {thing for _, thing in asked}:
        [vector] = embed_cached(image_text_encoder(), [PROMPT.format(thing)])
        logits = untaught(stored, embed_cached, thing, None)
        learned = taught(stored, teachers, id_mask([*having[thing]], stored.slots), logits, None)
        signals[thing] = np.c_[*map(stored.rough_dots, (vector, any_word())), logits, learned]
    features, shows, weights = [], [], []
    for subject, thing in asked:
        ids = [id for id in having[subject] if not teachers[id]]
        features += list(signals[thing][ids])
        shows += [id in having[thing] for id in ids]
        weights += [1 / len(ids)] * len(ids)
    shows, weights = np.array(shows), np.array(weights)
    for names, columns, scale in (
        ("THING, ANY_WORD, CONSTANT", np.array(features)[:, :2], 100),
        ("UNTAUGHT, TAUGHT, TAUGHT_CONSTANT", np.array(features)[:, 2:], 1),
    ):
        model = LogisticRegression(C=np.inf).fit(scale * columns, shows, weights)
        print(names, "=", *(f"{each:.1f}" for each in [*scale * model.coef_[0], *model.intercept_]))
        chances = model.predict_proba(scale * columns)[:, 1]
        rows = [
            [edge, *(np.average(chances[k] >= edge, weights=weights[k]) for k in (shows, ~shows))]
            for edge in (0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
        ]
        print_table(["chance from", "of those with the thing", "of those without"], rows)


def score(collection):
    having = photos_by_keyword(collection, "test-truth.csv")
    searcher, untagged = Searcher(collection.catalog, embed_cached), Filters(tagged=False)
    asked, rows = pairs(having, 8), []
    for name, form in FORMS.items():
        counts, precisions = np.zeros(4), []
        for subject, thing in asked:
            request = Request(form.format(subject, thing), filters=untagged, top=500, limit=0)
            result, wanted = searcher.search(request), having[subject] - having[thing]
            sure = set(result.ids[: result.sure].tolist())
            counts += len(sure), len(sure & having[thing]), len(sure & wanted), len(wanted)
            precisions.append(measures(result.ids.tolist(), wanted)["MAP"])
        sure, unwanted, right, relevant = counts
        rows.append([name, np.mean(precisions), unwanted / sure, right / sure, right / relevant])
    print(f"{len(asked)} requests")
    print_table(["query", "MAP", "sure with the thing", "precision", "recall"], rows)


if __name__ == "__main__":
    corel = indexed("corel5k")
    (fit if "--fit" in sys.argv else score)(corel)
