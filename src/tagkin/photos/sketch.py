"""A picture's coarse edges, which survive scaling, compression and changes of exposure."""

from pathlib import Path

import numpy as np

_SIDE = 17
SKETCH_SIZE = 2 * _SIDE * (_SIDE - 1)


def sketch(source: Path | bytes) -> np.ndarray:
    """A unit vector; all zeros for a flat picture."""
    from PIL.Image import Resampling

    from tagkin.photos.pixels import load_pixels

    grey = load_pixels(source, 8 * _SIDE).convert("F").resize((_SIDE, _SIDE), Resampling.BILINEAR)
    steps = np.concatenate([np.diff(np.asarray(grey), axis=axis).ravel() for axis in (0, 1)])
    # The root keeps one strong edge, such as a horizon, from deciding alone.
    steps = np.sign(steps) * np.sqrt(np.abs(steps))
    steps -= steps.mean()
    return (steps / max(float(np.linalg.norm(steps)), 1e-6)).astype(np.float16)
