"""Graphs compiled for this processor once, and mapped from the cache after that."""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tagkin.models.cache import prepared
from tagkin.models.runtime import ov

GRAPH = "graph.xml"


@cache
def core() -> Any:
    return ov.Core()


def float_precision() -> str:
    """bfloat16 where it is OpenVINO's choice. Never float16, its choice on Arm: that overflows."""
    native = core().get_property("CPU", "INFERENCE_PRECISION_HINT")
    return "bf16" if native == ov.Type.bf16 else "f32"


def compile_graph(folder: Path) -> Path:
    """The file that holds the folder's graph as compiled for this processor and this OpenVINO."""
    traits = ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")
    machine = repr([ov.get_version(), *(core().get_property("CPU", trait) for trait in traits)])
    digest = hashlib.sha256(machine.encode()).hexdigest()[:12]

    def build(target: Path) -> None:
        settings = {"INFERENCE_PRECISION_HINT": float_precision()}
        model = core().compile_model(folder / GRAPH, "CPU", settings)
        (target / "graph.blob").write_bytes(model.export_model().getbuffer())

    return prepared(f"{folder.name}/{float_precision()}-{digest}", build) / "graph.blob"


class CompiledGraph:
    def __init__(self, folder: Path, settings: Mapping[str, object]) -> None:
        # OpenVINO reads the weights in place, so the mapping must live as long as the model.
        self._mapping = np.memmap(compile_graph(folder), np.uint8, "c")
        self.model = core().import_model(
            ov.Tensor(self._mapping, shared_memory=True),
            "CPU",
            # Pinned threads would stall behind decoders and other programs.
            {
                "INFERENCE_PRECISION_HINT": float_precision(),
                "ENABLE_CPU_PINNING": False,
                **settings,
            },
        )
