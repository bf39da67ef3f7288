"""What is coded at each point of the grid: SIFT, and colour moments."""

import numpy as np

from tagkin.descriptors.scspm.settings import Settings
from tagkin.descriptors.scspm.sift import dense_sift, grid_centres

# Levels of Y, Cb and Cr that count as much as a patch's whole SIFT descriptor.
_MEAN_UNITS = np.array([100, 25, 25], np.float32)[:, None, None]
_DEVIATION_UNITS = _MEAN_UNITS / 2.5


def patch_features(pixels: np.ndarray, settings: Settings) -> np.ndarray:
    """Vectors no longer than 1 for a YCbCr image, shaped (rows, columns, numbers)."""
    sift = dense_sift(pixels[..., 0], settings.grid, settings.patch)
    if not settings.colour:
        return sift
    moments = colour_moments(pixels, settings.grid, settings.patch)
    features = np.concatenate([sift, settings.colour * moments], axis=2)
    features /= np.sqrt(np.vecdot(features, features)).clip(1)[..., None]
    return features


def colour_moments(pixels: np.ndarray, grid: int, patch: int) -> np.ndarray:
    """Each patch's three means, measured from middle grey, and three standard deviations."""
    down, across = (_averaging(length, grid, patch) for length in pixels.shape[:2])
    channels = pixels.transpose(2, 0, 1).astype(np.float32, order="C")
    channels -= 128
    means = down @ channels @ across.T
    variances = down @ np.square(channels) @ across.T - means**2
    moments = [means / _MEAN_UNITS, np.sqrt(variances.clip(0)) / _DEVIATION_UNITS]
    return np.concatenate(moments).transpose(1, 2, 0)


def _averaging(length: int, grid: int, patch: int) -> np.ndarray:
    offsets = np.arange(length) - (grid_centres(length, grid, patch)[:, None] - patch // 2)
    return ((offsets >= 0) & (offsets < patch)) / np.float32(patch)
