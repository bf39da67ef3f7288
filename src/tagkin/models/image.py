"""SigLIP 2's image tower on the processor."""

import threading
from pathlib import Path

import numpy as np

from tagkin.models.cache import prepared
from tagkin.models.compiled import CompiledGraph
from tagkin.models.sources import SIGLIP


def _save(folder: Path) -> None:
    from tagkin.models.graphs import siglip_image

    siglip_image.save(folder)


class ImageTower:
    def __init__(self) -> None:
        self._compiled = CompiledGraph(
            prepared(f"siglip2-image-{SIGLIP.revision[:12]}-0", _save), {}
        )
        self._request = self._compiled.model.create_infer_request()
        self._lock = threading.Lock()

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        """Vectors of (n, 224, 224, 3) bytes."""
        patches = pixels.reshape(-1, 14, 16, 14, 48).swapaxes(2, 3).reshape(-1, 196, 768)
        with self._lock:
            return self._request.infer(patches)[0]
