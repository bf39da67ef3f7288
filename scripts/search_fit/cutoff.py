"""Fitting where a list ends, and when there is none."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from scripts.search_fit.ranking import logits
from tagkin.search.fused.weights import summary

SUMMARY = (
    "best logit",
    "third logit",
    "best images",
    "mean image",
    "log size",
    "described",
    "reach",
    "reached",
    "unreached",
    "constant",
)

# A sentence is judged for one photo alone, so missing that costs more than showing others too.
_RECALL_WEIGHT = {0: 1.0, 1: 9.0}
_SCALE = np.array([50 if "image" in name else 1 for name in SUMMARY])


def facts(sample, scores):
    named = summary(scores, sample.context)
    return np.array([named[name] for name in SUMMARY])


def _tells_of_the_end(sample):
    """A sentence so short that it is taken for a topic fits more photos than the one judged."""
    return sample.is_visible and (sample.sentence > 0.5 or not sample.is_sentence)


def _design(samples, scores):
    rows = np.array(list(map(facts, samples, scores))) * _SCALE
    sentence = np.array([[each.sentence] for each in samples])
    return np.hstack([(1 - sentence) * rows, sentence * rows])


def fit_presence(samples, ranking):
    """A logistic regression on the queries that no photo answers word for word.

    An empty list is the worse mistake where photos have no text that could have been found.
    """
    samples = [each for each in samples if _tells_of_the_end(each) and not each.literal.any()]
    described = np.array([each.context["described"] for each in samples])
    design = _design(samples, [logits(each, ranking) for each in samples])
    present = np.array([each.relevant.any() for each in samples])
    groups = present + 2 * np.array([each.sentence > 0.5 for each in samples])
    weights = (
        np.where(present, 1, 0.3 + 0.9 * described) * len(samples) / np.bincount(groups)[groups] / 4
    )
    # All present sentences are from one collection, so they get only an offset of their own.
    topic, sentence = np.hsplit(design, 2)
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    *shared, offset = model.fit(np.c_[topic + sentence, sentence[:, -1]], present, weights).coef_[0]
    return np.array([shared, [*shared[:-1], shared[-1] + offset]]) * _SCALE


def fit_edge(samples, ranking):
    samples = [each for each in samples if _tells_of_the_end(each) and each.relevant.any()]
    scores = [logits(each, ranking) for each in samples]
    design = _design(samples, scores)
    lifted = [np.where(s.literal, np.inf, own) for s, own in zip(samples, scores, strict=True)]
    start = np.tile([0.5, *[0] * (len(SUMMARY) - 2), 3], 2)
    return _best_for_f(samples, lifted, design, start, 0.3).reshape(2, -1) * _SCALE


def fit_example_edge(samples):
    """Where the look-alikes of an example end: a line in the cosine of one of its nearest."""
    samples = [each for each in samples if each.example]
    design = np.array([[each.example[1], 1] for each in samples])
    return _best_for_f(samples, [each.example[0] for each in samples], design, [1, -0.05], 0.01)


def _best_for_f(samples, scores, design, start, softness):
    """The weights of a linear threshold that has the best mean of a smoothed F-measure."""
    queries = np.repeat(np.arange(len(samples)), list(map(len, scores)))
    scores = np.concatenate(scores)
    relevant = np.concatenate([each.relevant for each in samples])
    counts = np.concatenate([each.counts for each in samples])
    recall_weights = np.array([_RECALL_WEIGHT[round(each.sentence)] for each in samples])
    wanted = recall_weights * np.bincount(queries, relevant)

    def objective(weights):
        kept = expit((scores - (design @ weights)[queries]) / softness)
        slope = kept * (1 - kept) / softness
        hits, size = (np.bincount(queries, kept * each) for each in (relevant, counts))
        hits_lost, size_lost = (np.bincount(queries, slope * each) for each in (relevant, counts))
        scale = (1 + recall_weights) / (wanted + size) / len(samples)
        change = scale * (hits_lost - hits * size_lost / (wanted + size))
        return -scale @ hits + 1e-4 * weights @ weights, change @ design + 2e-4 * weights

    return minimize(objective, np.array(start, float), jac=True).x
