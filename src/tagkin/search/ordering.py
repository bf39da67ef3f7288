"""Which photos a list has, and in what order: sure matches, then less sure ones."""

from typing import NamedTuple

import numpy as np

from tagkin.best import best, best_among
from tagkin.search.index.words import WordIndex
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking
from tagkin.search.request import Request
from tagkin.search.stacked import shown_by_their_words, stacked

# The less sure part has at most twice the photos of the sure one, but within these bounds, since
# little is found further down. `top` reaches the rest.
_ROOM = (60, 1000)


class Order(NamedTuple):
    ids: np.ndarray
    """The sure matches, and after them the less sure ones if they were asked for."""
    sure: int
    less_sure: int
    """Counted whether or not `ids` has them."""


def ordered(query: Query, ranking: Ranking | None, request: Request) -> Order:
    """`top` gives so many of the best, however weak; those that are no match are less sure."""
    index, top = query.index, request.top
    matching = query.allowed & ranking.sure if ranking else query.allowed
    if query.certain is not None:
        matching = matching | query.allowed & query.certain
    if query.doubted is not None:
        matching = matching & ~query.doubted
    others = query.allowed & ~matching
    if ranking is None:
        newest_first = request.sort != "oldest"
        ids = stacked(_by_date(np.flatnonzero(matching), index, newest_first), index)[:top]
        sure = len(ids)
        if others.any():
            doubtful = _by_date(np.flatnonzero(others), index, newest_first)
            ids = stacked(np.r_[ids, doubtful], index)[:top]
    else:
        ids = _extended(np.arange(0), ranking.scores, matching, top, index)
        sure = len(ids)
        if query.doubted is not None:
            ids = _extended(ids, ranking.scores, others & ranking.sure, top, index)
            others &= ~ranking.sure
        if not top:
            others &= ranking.less_sure
        length = top or len(ids) + int(np.clip(2 * sure, *_ROOM))
        ids = _extended(ids, ranking.scores, others, length, index)
    shown = ids if top or request.less_sure else ids[:sure]
    if ranking:
        shown = shown_by_their_words(shown, query, ranking.scores)
        if request.sort != "relevance":
            parts = np.split(shown, [sure])
            shown = np.concatenate([_by_date(p, index, request.sort == "newest") for p in parts])
    return Order(shown, sure, len(ids) - sure)


def _extended(
    ids: np.ndarray, scores: np.ndarray, mask: np.ndarray, length: int | None, index: WordIndex
) -> np.ndarray:
    """A list with the best photos of a mask added, up to `length`, and each stack once."""
    if length is None:
        more = np.flatnonzero(mask)
        return stacked(np.r_[ids, more[best(scores[more], len(more))]], index)
    wanted = length - len(ids)
    while wanted:
        more = best_among(scores, mask, wanted)
        longer = stacked(np.r_[ids, more], index)
        if len(longer) >= length or len(more) < wanted:
            return longer[:length]
        wanted *= 4
    return ids


def _by_date(ids: np.ndarray, index: WordIndex, newest_first: bool) -> np.ndarray:
    """Undated photos come last."""
    taken = index.facts.taken[ids]
    keys = -taken if newest_first else np.where(taken > 0, taken, np.iinfo(np.int64).max)
    return ids[np.argsort(keys, kind="stable")]
