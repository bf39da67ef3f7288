"""The highest scores of a long array, without sorting it."""

import numpy as np

_GROUP = 64


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` highest scores, best first and equal ones in index order."""
    groups = len(scores) // _GROUP
    if count <= 0 or count >= len(scores):
        return np.argsort(-scores, kind="stable")[: max(count, 0)]
    # If `count` groups each reach a score, so do `count` entries.
    peaks = scores[: groups * _GROUP].reshape(_GROUP, -1).max(0) if groups > count else scores
    floor = np.partition(peaks, -count)[-count]
    above = np.flatnonzero(scores > floor)
    if len(above) < count:
        above = np.append(above, np.flatnonzero(scores == floor)[: count - len(above)])
    return above[np.argsort(-scores[above], kind="stable")[:count]]
