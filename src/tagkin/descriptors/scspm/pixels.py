"""The working image. Decoder processes import this, so it loads nothing heavy."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from PIL.Image import Image


def working_image(size: int, patch: int, image: "Image") -> np.ndarray:
    """YCbCr pixels, `size` along the longer side. A side too short for a patch is stretched."""
    from PIL.Image import Resampling

    scale = size / max(image.size)
    width, height = (max(round(side * scale), patch) for side in image.size)
    return np.asarray(image.resize((width, height), Resampling.BICUBIC).convert("YCbCr"))
