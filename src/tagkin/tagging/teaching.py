"""The order in which reviewing photos teaches the tagger most."""

import numpy as np

from tagkin.tagging.points import squared_distances
from tagkin.tagging.ridge import NOISE, kernel


def teaching_order(candidates: np.ndarray, tagged: np.ndarray, count: int) -> np.ndarray:
    """Rows of `candidates`, each the one that most lowers the uncertainty about all the others.

    Cohn (1996), "Neural network exploration using optimal experiment design", on the tagger's
    Gaussian process. It favours photos that are unlike the tagged ones and like many others.
    """
    covariance = kernel(squared_distances(candidates, candidates))
    known = kernel(squared_distances(tagged, tagged)) + NOISE * np.eye(
        len(tagged), dtype=np.float32
    )
    across = kernel(squared_distances(tagged, candidates))
    covariance -= across.T @ np.linalg.solve(known, across)

    variance = covariance.diagonal().copy()
    influence = np.vecdot(covariance, covariance)
    count = min(count, len(candidates))
    order, explained = np.empty(count, int), np.empty((count, len(candidates)), np.float32)
    for step in range(count):
        gain = influence / (variance + NOISE)
        gain[order[:step]] = -np.inf
        order[step] = chosen = gain.argmax()
        earlier = explained[:step]
        column = covariance[chosen] - earlier[:, chosen] @ earlier
        explained[step] = column = column / np.sqrt(variance[chosen] + NOISE)
        reach = covariance @ column - (earlier @ column) @ earlier
        influence += column * (column * (column @ column) - 2 * reach)
        variance -= column**2
    return order
