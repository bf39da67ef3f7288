"""The signal `keywords`: what the photos that have the query's words look like.

A ridge regression from a photo's vector to how fully its text matches is fitted for each query, on
some 300 photos. So it knows the keyword accepted a moment ago, serves caption words and their
combinations as well as keywords, and comes down to one vector that scores the whole collection.
The likeliest photos without text are then scored again, concept by concept, with a Gaussian kernel.
"""

from functools import lru_cache

import numpy as np

from tagkin.best import best_among
from tagkin.catalog.vectors import VectorFile
from tagkin.search.matching import Match

# Checked on the tuning topics of `scripts.search_fit`. Refit after a change.
_MATCHING, _LOOKING_RIGHT, _ORDINARY = 96, 128, 96
_PENALTY = 0.5
_REFINED = 384
_LEAST_CHANCE = 0.02
_IMAGE_WEIGHT = 8
_SHARPNESS, _GAUSSIAN_PENALTY = 4, 0.3


def predicted_matches(
    stored: VectorFile,
    teachers: np.ndarray,
    targets: np.ndarray,
    matches: list[Match],
    image: np.ndarray,
    only: np.ndarray | None,
) -> np.ndarray:
    """For each photo id, its target as told from its picture, without the help of its own text.

    It learns from the photos in the mask `teachers`: those with the highest targets, those with
    the highest `image` scores, which the text may contradict, and ordinary ones. If `only` lists
    ids, the result for the others is arbitrary.
    """

    lots = _lots(len(targets))
    ordinary = best_among(lots, teachers, _ORDINARY)
    if len(ordinary) < 2:
        return np.zeros(len(targets), np.float32)
    matching = best_among(targets + lots, teachers, _MATCHING)
    ids = np.unique(np.r_[ordinary, matching, best_among(image, teachers, _LOOKING_RIGHT)])
    vectors = stored.rough_rows(ids)
    centre, usual = vectors[ids.searchsorted(ordinary)].mean(axis=0), targets[ordinary].mean()
    centred, observed = vectors - centre, targets[ids] - usual

    duals, held_out = ridge(centred @ centred.T, observed, _PENALTY)
    direction = duals @ centred
    predicted = stored.rough_dots(direction, only)
    predicted += usual - centre @ direction
    predicted[ids] = usual + held_out

    likely = best_among(predicted + _IMAGE_WEIGHT * image, stored.findable & ~teachers, _REFINED)
    if len(likely):
        found = [match for match in matches if match.strengths.any()]
        peaks = np.array([match.strengths.max() for match in found])
        having = np.column_stack([match.at(ids) for match in found]) / peaks
        rates = having[ids.searchsorted(ordinary)].mean(axis=0)
        kernel = _gaussian(vectors, vectors) + _GAUSSIAN_PENALTY * np.eye(len(ids), dtype="f4")
        duals = np.linalg.solve(kernel, having - rates)
        chances = rates + _gaussian(stored.rough_rows(likely), vectors) @ duals
        predicted[likely] = np.exp(np.log(chances.clip(_LEAST_CHANCE, 1)) @ peaks / peaks.sum())
    return predicted


def ridge(kernel: np.ndarray, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
    """Each example's weight, and its prediction by a fit on the others.

    Rifkin and Lippert, "Notes on regularized least squares" (2007).
    """
    inverse = np.linalg.inv(kernel + penalty * np.eye(len(kernel), dtype=kernel.dtype))
    duals = inverse @ targets
    return duals, targets - duals / inverse.diagonal()


def _gaussian(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.exp(_SHARPNESS * (first @ second.T - 1))


@lru_cache(maxsize=1)
def _lots(slots: int) -> np.ndarray:
    """Small numbers in no order, so that ties do not favour the folder that was indexed first."""
    return (np.arange(slots) * 0.6180339887498949 % 1 / 64).astype(np.float32)
