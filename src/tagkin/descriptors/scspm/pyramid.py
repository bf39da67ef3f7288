"""From the codes of a photo's patches to one compact vector."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Most entries are zero, so this mean leaves the others about 30 and clips almost none at 255.
_MEAN_ENTRY = 6


def cell_count(levels: int) -> int:
    return (4**levels - 1) // 3


def max_pool(codes: "csr_array", rows: int, columns: int, levels: int) -> np.ndarray:
    """Each atom's largest absolute coefficient in each cell: the whole, then 2 × 2, 4 × 4 and on.

    `codes` has a row for each patch of a grid, in reading order. The pooling of Yang, Yu, Gong and
    Huang, "Linear spatial pyramid matching using sparse coding for image classification" (2009).
    """
    side, atoms = 2 ** (levels - 1), codes.shape[1]
    down, across = ((2 * np.arange(count) + 1) * side // (2 * count) for count in (rows, columns))
    cells = np.repeat((down[:, None] * side + across).ravel(), np.diff(codes.indptr))
    finest = np.zeros(side * side * atoms, np.float32)
    np.maximum.at(finest, cells * atoms + codes.indices, np.abs(codes.data))
    pyramid = [finest]
    while side := side // 2:
        pyramid.insert(0, pyramid[0].reshape(side, 2, side, 2, atoms).max(axis=(1, 3)).ravel())
    return np.concatenate(pyramid)


def as_histogram(pooled: np.ndarray) -> np.ndarray:
    """Bytes whose sum is much the same for every photo, so that none intersects more with all.

    A photo that uses no atom gets the even histogram.
    """
    mean = pooled.mean()
    scaled = pooled * (_MEAN_ENTRY / mean) if mean else np.full_like(pooled, _MEAN_ENTRY)
    return np.rint(scaled.clip(max=255)).astype(np.uint8)
