"""Fitting the classifier that tells whether a text names anything visible."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

from benchmarks.common import print_table
from benchmarks.search_common import embed_cached
from scripts.search_fit.words import NOTHING, labelled_texts
from tagkin.models.text import image_text_encoder

_NOTHING_CAUGHT, _NO_NAME_SPARED = 0.97, 0.99


def fit_visibility():
    """Two rows of weights and a constant: for naming something visible, and for being a name."""
    texts = labelled_texts()
    kinds = np.array(list(texts.values()))
    vectors = embed_cached(image_text_encoder(), list(texts))
    visible, seen = _fit(
        vectors, ~np.isin(kinds, NOTHING), np.isin(kinds, NOTHING), _NOTHING_CAUGHT
    )
    name, named = _fit(vectors, kinds == "name", kinds == "foreign", _NO_NAME_SPARED)
    rows = [[kind, seen[kinds == kind].mean(), named[kinds == kind].mean()] for kind in set(kinds)]
    print_table(["cross-validated", "taken as visible", "as a name"], sorted(rows))
    return np.array([visible, name])


def _fit(vectors, labels, below, share):
    """The weights, moved so that a share of the unseen texts in the mask `below` are below 0, and
    each text's class when unseen."""
    model, folds = LogisticRegression(C=30, max_iter=1000), KFold(5, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, vectors, labels, cv=folds, method="decision_function")
    edge = np.quantile(held_out[below], share)
    model.fit(vectors, labels)
    return np.r_[model.coef_[0], model.intercept_ - edge], held_out > edge
