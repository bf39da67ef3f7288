"""SigLIP 2's image tower on the processor."""

import threading
from typing import Any

import numpy as np

from tagkin.models.compiled import CompiledGraph, compiled_file
from tagkin.models.runtime import ov
from tagkin.models.sources import SIGLIP

PHOTOS_A_REQUEST = 2


def cut_patches(pixels: np.ndarray) -> np.ndarray:
    """(n, 224, 224, 3) pixels as 196 rows of one 16×16 patch each."""
    return pixels.reshape(-1, 14, 16, 14, 16 * 3).swapaxes(2, 3).reshape(len(pixels), 196, -1)


def _compile() -> Any:
    from tagkin.models.graphs.siglip_image import TOWER

    return TOWER.compile()


class ImageTower:
    """Cores work on photos of their own, which is faster than sharing each layer among them."""

    def __init__(self, streams: int) -> None:
        file = compiled_file(f"siglip2-image-{SIGLIP.revision[:12]}", _compile)
        self._compiled = CompiledGraph(file, streams)
        # Spare requests keep each stream busy while Python hands out the next photos.
        self._queue = ov.AsyncInferQueue(self._compiled.model, 2 * streams)
        self._queue.set_callback(
            lambda request, rows: np.copyto(rows, request.output_tensors[0].data)
        )
        self._lock = threading.Lock()

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        """Vectors of (n, 224, 224, 3) bytes."""
        padding = [(0, -len(pixels) % PHOTOS_A_REQUEST), (0, 0), (0, 0)]
        patches = np.pad(cut_patches(pixels), padding)
        vectors = np.empty((len(patches), 768), np.float32)
        with self._lock:
            for start in range(0, len(patches), PHOTOS_A_REQUEST):
                rows = slice(start, start + PHOTOS_A_REQUEST)
                self._queue.start_async(patches[rows], vectors[rows])
            self._queue.wait_all()
        return vectors[: len(pixels)]
