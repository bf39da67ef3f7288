import numpy as np
from PIL import Image


def to_image(image: Image.Image, mode: str) -> Image.Image:
    return Image.fromarray((np.asarray(image) / 257).clip(0, 255).astype(np.uint8))
