"""Image encoders as Immich and rclip run them: PyTorch exports, under ONNX Runtime in float32.

Each session takes {"pixels": float32 (n, 3, side, side)} and gives one array of vectors.
"""

import os
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from benchmarks.common import WORK

SIGLIP_SIDE, RCLIP_SIDE = 224, 256


def siglip_session():
    """SigLIP 2's image tower, with the weights that tagkin uses."""
    return _session("siglip2-b16-224", SIGLIP_SIDE)


def rclip_session():
    """A model of the shape of rclip's, ViT-B/32 at 256 pixels, with random weights."""
    return _session("random-b32-256", RCLIP_SIDE)


def as_input(pixels):
    """What a session takes, from a sequence of (side, side, 3) bytes."""
    planes = np.ascontiguousarray(np.stack(pixels).transpose(0, 3, 1, 2), np.float32)
    return {"pixels": planes / 127.5 - 1}


def _session(name, side):
    path = WORK / "onnx" / f"{name}.onnx"
    if not path.exists():
        # In a process of its own, so that PyTorch's memory and threads stay out of the timings.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(_export, path, side).result()

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _export(path, side):
    import torch
    from transformers import CLIPVisionConfig, CLIPVisionModelWithProjection

    from tagkin.models.torch_image import reference_model

    class Pooled(torch.nn.Module):
        def __init__(self, model, output):
            super().__init__()
            self.model, self.output = model, output

        def forward(self, pixels):
            return self.model(pixels)[self.output]

    if side == SIGLIP_SIDE:
        model = Pooled(reference_model(), "pooler_output")
    else:
        shape = CLIPVisionConfig(image_size=side, patch_size=32, hidden_act="gelu")
        model = Pooled(CLIPVisionModelWithProjection(shape), "image_embeds")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".partial")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(),
            (torch.zeros(2, 3, side, side),),
            draft,
            input_names=["pixels"],
            dynamic_axes={"pixels": {0: "photos"}},
            opset_version=20,
            dynamo=False,
        )
    draft.rename(path)
