"""Fitting the classifier that tells whether a text names anything visible."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

from benchmarks.common import print_table
from benchmarks.search_common import embed_cached
from scripts.search_fit.words import NOTHING, labelled_texts
from tagkin.models.text import image_text_encoder

_CAUGHT = 0.97


def fit_visibility():
    """Weights and a constant, set so that 97% of unseen texts that name nothing are below 0."""
    texts = labelled_texts()
    kinds = np.array(list(texts.values()))
    vectors, visible = embed_cached(image_text_encoder(), list(texts)), ~np.isin(kinds, NOTHING)
    model, folds = LogisticRegression(C=30, max_iter=1000), KFold(5, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, vectors, visible, cv=folds, method="decision_function")
    edge = np.quantile(held_out[~visible], _CAUGHT)
    rows = [[kind, np.mean(held_out[kinds == kind] > edge)] for kind in np.unique(kinds)]
    print_table(["texts", "taken as visible, cross-validated"], rows)
    model.fit(vectors, visible)
    return np.r_[model.coef_[0], model.intercept_ - edge]
