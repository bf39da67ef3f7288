"""Fitting the weights that rank photos, and those of example photos."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from tagkin.search.fused.evidence import FEATURES, KINDS

FORMS = ("topic", "sentence")
DISCOUNTS = ("commonness", "overlap")
TERMS = (*FEATURES, *DISCOUNTS, "reach", "constant")
SHAPE = (len(FORMS), len(KINDS), len(TERMS))

# Each term's usual weight. The optimiser and the penalties work in these units.
_UNITS = {"image": 50, "predicted": 5, "awaited": 5, "related": 5, "close": 5, "constant": 1}
_UNITS |= dict.fromkeys(DISCOUNTS, 50)
_SCALE = np.array([_UNITS.get(term, 3) for term in TERMS])
_SHRINK = 1e-3
_ALONE_WEIGHT = 4
# Pulls the kinds of photo toward one weight for each term, and above all for the picture's.
_ALIKE = np.array([1.0 if term in ("image", "commonness") else 2e-3 for term in TERMS])


def logits(sample, ranking):
    blend = (1 - sample.sentence) * ranking[0] + sample.sentence * ranking[1]
    return (sample.terms * blend[sample.kinds]).sum(axis=1)


def fit_ranking(samples):
    """Minimises a softmax loss of each relevant photo against the others. No signal can count
    against a photo. A topic's photos without text are also ranked alone, as `--untagged` does."""
    alone = [_without_text(each) for each in samples if each.kinds.any() and not each.sentence]
    samples = samples + _ALONE_WEIGHT * alone
    samples = [each for each in samples if 0 < each.relevant.sum() < len(each.relevant)]
    loss = _softmax_loss(samples, np.vstack([_design(each) for each in samples]))

    def objective(flat):
        value, gradient = loss(flat)
        spread = flat.reshape(SHAPE) - flat.reshape(SHAPE).mean(axis=1, keepdims=True)
        value += _SHRINK * flat @ flat / 2 + (_ALIKE * spread**2).sum() / 2
        return value, gradient + _SHRINK * flat + (_ALIKE * spread).ravel()

    bounds = [_bounds(f, k, term) for f in FORMS for k in KINDS for term in TERMS]
    found = minimize(objective, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-6)
    ranking = found.x.reshape(SHAPE) * _SCALE
    # A photo with no text can have a word in its name or place, which the data has no case of.
    for term in ("coverage", "completeness"):
        ranking[:, 0, TERMS.index(term)] = ranking[:, 1, TERMS.index(term)]
    # Nor has it titles that leave most keywords unsaid, as those of real archives do.
    ranking[:, :, TERMS.index("awaited")] = ranking[:, :1, TERMS.index("predicted")]
    return ranking


def fit_example_weight(samples, ranking):
    """The weight of an example's cosine, beside the logit of the query's text."""
    samples = [each for each in samples if each.example and not each.relevant.all()]
    rows = [np.column_stack([logits(each, ranking), 10 * each.example[0]]) for each in samples]
    others = np.concatenate([each.example[2] for each in samples])
    found = minimize(_softmax_loss(samples, np.vstack(rows), others), [1.0, 0.0], jac=True)
    return 10 * found.x[1] / found.x[0]


def _without_text(sample):
    columns = ("terms", "kinds", "relevant", "counts")
    return replace(sample, **{name: getattr(sample, name)[sample.kinds == 0] for name in columns})


def _bounds(form, kind, term):
    is_offset = term in ("reach", "constant")
    if (
        (is_offset and kind == "no text")
        or (term in ("related", "close", "overlap", "awaited") and kind != "caption")
        or (term in ("predicted", "awaited") and form == "sentence")
    ):
        return 0, 0
    if term == "coverage":  # The data has few of the rare words that only this term can see.
        return 0.3, None
    return (None, None) if is_offset else (None, 0) if term in DISCOUNTS else (0, None)


def _design(sample):
    rows = np.zeros((len(sample.terms), *SHAPE), np.float32)
    for form, share in enumerate((1 - sample.sentence, sample.sentence)):
        rows[np.arange(len(rows)), form, sample.kinds] = share * sample.terms * _SCALE
    return rows.reshape(len(rows), -1)


def _softmax_loss(samples, design, counted=True):
    relevant = np.concatenate([each.relevant for each in samples])
    queries = np.repeat(np.arange(len(samples)), [len(each.relevant) for each in samples])
    counts = np.concatenate([each.counts for each in samples])[~relevant]
    right, wrong = design[relevant & counted], design[~relevant]
    of_right, of_wrong = queries[relevant & counted], queries[~relevant]
    totals = np.bincount(of_right, minlength=len(samples))
    shares = 1 / totals[of_right] / len(samples)

    def loss(weights):
        weights = weights.astype(design.dtype)
        odds = np.exp(wrong @ weights, dtype=np.float64) * counts
        rivals = np.bincount(of_wrong, odds, len(samples))
        margins = np.log(rivals / totals)[of_right] - right @ weights
        errors = shares / (1 + np.exp(-margins))
        blame = (np.bincount(of_right, errors, len(samples)) / rivals)[of_wrong] * odds
        gradient = blame.astype(design.dtype) @ wrong - errors.astype(design.dtype) @ right
        return shares @ np.logaddexp(0, margins), gradient.astype(np.float64)

    return loss
