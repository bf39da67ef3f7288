"""SIFT descriptors on a regular grid."""

from functools import lru_cache

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array

BINS = 4
ORIENTATIONS = 8
BLUR = 0.4
"""The deviation, in pixels, of the Gaussian that smooths the image first."""
_CLIP = 0.2
# A patch's gradients weaker than this are rounding errors, and are not scaled up to unit length.
_FAINTEST = 1e-3


def grid_centres(length: int, grid: int, patch: int) -> np.ndarray:
    """Where patches lie along a side: `grid` apart, centred, and at least one."""
    count = max(length - patch, 0) // grid + 1
    return (length - (count - 1) * grid) // 2 + grid * np.arange(count)


def dense_sift(grey: np.ndarray, grid: int, patch: int) -> np.ndarray:
    """Upright SIFT descriptors of unit length (zero where flat), shaped (rows, columns, 128).

    Lowe, "Distinctive image features from scale-invariant keypoints" (2004), with OpenCV's order
    of bins. Upright, a bin's weights are a row's times a column's, so two sparse products make all
    the histograms and no pixel is visited patch by patch.
    """
    height, width = grey.shape
    rows = _bin_weights(height, grid, patch) @ _oriented_gradients(grey).reshape(height, -1)
    rows = rows.reshape(-1, width, ORIENTATIONS).swapaxes(0, 1).reshape(width, -1)
    bins = _bin_weights(width, grid, patch) @ rows
    bins = bins.reshape(len(bins) // BINS, BINS, -1, BINS, ORIENTATIONS).transpose(2, 0, 3, 1, 4)
    descriptors = bins.reshape(*bins.shape[:2], -1)
    np.minimum(descriptors, _CLIP * _lengths(descriptors), out=descriptors)
    descriptors /= _lengths(descriptors).clip(_FAINTEST)
    return descriptors


def _oriented_gradients(grey: np.ndarray) -> np.ndarray:
    """Each pixel's gradient, shared between the two nearest of its eight orientations."""
    smooth = gaussian_filter(grey, BLUR, output=np.float32, mode="mirror")
    across, up = np.zeros((2, *grey.shape), np.float32)
    np.subtract(smooth[1:-1, 2:], smooth[1:-1, :-2], out=across[1:-1, 1:-1])
    np.subtract(smooth[:-2, 1:-1], smooth[2:, 1:-1], out=up[1:-1, 1:-1])
    strength = np.sqrt(across * across + up * up).ravel()
    angle = np.arctan2(up, across).ravel() * (ORIENTATIONS / (2 * np.pi))
    below = np.floor(angle)
    upper_share = strength * (angle - below)
    orientation, wrap = below.astype(np.int8), ORIENTATIONS - 1
    shares = np.zeros(grey.size * ORIENTATIONS, np.float32)
    pixels = np.arange(0, shares.size, ORIENTATIONS)
    shares[pixels + (orientation & wrap)] = strength - upper_share
    shares[pixels + ((orientation + 1) & wrap)] = upper_share
    return shares


@lru_cache(maxsize=256)
def _bin_weights(length: int, grid: int, patch: int) -> csr_array:
    """For each bin of each patch along a side, the weight of each pixel: a tent under a bell."""
    offsets = (np.arange(length) - grid_centres(length, grid, patch)[:, None, None]) * BINS / patch
    middles = np.arange(BINS)[:, None] - (BINS - 1) / 2
    weights = (1 - np.abs(offsets - middles)).clip(0) * np.exp(-2 * (offsets / BINS) ** 2)
    return csr_array(weights.reshape(-1, length).astype(np.float32))


def _lengths(descriptors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.vecdot(descriptors, descriptors))[..., None]
