"""The signal `keywords`: what the photos that have the query's words look like.

A ridge regression from a photo's vector to how fully its text matches is fitted for each query, on
some 200 photos. So it knows the keyword accepted a moment ago, serves caption words and their
combinations as well as keywords, and comes down to one vector that scores the whole collection.
"""

from functools import lru_cache

import numpy as np

from tagkin.best import best
from tagkin.catalog.vectors import VectorFile

_MATCHING, _LOOKING_RIGHT, _ORDINARY = 64, 64, 96
_PENALTY = 0.5


def predicted_matches(
    stored: VectorFile,
    teachers: np.ndarray,
    targets: np.ndarray,
    image: np.ndarray,
    wanted: np.ndarray,
) -> np.ndarray:
    """For each photo id, its target as told from its picture, without the help of its own text.

    It learns from the photos in the mask `teachers`: those with the highest targets, those with
    the highest `image` scores, which the text may contradict, and ordinary ones.
    """

    def pick(scores: np.ndarray, count: int) -> np.ndarray:
        ids = best(np.where(teachers, scores, np.float32(-np.inf)), count)
        return ids[teachers[ids]]

    lots = _lots(len(targets))
    ordinary = pick(lots, _ORDINARY)
    if len(ordinary) < 2:
        return np.zeros(len(targets), np.float32)
    ids = np.unique(np.r_[ordinary, pick(targets + lots, _MATCHING), pick(image, _LOOKING_RIGHT)])
    vectors = stored.matrix[ids].astype(np.float32)
    centre, usual = vectors[ids.searchsorted(ordinary)].mean(axis=0), targets[ordinary].mean()
    direction, held_out = ridge(vectors - centre, targets[ids] - usual, _PENALTY)
    predicted = stored.scan(direction, wanted)
    predicted *= np.linalg.norm(direction)
    predicted += usual - centre @ direction
    predicted[ids] = usual + held_out
    return predicted


def ridge(rows: np.ndarray, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
    """The weights, and each row's prediction by a fit on the others.

    Rifkin and Lippert, "Notes on regularized least squares" (2007).
    """
    inverse = np.linalg.inv(rows @ rows.T + penalty * np.eye(len(rows), dtype=rows.dtype))
    duals = inverse @ targets
    return duals @ rows, targets - duals / inverse.diagonal()


@lru_cache(maxsize=1)
def _lots(slots: int) -> np.ndarray:
    """Small numbers in no order, so that ties do not favour the folder that was indexed first."""
    return (np.arange(slots) * 0.6180339887498949 % 1 / 64).astype(np.float32)
