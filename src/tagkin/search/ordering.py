"""Which photos a list has, and in what order."""

import numpy as np

from tagkin.best import best, best_among
from tagkin.search.index.words import WordIndex
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking
from tagkin.search.request import Request
from tagkin.search.stacked import shown_by_their_words, stacked
from tagkin.search.syntax import parse


def ordered(query: Query, ranking: Ranking | None, request: Request) -> np.ndarray:
    sort = request.sort
    if ranking is None:
        ids = np.flatnonzero(query.allowed)
        return stacked(_by_date(ids, query.index, sort != "oldest"), query.index)[: request.top]
    if top := request.top:
        ids = best_among(ranking.scores, query.allowed, wanted := top)
        while len(ids) == wanted and len(stacked(ids, query.index)) < top:
            ids = best_among(ranking.scores, query.allowed, wanted := 4 * wanted)
    else:
        ids = np.flatnonzero(query.allowed & (ranking.matches | parse(request.text).is_all_quoted))
        ids = ids[best(ranking.scores[ids], len(ids))]
    ids = shown_by_their_words(stacked(ids, query.index)[:top], query, ranking.scores)
    return ids if sort == "relevance" else _by_date(ids, query.index, sort == "newest")


def _by_date(ids: np.ndarray, index: WordIndex, newest_first: bool) -> np.ndarray:
    """Undated photos come last."""
    taken = index.facts.taken[ids]
    keys = -taken if newest_first else np.where(taken > 0, taken, np.iinfo(np.int64).max)
    return ids[np.argsort(keys, kind="stable")]
