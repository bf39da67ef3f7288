"""From samples of more than eight bits to a picture that looks right."""

import numpy as np
from PIL import Image


def _stretched(samples: np.ndarray) -> np.ndarray:
    """For measurements, in some unit of their own."""
    low, high = np.percentile(samples, (0.1, 99.9))
    return (samples - low) / ((high - low) or 1)


def _tones(samples: np.ndarray) -> np.ndarray:
    """From 0 to 1."""
    if samples.dtype.kind == "f":
        samples = np.nan_to_num(samples, posinf=1, neginf=0)
        if samples.min() > -0.5 and np.percentile(samples, 75) <= 2:
            return samples.clip(0, 1)
    elif samples.min() >= 0:
        # Scanners store 8, 10, 12 or 14 bits in 16 without saying so.
        for bits in (8, 10, 12, 14, 16):
            if samples.max() < 1 << bits:
                return samples / np.float32((1 << bits) - 1)
    return _stretched(samples.astype(np.float64)).clip(0, 1)


def srgb_gamma(linear: np.ndarray) -> np.ndarray:
    linear = linear.clip(0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def from_tones(tones: np.ndarray, mode: str) -> Image.Image:
    """`tones` runs from 0 to 1, with a plane for each letter of `mode` on its last axis."""
    planes = (tones * 255 + 0.5).astype(np.uint8).transpose(2, 0, 1)
    return Image.merge(mode, [Image.fromarray(plane) for plane in planes])


def to_eight_bits(samples: np.ndarray, mode: str, linear: bool = False) -> Image.Image:
    if mode == "CMYK" and samples.dtype == np.uint16:
        # Little ink is a light picture, not a sign of fewer bits.
        return from_tones(samples / 65535, mode)
    colours = len(mode.removesuffix("A"))
    tones = _tones(samples[..., :colours])
    if linear:
        tones = srgb_gamma(tones)
    if mode.endswith("A"):
        tones = np.dstack([tones, _tones(samples[..., colours:])])
    return from_tones(tones, mode)
