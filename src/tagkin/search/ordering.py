"""Which photos a list has, and in what order: sure matches, then less sure ones."""

from typing import NamedTuple

import numpy as np

from tagkin.best import best, best_among
from tagkin.search.index.words import WordIndex
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking
from tagkin.search.request import Request
from tagkin.search.stacked import shown_by_their_words, stacked
from tagkin.search.syntax import parse

# Nobody looks through more doubtful photos than this, and `top` reaches the rest.
MOST_LESS_SURE = 1000


class Order(NamedTuple):
    ids: np.ndarray
    """The sure matches, and after them the less sure ones if they were asked for."""
    sure: int
    less_sure: int
    """Counted whether or not `ids` has them."""


def ordered(query: Query, ranking: Ranking | None, request: Request) -> np.ndarray:
    quoted = parse(request.text).is_all_quoted
    return listed(query, ranking, sort=request.sort, top=request.top, all_sure=quoted).ids


def listed(
    query: Query,
    ranking: Ranking | None,
    *,
    sort: str = "relevance",
    top: int | None = None,
    less_sure: bool = False,
    all_sure: bool = False,
) -> Order:
    """`top` gives so many of the best, however weak, and those that are no match are less sure.

    With `all_sure`, or with no ranking, every photo that the query allows is a match.
    """
    index = query.index
    if ranking is None:
        ids = stacked(_by_date(np.flatnonzero(query.allowed), index, sort != "oldest"), index)[:top]
        return Order(ids, len(ids), 0)
    matching = query.allowed if all_sure else query.allowed & ranking.sure
    ids = _extended(np.arange(0), ranking.scores, matching, top, index)
    sure = len(ids)
    others = query.allowed & ~matching
    if top:
        ids = _extended(ids, ranking.scores, others, top, index)
    else:
        others &= ranking.less_sure
        ids = _extended(ids, ranking.scores, others, sure + MOST_LESS_SURE, index)
    shown = shown_by_their_words(ids if top or less_sure else ids[:sure], query, ranking.scores)
    if sort != "relevance":
        parts = np.split(shown, [sure])
        shown = np.concatenate([_by_date(part, index, sort == "newest") for part in parts])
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
