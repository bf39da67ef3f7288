"""The highest scores of a long array, without sorting it."""

import numpy as np

_GROUP = 64
_SPARSE = 8
_LOWEST = -1e30


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` highest scores, best first and equal ones in index order."""
    groups = len(scores) // _GROUP
    if count <= 0 or count >= len(scores):
        return _descending(scores)[: max(count, 0)]
    # If `count` groups each reach a score, so do `count` entries.
    peaks = scores[: groups * _GROUP].reshape(_GROUP, -1).max(0) if groups > count else scores
    floor = np.partition(peaks, -count)[-count]
    above = np.flatnonzero(scores > floor)
    if len(above) < count:
        above = np.append(above, np.flatnonzero(scores == floor)[: count - len(above)])
    return above[_descending(scores[above])[:count]]


def best_among(scores: np.ndarray, mask: np.ndarray, count: int) -> np.ndarray:
    """As `best`, for the entries in a mask. Scores are finite floats."""
    if np.count_nonzero(mask) * _SPARSE < len(mask):
        ids = np.flatnonzero(mask)
        return ids[best(scores[ids], count)]
    # Arithmetic, since `where` is several times slower on a mask with no pattern.
    masked = (~mask).astype(scores.dtype)
    masked *= _LOWEST
    masked += scores
    ids = best(masked, count)
    return ids[mask[ids]]


def _descending(scores: np.ndarray) -> np.ndarray:
    if scores.dtype != np.float32:
        return np.argsort(-scores, kind="stable")
    # Sorting integers that hold score and index is several times faster than a stable argsort.
    bits = (0 - scores).view(np.int32)
    keys = (bits ^ ((bits >> 31) & 0x7FFFFFFF)).astype(np.int64) << 32 | np.arange(len(scores))
    keys.sort()
    return keys & 0xFFFFFFFF
