"""SigLIP 2's image tower on a GPU, through PyTorch."""

from typing import Any

import numpy as np

from tagkin.errors import TagkinError
from tagkin.models.sources import SIGLIP, WEIGHTS, fetch


def check_device(device: str) -> None:
    """Raise a TagkinError unless PyTorch is installed and has the device."""
    try:
        import torch
        import transformers  # noqa: F401
    except ImportError:
        raise TagkinError(
            f"The device {device} needs PyTorch: install tagkin with its gpu extra, tagkin[gpu]."
        ) from None
    kind, _, number = device.partition(":")
    counts = {"cuda": torch.cuda.device_count, "mps": torch.mps.device_count, "cpu": lambda: 1}
    if int(number or 0) >= counts[kind]():
        raise TagkinError(
            f"PyTorch {torch.__version__} finds no device {device}. "
            "Check the driver and the build of PyTorch, or use the device cpu."
        )


def reference_model() -> Any:
    """The tower as `transformers` has it, in float32."""
    import torch
    from safetensors import safe_open
    from transformers import SiglipVisionConfig, SiglipVisionModel

    # The configuration's defaults are this model's. On the meta device no weights are made.
    with torch.device("meta"):
        model = SiglipVisionModel(SiglipVisionConfig())
    with safe_open(fetch(SIGLIP) / WEIGHTS, "pt") as file:
        weights = {name: file.get_tensor(f"vision_model.{name}") for name in model.state_dict()}
    model.load_state_dict(weights, assign=True)
    model.embeddings.position_ids = torch.arange(model.embeddings.num_positions)[None]
    return model.eval()


class TorchImageTower:
    def __init__(self, device: str) -> None:
        self._model = reference_model().half().to(device)

    def __call__(self, pixels: np.ndarray) -> np.ndarray:
        """Vectors of (n, 224, 224, 3) bytes."""
        import torch

        with torch.inference_mode():
            batch = torch.from_numpy(pixels).to(self._model.device).permute(0, 3, 1, 2)
            return self._model((batch / 127.5 - 1).half()).pooler_output.float().cpu().numpy()
