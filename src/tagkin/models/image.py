"""SigLIP 2's image tower on the processor."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from tagkin.blas import one_blas_thread
from tagkin.models import cpu
from tagkin.models.compiled import CompiledGraph, compiled_file
from tagkin.models.sources import SIGLIP

PHOTOS_A_REQUEST = 2


def cut_patches(pixels: np.ndarray) -> np.ndarray:
    """(n, 224, 224, 3) pixels as 196 rows of one 16×16 patch each."""
    return pixels.reshape(-1, 14, 16, 14, 16 * 3).swapaxes(2, 3).reshape(len(pixels), 196, -1)


def _compile() -> Any:
    from tagkin.models.graphs.siglip_image import TOWER

    return TOWER.compile()


def _by_openvino(streams: int) -> Callable[[np.ndarray], np.ndarray]:
    file = compiled_file(f"siglip2-image-{SIGLIP.revision[:12]}", _compile)
    compiled, requests = CompiledGraph(file, streams), threading.local()

    def encode(patches: np.ndarray) -> np.ndarray:
        if not hasattr(requests, "own"):
            requests.own = compiled.model.create_infer_request()
        padding = [(0, PHOTOS_A_REQUEST - len(patches)), (0, 0), (0, 0)]
        requests.own.start_async(np.pad(patches, padding))
        requests.own.wait()
        return requests.own.output_tensors[0].data[: len(patches)].copy()

    return encode


def _by_own_kernels() -> Callable[[np.ndarray], np.ndarray] | None:
    try:
        from tagkin.models.avx2.arrays import prepared_tower
    except RuntimeError:  # Numba has no folder to keep what it compiles.
        return None
    if (tower := prepared_tower()) is None:
        return None

    @one_blas_thread()
    def encode(patches: np.ndarray) -> np.ndarray:
        return np.stack(list(map(tower, patches)))

    return encode


class ImageTower:
    """Cores work on photos of their own, which is faster than sharing each layer among them."""

    def __init__(self, streams: int) -> None:
        own = _by_own_kernels() if cpu.has_avx2_alone() else None
        self._encode = own or _by_openvino(streams)
        # Spare requests keep each of OpenVINO's streams busy while Python hands out the next.
        self._threads = ThreadPoolExecutor(streams if own else 2 * streams, "tagkin-model")

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        """Vectors of (n, 224, 224, 3) bytes."""
        patches = cut_patches(pixels)
        parts = np.split(patches, range(PHOTOS_A_REQUEST, len(patches), PHOTOS_A_REQUEST))
        return np.concatenate(list(self._threads.map(self._encode, parts)))
