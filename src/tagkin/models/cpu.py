"""The arithmetic that this processor does quickly and correctly."""

import hashlib
import os
import platform
from functools import cache
from typing import Any

import numpy as np

from tagkin.models.runtime import core, ops, ov

STEPS_WITHOUT_VNNI = 190


def float_precision() -> str:
    """bfloat16 where that is OpenVINO's choice. Not float16, its choice on Arm, which overflows."""
    native = core.get_property("CPU", "INFERENCE_PRECISION_HINT")
    # OpenVINO's kernels obey this limit on the instruction set, but its choice overlooks it.
    limited = "ONEDNN_MAX_CPU_ISA" in os.environ
    return "bf16" if native == ov.Type.bf16 and not limited else "f32"


@cache
def activation_steps() -> int | None:
    """How much of a byte to use: 255 with VNNI, 190 on other x86 processors, None elsewhere.

    Without VNNI, pairs of products are summed in 16 bits and can saturate; 190 steps make that
    rare at little cost in resolution. OpenVINO does not say which instructions it uses, so this
    tries the worst case.
    """
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return None
    shape = (1, 64, 4, 4)
    x = ops.parameter(shape, np.uint8)
    kernel = ops.convert(ops.constant(np.full((16, 64, 1, 1), 127, np.int8)), np.float32)
    grid = [ops.constant(np.float32(edge)) for edge in (0, 255, 0, 255)]
    quantized = ops.fake_quantize(ops.convert(x, np.float32), *grid, 256)
    kernel = ops.multiply(kernel, ops.constant(np.full((16, 1, 1, 1), 0.5, np.float32)))
    total = ops.convolution(quantized, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
    result = compile_graph(ov.Model([total], [x]))(np.full(shape, 255, np.uint8))[0]
    return 255 if np.allclose(result, 64 * 255 * 127 * 0.5, rtol=0.01) else STEPS_WITHOUT_VNNI


def has_avx2_alone() -> bool:
    """With neither VNNI nor AVX-512, whose registers are twice as wide."""
    if activation_steps() != STEPS_WITHOUT_VNNI:
        return False
    from llvmlite.binding import get_host_cpu_features

    features = get_host_cpu_features()
    is_limited = os.environ.get("ONEDNN_MAX_CPU_ISA") == "AVX2"
    return bool(features.get("avx2") and (is_limited or not features.get("avx512bw")))


def settings() -> dict[str, object]:
    # Pinned threads would stall behind decoders and other programs.
    return {"INFERENCE_PRECISION_HINT": float_precision(), "ENABLE_CPU_PINNING": False}


def compile_graph(graph: "ov.Model") -> Any:
    return core.compile_model(graph, "CPU", settings())


def signature() -> str:
    """Differs between machines that cannot share a compiled graph."""
    traits = [
        ov.get_version(),
        core.get_property("CPU", "FULL_DEVICE_NAME"),
        core.get_property("CPU", "OPTIMIZATION_CAPABILITIES"),
        float_precision(),
        activation_steps(),
    ]
    return hashlib.sha256(repr(traits).encode()).hexdigest()[:12]
