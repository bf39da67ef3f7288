"""What a photo shows, as SigLIP 2 sees it (Tschannen et al., 2025)."""

import re
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from tagkin.descriptors.protocol import Descriptor, Intake
from tagkin.errors import TagkinError
from tagkin.models.sources import SIGLIP
from tagkin.processors import usable_processors
from tagkin.spaces import VectorSpace

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 224

_Tower = Callable[[np.ndarray], np.ndarray]
# One copy of the weights for each device, however many descriptors a process makes.
_towers: dict[str, _Tower] = {}
_loading = threading.Lock()


def squeeze(image: "Image") -> np.ndarray:
    """The whole picture pressed into a square, as in the model's training."""
    from PIL.Image import Resampling

    return np.asarray(image.resize((SIDE, SIDE), Resampling.BILINEAR))


class Siglip2(Descriptor):
    """`device` is cpu, or with the gpu extra cuda, cuda:N, mps or torch-cpu. Their vectors mix."""

    space = VectorSpace("siglip2", SIGLIP.revision[:12], 768, "float16", "cosine")
    intake = Intake(SIDE, squeeze)
    is_thread_safe = True

    def __init__(self, device: str = "cpu") -> None:
        if not re.fullmatch(r"cpu|cuda(:\d+)?|mps|torch-cpu", device):
            raise TagkinError(f"Unknown device {device!r}. Choose cpu, cuda, cuda:N or mps.")
        self.device = device
        self.batch_size = 8 * _cores() if device.endswith("cpu") else 128

    def check(self) -> None:
        """Raise unless this machine has the device. A cluster's client need not have it."""
        if self.device != "cpu":
            from tagkin.models.torch_image import check_device

            check_device(self.device.removeprefix("torch-"))

    def warm(self) -> None:
        """Fetch, prepare and load the model now rather than in the first `describe`."""
        with _loading:
            if self.device not in _towers:
                self.check()
                _towers[self.device] = _load(self.device)

    def describe(self, prepared: Sequence[np.ndarray]) -> np.ndarray:
        if not len(prepared):
            return np.empty((0, self.space.size), self.space.dtype)
        self.warm()
        vectors = _towers[self.device](np.stack(prepared))
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(self.space.dtype)


def _cores() -> int:
    """The cores that this process may use. Each takes memory, so there is a limit."""
    return min(usable_processors(), 16)


def _load(device: str) -> _Tower:
    if device == "cpu":
        from tagkin.models.image import ImageTower

        return ImageTower(_cores())
    from tagkin.models.torch_image import TorchImageTower

    return TorchImageTower(device.removeprefix("torch-"))
