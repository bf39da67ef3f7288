"""How examples, and photos marked bad or rejected, move the scores of the fused method."""

import numpy as np

from tagkin.best import best, best_among
from tagkin.catalog.vectors import VectorFile
from tagkin.search.query import Query
from tagkin.similarity import unit

_NEAR_RANK = 6  # The weights `example` are fitted for this rank.
# These three were chosen on the tuning topics, by marking the first wrong results.
_LOGITS_A_COSINE_ALONE = 23
_DISLIKED_LOGITS_A_COSINE = 15
_LEADERS, _USUAL_RESULTS = 10, 50
_FEWEST_LEADERS = 3
_MOVED = 4096


def example_cosines(
    query: Query, examples: np.ndarray, stored: VectorFile
) -> tuple[np.ndarray, float]:
    """Each photo's cosine with the mean example, and that of one of the nearest."""
    cosines = stored.scan(examples.mean(axis=0), query.allowed & stored.findable, query.narrowed)
    cosines *= stored.findable & query.scope
    return cosines, float(cosines[best(cosines, _NEAR_RANK)].min())


def likeness(
    query: Query, examples: np.ndarray, stored: VectorFile, weights: dict[str, float]
) -> np.ndarray:
    """Logits that are above 0 for look-alikes. Without a text, the nearest photo always is one."""
    cosines, near = example_cosines(query, examples, stored)
    edge = weights["near"] * near + weights["constant"]
    if query.text:
        return weights["with text"] * (cosines - edge)
    edge = min(edge, cosines.max(where=query.allowed & stored.findable, initial=1e-3))
    return _LOGITS_A_COSINE_ALONE * (cosines - edge)


def move_down(
    query: Query, bad: np.ndarray, stored: VectorFile, logits: np.ndarray, literal: np.ndarray
) -> None:
    """Lower the logits of the photos that look more like a bad one than the results mostly do.

    A match stays one unless it is nearer to a bad photo than to the best results. So do the ids
    `literal`, whose text has the query.
    """
    ids = best_among(logits.clip(-1e3), query.allowed & stored.findable, _MOVED)
    if not len(ids):
        return
    photos, before = stored.rough_rows(ids), logits[ids]
    matching = int(np.count_nonzero(before >= 0))
    good = photos[: min(max(matching, _FEWEST_LEADERS), _LEADERS)].mean(axis=0)
    if query.liked:
        good += query.liked(stored).mean(axis=0)
    nearer = (photos @ bad.T).max(axis=1) - photos @ unit(good + 1e-9)
    usual = np.quantile(nearer[: min(max(matching, _LEADERS), _USUAL_RESULTS)], 0.25)
    losses = _DISLIKED_LOGITS_A_COSINE * (nearer - usual).clip(0)
    staying = logits >= 0
    staying[ids[(nearer > 0) & (before < losses) & ~np.isin(ids, literal)]] = False
    # Those beyond the best are not compared, and lose what the last of them do.
    logits -= losses[-_USUAL_RESULTS:].mean()
    logits[ids] = before - losses
    lift(logits, staying)


def lift(logits: np.ndarray, photos: np.ndarray) -> None:
    """Make matches of some photos, by a smooth floor at 0 that keeps their order."""
    logits[photos] = np.logaddexp(logits[photos], 0)
