"""The tagged photos that look most like others."""

from collections.abc import Sequence

import numpy as np

from tagkin.best import best
from tagkin.similarity import similarity
from tagkin.tagging.learned.history import Sight

NEIGHBOURS = 192
_ROWS_AT_ONCE = 8192
_FEW_PHOTOS, _MANY_EXAMPLES = 4, 20_000


def nearest_rows(ids: np.ndarray, sights: Sequence[Sight]) -> list[np.ndarray]:
    """For each photo, the nearest examples in its sight. All sights are of one history."""
    examples = sights[0].history.examples
    vectors, everything = examples.vectors, np.arange(len(examples))
    queries, metric = vectors.rows(ids), vectors.space.metric
    if metric == "cosine" and len(ids) <= _FEW_PHOTOS and len(examples) > _MANY_EXAMPLES:
        return [
            _among_rough_best(query, sight) for query, sight in zip(queries, sights, strict=True)
        ]
    kept = [(everything[:0], np.zeros(0, np.float32))] * len(ids)
    for start in range(0, len(examples), _ROWS_AT_ONCE):
        rows = everything[start : start + _ROWS_AT_ONCE]
        scores = similarity(metric, queries, vectors.rows(examples.ids[rows]))
        for at, (its, sight) in enumerate(zip(scores, sights, strict=True)):
            so_far, their = kept[at]
            floor = their[-1] if len(their) == NEIGHBOURS else -np.inf
            new = sight.among(rows[its > floor])
            joined = np.append(their, its[new - start])
            top = best(joined, NEIGHBOURS)
            kept[at] = np.append(so_far, new)[top], joined[top]
    return [rows for rows, _ in kept]


def _among_rough_best(query: np.ndarray, sight: Sight) -> np.ndarray:
    """The int8 copy of the vectors is several times quicker to scan for one photo."""
    examples = sight.history.examples
    scores = examples.vectors.rough_dots(query.astype(np.float32))[examples.ids]
    scores[sight.history.order[sight.turn :]] = -np.inf
    rows = sight.among(best(scores, 2 * NEIGHBOURS + len(sight.hidden)))
    exact = similarity("cosine", query[None], examples.vectors.rows(examples.ids[rows]))
    return rows[best(exact[0], NEIGHBOURS)]
