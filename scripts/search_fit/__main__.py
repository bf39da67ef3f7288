"""Fit the fusion, and write its data files: python -m scripts.search_fit [STEP...]

The steps are vectors, visibility, features and weights. The features are kept under the benchmarks'
folder, so `weights` alone repeats a fit in a minute. It learns from Corel5k's training photos,
flickr/tune and flickr/parallel. The lists beside this file are model-written.
"""

import json
import pickle
import sys
from collections import defaultdict

import numpy as np

from benchmarks.common import DATA, WORK, print_table
from benchmarks.search_common import embed_cached
from scripts.search_fit import cutoff
from scripts.search_fit.cases import HERE, cases
from scripts.search_fit.ranking import FORMS, TERMS, fit_example_weight, fit_ranking, logits
from scripts.search_fit.samples import samples
from scripts.search_fit.visibility import fit_visibility
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.search.fused.discounts import BRIDGE_FILE, SCENES_FILE
from tagkin.search.fused.evidence import KINDS
from tagkin.search.fused.ranker import LESS_SURE_LOGITS
from tagkin.search.fused.visibility import CLASSIFIER_FILE
from tagkin.search.fused.weights import WEIGHTS_FILE, threshold

FEATURES_FILE = WORK / "search-fit" / "features.pickle"


def main():
    steps = {"vectors": vectors, "visibility": visibility, "features": features, "weights": weights}
    for step in [steps[name] for name in sys.argv[1:] or steps]:
        step()


def vectors():
    scenes = (HERE / "scenes.txt").read_text().splitlines()
    np.save(SCENES_FILE, embed_cached(image_text_encoder(), scenes).astype(np.float16))
    np.save(BRIDGE_FILE, fit_bridge().astype(np.float16))


def visibility():
    np.save(CLASSIFIER_FILE, fit_visibility().astype(np.float32))


def features():
    FEATURES_FILE.write_bytes(pickle.dumps([each for case in cases() for each in samples(case)]))


def fit_bridge():
    """Ridge regression from a caption's sentence vector, and a constant, to its SigLIP vector."""
    captions = (DATA / "flickr/parallel/en.txt").read_text().splitlines()[::5]
    inputs = np.column_stack([embed_cached(sentence_encoder(), captions), np.ones(len(captions))])
    targets = embed_cached(image_text_encoder(), captions)
    return np.linalg.solve(inputs.T @ inputs + 0.3 * np.eye(inputs.shape[1]), inputs.T @ targets)


def weights():
    every = pickle.loads(FEATURES_FILE.read_bytes())
    ranking = fit_ranking(every)
    presence, edge = cutoff.fit_presence(every, ranking), cutoff.fit_edge(every, ranking)
    example = [fit_example_weight(every, ranking), *cutoff.fit_example_edge(every)]
    saved = {
        form: {
            **{kind: _named(TERMS, row) for kind, row in zip(KINDS, ranking[at], strict=True)},
            "presence": _named(cutoff.SUMMARY, presence[at]),
            "edge": _named(cutoff.SUMMARY, edge[at]),
        }
        for at, form in enumerate(FORMS)
    }
    saved["example"] = _named(("with text", "near", "constant"), example)
    WEIGHTS_FILE.write_text(json.dumps(saved, indent=1) + "\n")
    _report(every, ranking, presence, edge)


def _named(names, values):
    return {name: round(float(value), 3) + 0.0 for name, value in zip(names, values, strict=True)}


def _report(every, ranking, presence, edge):
    """On the data that was fitted, so a little optimistic."""
    columns = ("AP", "precision", "recall", "F1", "wrongly empty", "rightly empty")
    columns += ("recall with less sure",)
    found = defaultdict(lambda: defaultdict(list))
    for sample in every:
        scores = logits(sample, ranking)
        facts, blend = cutoff.facts(sample, scores), [1 - sample.sentence, sample.sentence]
        margins = scores - threshold(facts[0], blend @ presence @ facts, blend @ edge @ facts)
        kept = (sample.is_visible & (margins >= 0)) | sample.literal
        near = kept | (sample.is_visible & (margins >= -LESS_SURE_LOGITS))
        row = found[sample.case.rstrip(" 0123456789"), FORMS[sample.is_sentence]]
        if not (wanted := sample.relevant.sum()):
            row["rightly empty"].append(not kept.any())
            continue
        order = np.argsort(-scores)
        precisions = sample.relevant[order].cumsum() / sample.counts[order].cumsum()
        hits, size = sample.relevant[kept].sum(), sample.counts[kept].sum()
        values = (hits / max(size, 1), hits / wanted, 2 * hits / (size + wanted), not size)
        row["AP"].append(precisions[sample.relevant[order]].mean())
        row["recall with less sure"].append(sample.relevant[near].sum() / wanted)
        for column, value in zip(columns[1:], values, strict=False):
            row[column].append(value)
    rows = [
        [*names, *(float(np.mean(row[column])) if row[column] else None for column in columns)]
        for names, row in found.items()
    ]
    print_table(["collection", "queries", *columns], rows)


if __name__ == "__main__":
    main()
